"""Whole links, for handing to other people. access.py checks them when they are opened."""

import re
from enum import StrEnum
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from armybuilder.models import Army

_TOKEN = re.compile(r"(?:^|/[rf]/)([\w-]{1,40})(?:[/?#]|$)", re.ASCII)
_MOST_PASTED = 500  # characters


class Reach(StrEnum):
    """Where a link works."""

    COMPUTER = "computer"
    NETWORK = "network"
    WORLD = "world"


def public_link(request: HttpRequest, route: str, *args: object) -> str:
    path = reverse(route, args=args)
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    return request.build_absolute_uri(path)


def share_link(request: HttpRequest, army: Army) -> str:
    """The army's read-only link, or "" while that is turned off."""
    if not army.share_token:
        return ""
    return public_link(request, "sharing:roster", army.share_token)


def token_in(text: str, pattern: re.Pattern[str] = _TOKEN) -> str:
    """The token of a pasted read-only link or frozen link, or the text itself if it could be one.

    Another kind of link gives its own `pattern`, whose first group is the token.
    """
    found = pattern.search(text.strip()[:_MOST_PASTED])
    return found[1] if found else ""


def reach(link: str) -> Reach:
    host = urlsplit(link).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return _reach_of_name(host)
    if address.is_loopback or address.is_unspecified:
        return Reach.COMPUTER
    return Reach.WORLD if address.is_global else Reach.NETWORK


def _reach_of_name(host: str) -> Reach:
    if host == "localhost" or host.endswith(".localhost"):
        return Reach.COMPUTER
    if host.endswith(".local") or "." not in host:
        return Reach.NETWORK
    return Reach.WORLD
