"""How fast one visitor, and one address, can create things and ask for costly ones. Each process counts alone."""

import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import wraps
from ipaddress import IPv4Address, IPv6Network, ip_address
from typing import Concatenate, ParamSpec, TypeVar

from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.translation import gettext as _

from armybuilder.core import guests
from armybuilder.core.error_pages import error_page
from armybuilder.core.turns import Busy, Turns
from rules.engine.messages import Message, in_english, plural

RequestT = TypeVar("RequestT", bound=HttpRequest)
UrlArguments = ParamSpec("UrlArguments")
View = Callable[Concatenate[RequestT, UrlArguments], HttpResponseBase]


@dataclass(frozen=True)
class Allowance:
    """How much of something can be used in each period of `seconds`."""

    key: str
    seconds: int
    for_a_visitor: int
    for_an_address: int  # far higher, since a club shares one

    def is_spent(self, request: HttpRequest) -> bool:
        return any(cache.get(counter, 0) >= most for counter, most in self._counters(request).items())

    def spend(self, request: HttpRequest, amount: int) -> None:
        for counter in self._counters(request):
            is_new = cache.add(counter, amount, timeout=2 * self.seconds)
            if not is_new:
                cache.incr(counter, amount)

    def seconds_left(self) -> int:
        return self.seconds - int(time.time()) % self.seconds

    def _counters(self, request: HttpRequest) -> dict[str, int]:
        """The cache keys that count this request in this period, and the most that each may reach."""
        period = int(time.time()) // self.seconds
        return {
            f"{self.key}/{period}/{guests.cookie_hash(request)}": self.for_a_visitor,
            f"{self.key}/{period}/{address_of(request)}": self.for_an_address,
        }


@dataclass(frozen=True)
class Limit:
    refusal: Message
    requests: Allowance
    processor_milliseconds: Allowance | None = None
    posts_only: bool = False
    turns: Turns | None = None

    def spent_allowance(self, request: HttpRequest) -> Allowance | None:
        for allowance in (self.requests, self.processor_milliseconds):
            if allowance and allowance.is_spent(request):
                return allowance
        return None


CREATING = Limit(
    refusal=Message("That is too many new things at once."),
    requests=Allowance("creating", seconds=600, for_a_visitor=200, for_an_address=2_000),
    posts_only=True,  # looking at a form creates nothing
)
INVENTING = Limit(  # its form asks for a price at each pause in typing
    refusal=Message("That is too many inventions at once."),
    requests=Allowance("inventing", seconds=600, for_a_visitor=2_000, for_an_address=20_000),
    posts_only=True,
)
COSTLY = Limit(
    refusal=Message("That is too many costly requests at once."),
    requests=Allowance("asking", seconds=60, for_a_visitor=1_000, for_an_address=3_000),
    processor_milliseconds=Allowance("working", seconds=60, for_a_visitor=20_000, for_an_address=45_000),
    turns=Turns(),
)
PASSWORDS = replace(COSTLY, turns=Turns())  # so that signing in never waits behind somebody's odds
DOWNLOADS = replace(COSTLY, turns=Turns())  # one can take many seconds
COSTLY_POSTS = replace(COSTLY, posts_only=True)

BUSY = Message("Muster is busy with other players' costly requests.")
BUSY_SECONDS = 5


def rate_limited(
    limit: Limit, *, as_json: bool = False
) -> Callable[[View[RequestT, UrlArguments]], View[RequestT, UrlArguments]]:
    """Past the limit, the view is not called, and the answer is 429: a page, or for the API JSON."""

    def decorate(view: View[RequestT, UrlArguments]) -> View[RequestT, UrlArguments]:
        @wraps(view)
        def limited_view(
            request: RequestT, /, *args: UrlArguments.args, **kwargs: UrlArguments.kwargs
        ) -> HttpResponseBase:
            if limit.posts_only and request.method != "POST":
                return view(request, *args, **kwargs)
            if spent := limit.spent_allowance(request):
                return _too_many(limit.refusal, spent.seconds_left(), as_json)
            limit.requests.spend(request, 1)
            started = time.thread_time()
            try:
                with limit.turns.waited_for() if limit.turns else nullcontext():
                    return view(request, *args, **kwargs)
            except Busy:
                return _too_many(BUSY, BUSY_SECONDS, as_json)
            finally:
                if limit.processor_milliseconds:
                    seconds_worked = time.thread_time() - started
                    limit.processor_milliseconds.spend(request, round(1000 * seconds_worked))

        return limited_view

    return decorate


def _too_many(refusal: Message, seconds: int, as_json: bool) -> HttpResponseBase:
    text = plural(
        "%(refusal)s Nothing was changed. Try again in %(count)s second.",
        "%(refusal)s Nothing was changed. Try again in %(count)s seconds.",
        seconds,
        refusal=refusal,
    )
    if as_json:
        response: HttpResponseBase = JsonResponse({"error": in_english(text)}, status=429)
    else:
        response = error_page(429, _("Wait a moment"), str(text))
    response["Retry-After"] = seconds
    return response


def address_of(request: HttpRequest) -> str | None:
    """The visitor's IP address, or for IPv6 the first of its /64, since one customer has all of that."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return None
    if isinstance(address, IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False).network_address)
