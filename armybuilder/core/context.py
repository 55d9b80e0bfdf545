from django.http import HttpRequest

from armybuilder.core import guests
from armybuilder.core.access import visitor_keys


def visitor(request: HttpRequest) -> dict[str, object]:
    """A context processor, for core/outbox.html."""
    has_a_cookie = guests.COOKIE in request.COOKIES  # a request that was refused early has none
    return {"visitor_keys": visitor_keys(request) if has_a_cookie else []}
