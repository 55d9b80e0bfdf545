"""The organiser's comparison of the armies' fair prices. It shows hidden armies, so it is for nobody else."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.core.rate_limits import COSTLY, rate_limited
from armybuilder.events.access import organised_event
from armybuilder.events.views.pages import event_page
from armybuilder.odds.valuing import snapshot_value

ARMIES_ON_A_PAGE = 32


@require_safe
@never_cache
@rate_limited(COSTLY)
def fair_prices(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    handed_in = event.entrants.filter(handed_in__isnull=False, dropped=False).order_by("name", "pk")
    page = Paginator(handed_in, ARMIES_ON_A_PAGE).get_page(request.GET.get("page"))
    values = {entrant: snapshot_value(entrant.snapshot) for entrant in page}
    rated = [(entrant, value) for entrant, value in values.items() if value]
    rated.sort(key=lambda row: -row[1].fair_points)
    return event_page(request, "organiser/fair_prices", event, page=page, rated=rated)
