"""A player's army: starting one under the event's rules, and handing it in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from armybuilder.armies.summaries import summarised
from armybuilder.core.access import own_armies, owner_of
from armybuilder.core.forms import command_id_of, posted
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.events.access import (
    army_of,
    own_entrant,
)
from armybuilder.events.forms.players import HandInForm
from armybuilder.events.rules import rules_of
from armybuilder.events.services import armies
from armybuilder.events.views.pages import event_page, refusal_beside, shows_a_form
from armybuilder.models import Entrant
from armybuilder.packs.services import put_under_pack

ARMIES_OFFERED = 30  # the last changed. Any other can be given by its link.


@shows_a_form
@never_cache
@rate_limited(CREATING)
def hand_in(request: HttpRequest, entrant_slug: str) -> HttpResponse:
    entrant = own_entrant(request, entrant_slug)
    return hand_in_page(request, entrant, back=entrant.get_absolute_url(), by_an_organiser=False)


def hand_in_page(request: HttpRequest, entrant: Entrant, back: str, by_an_organiser: bool) -> HttpResponse:
    event = entrant.event
    candidates = own_armies(request).filter(game=event.game).order_by("-updated")
    offered = list(candidates[:ARMIES_OFFERED])
    form = HandInForm(posted(request), offered)
    likeliest = next((army for army in offered if army.pk == entrant.army_id), offered[0] if offered else None)
    if form.is_valid():
        with refusal_beside(form, "army" if form.own_army else "link"):
            # An organiser's own army is not the player's to go on editing.
            source = None if by_an_organiser else form.own_army
            armies.hand_in(entrant, form.choices(), source, by_an_organiser=by_an_organiser)
            messages.success(request, _("The army is handed in, as it stands now."))
            return redirect(back)
    return event_page(
        request,
        "player/hand_in",
        event,
        own=None if by_an_organiser else entrant,
        entrant=entrant,
        form=form,
        armies=summarised(offered),
        picked=request.POST.get("army", likeliest and likeliest.slug),
        back=back,
        may_hand_in=by_an_organiser or armies.may_hand_in(entrant),
    )


@require_POST
@rate_limited(CREATING)
def start_army(request: HttpRequest, entrant_slug: str) -> HttpResponse:
    entrant = own_entrant(request, entrant_slug)
    army = armies.start_army(entrant, owner_of(request), command_id_of(request))
    return redirect(army)


@require_POST
@rate_limited(CREATING)
def edit_army(request: HttpRequest, entrant_slug: str) -> HttpResponse:
    """Under the event's rules, so that the builder shows the problems that the event will."""
    entrant = own_entrant(request, entrant_slug)
    army = army_of(request, entrant)
    if army:
        put_under_pack(army, owner_of(request), rules_of(entrant.event))
    else:
        army = armies.copy_of_handed_in(entrant, owner_of(request), command_id_of(request))
    return redirect(army)
