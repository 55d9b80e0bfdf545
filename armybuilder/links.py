"""Whole links, for handing to other people."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from armybuilder.models import Army


def public_link(request: HttpRequest, route: str, *args: object) -> str:
    path = reverse(route, args=args)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def share_link(request: HttpRequest, army: Army) -> str:
    """Empty while it is turned off."""
    return public_link(request, "roster", army.share_token) if army.share_token else ""


def token_in(text: str) -> str:
    """The token of a pasted share link or frozen link, or the text itself if it could be one."""
    found = re.search(r"(?:^|/[rf]/)([\w-]{1,40})(?:[/?#]|$)", text.strip()[:500], re.ASCII)
    return found[1] if found else ""


def reach(link: str) -> str:
    """Where a link works: on this "computer", on its "network", or in the "world"."""
    host = urlsplit(link).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        return "network" if host.endswith(".local") or "." not in host else "world"
    return "computer" if address.is_loopback or address.is_unspecified else "world" if address.is_global else "network"
