"""A battle's page, the taps that it sends, and the news that it asks for."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from armybuilder.battles import services
from armybuilder.battles.event_seats import seat_or_events_seat
from armybuilder.battles.first_format import OldTapForm
from armybuilder.battles.forms import NewsForm, TapForm
from armybuilder.battles.loading import log_of
from armybuilder.battles.page_data import rules_data, side_data, taps_for
from armybuilder.battles.scripts import battle_modules
from armybuilder.core.access import is_signed_out, seat_at
from armybuilder.core.errors import Gone, Refused
from armybuilder.core.links import public_link
from rules.engine.legions.play.state import OWN

UrlArguments = ParamSpec("UrlArguments")


def from_the_outbox(
    view: Callable[Concatenate[HttpRequest, UrlArguments], None],
) -> Callable[Concatenate[HttpRequest, UrlArguments], HttpResponse]:
    """Answers as static/js/outbox.js expects."""

    @wraps(view)
    def answered(request: HttpRequest, /, *args: UrlArguments.args, **kwargs: UrlArguments.kwargs) -> HttpResponse:
        if is_signed_out(request):
            return HttpResponse(status=401)
        try:
            view(request, *args, **kwargs)
        except Refused as refusal:
            return JsonResponse({"reason": str(refusal)}, status=422)
        except (Http404, Gone):
            return JsonResponse(
                {"reason": _("This battle has been deleted, or is not yours."), "gone": True}, status=404
            )
        return HttpResponse(status=204)

    return answered


@require_safe
@never_cache
@ensure_csrf_cookie  # the page has no form that would set it
def battle_page(request: HttpRequest, battle_slug: str) -> HttpResponse:
    try:
        battle, side = seat_or_events_seat(request, battle_slug)
    except Http404:
        return _page(request, status=404)  # the phone may have begun it, and not yet have said so
    result_link = public_link(request, "battles:result", battle.share_token)
    setup = {
        "side": side,
        "sides": [side_data(stored) for stored in battle.armies],
        "result_link": result_link,
        "event_page": reverse("events:back", args=[battle.event.slug]) if battle.event else "",
    }
    with log_of(battle) as log:
        news = taps_for(log, side)
    return _page(request, heading=battle.heading_for(side), battle_data={"setup": setup, "news": news})


@require_safe
@never_cache
def blank_page(request: HttpRequest) -> HttpResponse:
    """What a phone with no signal opens for a battle that it has stored itself."""
    return _page(request)


def _page(request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
    context |= {"rules": rules_data(get_language()), "modules": battle_modules()}
    return render(request, "battles/battle.html", context, status=status)


@require_safe
@never_cache
def news(request: HttpRequest, battle_slug: str) -> HttpResponse:
    """Answers at once, so that a waiting phone holds no thread. Each asks every few seconds."""
    if is_signed_out(request):
        return HttpResponse(status=401)
    battle, side = seat_or_events_seat(request, battle_slug)
    asked = NewsForm(request.GET).validated().cleaned_data
    known = asked["known"] or 0
    with log_of(battle) as log:
        agrees = 0 < known <= len(log.entries) and log.entries[known - 1].tap.id == asked["last"]
        taps = taps_for(log, side, start=known if agrees else 0)
    return JsonResponse({**taps, "result_link": public_link(request, "battles:result", battle.share_token)})


@require_POST
@from_the_outbox
def tap(request: HttpRequest, battle_slug: str) -> None:
    battle, side = seat_or_events_seat(request, battle_slug)
    services.record_tap(battle, TapForm(request.POST).validated().tap_by(side))


@require_POST
def old_tap(request: HttpRequest, battle_slug: str) -> HttpResponse:
    """Format 1's page shows `refusal`, and the outbox, which sends what that page left waiting, shows `reason`."""
    battle, side = seat_at(request, battle_slug)
    if side != OWN:
        raise Http404
    if "do" in request.POST:
        form = OldTapForm(request.POST).validated()
        try:
            services.record_tap_made_by(battle, form.cleaned_data["id"], form.tap)
        except Refused as refusal:
            return JsonResponse({"html": "", "refusal": str(refusal), "reason": str(refusal)}, status=422)
    text = _("Muster has been upgraded. Your taps are saved: reload the page to see them.")
    return JsonResponse({"html": "", "refusal": text})


@require_POST
def delete_battle(request: HttpRequest, battle_slug: str) -> HttpResponse:
    battle, side = seat_at(request, battle_slug)
    if services.give_up_battle(battle, side):
        messages.success(request, _("The battle is deleted."))
    else:
        messages.success(request, _("You have left the battle. Your opponent still has it."))
    return redirect("battles:index")
