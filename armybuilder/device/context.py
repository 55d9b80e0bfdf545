from django.http import HttpRequest
from django.utils import timezone

from armybuilder.device.release import current_release

HELD_COPY_HEADER = "Muster-Held-Copy"  # the worker sends it when it fetches a page to hold


def device(request: HttpRequest) -> dict[str, object]:
    """A context processor, for base.html. It comes after Django's for messages, so that it can stand in for that."""
    context: dict[str, object] = {"release": current_release().name}
    if HELD_COPY_HEADER in request.headers:
        # A message that is drawn is used up. It is for the next page that the player sees, and never for a copy.
        context |= {"is_held_copy": True, "held_at": timezone.now(), "messages": []}
    return context
