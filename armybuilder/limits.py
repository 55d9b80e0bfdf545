"""Rates at which one visitor, and one address, can create things and ask for costly ones. Each process counts alone."""

import time
from collections.abc import Callable
from ipaddress import ip_network
from typing import Any, NamedTuple

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse

from armybuilder import guests
from armybuilder.views.errors import error_page
from armybuilder.writes.draft import Refused, TooBig


class Rate(NamedTuple):
    key: str
    name: str
    seconds: int
    for_a_visitor: int
    for_an_address: int  # far higher, since a club shares one


CREATING = Rate("creating", "new things", 600, 200, 2_000)
ASKING = Rate("asking", "costly requests", 60, 1_000, 3_000)
WORKING = Rate("working", "costly requests", 60, 20_000, 45_000)  # milliseconds of the processor's time

CREATES = {"new-army", "copy-sample", "copy-shared", "duplicate-army", "build-from-list", "import", "freeze"}
CREATES |= {"new-battle", "save-to-list", "sign-up", "reset-password", "edit-link"}
COSTLY = {"api-price", "api-odds", "finish", "worth", "import", "download-everything", "sign-in", "sign-up"}
COSTLY |= {"odds-melee", "odds-shooting", "odds-magic", "odds-armies"}


def _address(request: HttpRequest) -> str:
    address = request.META.get("REMOTE_ADDR", "")
    try:  # one IPv6 customer has a whole /64
        return str(ip_network(f"{address}/64", strict=False)) if ":" in address and "." not in address else address
    except ValueError:
        return ""


def _counters(request: HttpRequest, rate: Rate) -> dict[str, int]:
    """Their keys in the cache, and their limits."""
    prefix = f"{rate.key}/{int(time.time()) // rate.seconds}/"
    return {prefix + guests.cookie_hash(request): rate.for_a_visitor, prefix + _address(request): rate.for_an_address}


def _is_spent(request: HttpRequest, rate: Rate) -> bool:
    return any(cache.get(key, 0) >= most for key, most in _counters(request, rate).items())


def _spend(request: HttpRequest, rate: Rate, amount: int) -> None:
    for key in _counters(request, rate):
        if not cache.add(key, amount, 2 * rate.seconds):
            cache.incr(key, amount)


def _too_many(request: HttpRequest, rate: Rate) -> HttpResponse:
    wait = rate.seconds - int(time.time()) % rate.seconds
    text = f"That is too many {rate.name} at once. Nothing was changed. Try again in {wait} seconds."
    is_api = request.path.startswith("/api/")
    response = JsonResponse({"error": text}, status=429) if is_api else error_page(429, "Wait a moment", text)
    response["Retry-After"] = wait
    return response


class Limits:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started, response = time.thread_time(), self.get_response(request)
        if request.resolver_match and request.resolver_match.url_name in COSTLY and response.status_code != 429:
            _spend(request, WORKING, round(1000 * (time.thread_time() - started)))
        return response

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        route = request.resolver_match and request.resolver_match.url_name
        counted = [ASKING] * (route in COSTLY) + [CREATING] * (route in CREATES and request.method == "POST")
        for rate in counted + [WORKING] * (route in COSTLY):
            if _is_spent(request, rate):
                return _too_many(request, rate)
        for rate in counted:
            _spend(request, rate, 1)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """For a limit on what is stored, wherever it is met."""
        if isinstance(exception, Refused):
            return error_page(413 if isinstance(exception, TooBig) else 409, "That is past a limit", str(exception))
        return None
