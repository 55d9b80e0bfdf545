"""Starting a battle, here or on a phone with no signal, and the opponent's way in."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.armies.loading import load
from armybuilder.battles import opponents, services
from armybuilder.battles.forms import BegunOnAPhoneForm, OpponentForm
from armybuilder.battles.loading import log_of
from armybuilder.battles.views.playing import from_the_outbox
from armybuilder.core.access import battle_to_join, existing_owner, own_armies, own_army, owner_of, seat_at
from armybuilder.core.errors import Refused
from armybuilder.core.forms import posted
from armybuilder.core.links import Reach, public_link, reach
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.sharing.snapshots import to_snapshot
from rules.engine.documents import MAX_POINTS_LIMIT
from rules.engine.legions.play.state import ENEMY, OWN


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def new_battle(request: HttpRequest, slug: str) -> HttpResponse:
    army = load(with_feature(own_army(request, slug), Feature.PLAY))
    own = opponents.playable(own_armies(request))
    samples = opponents.sample_armies()
    form = OpponentForm(army.roster, [*own, *samples], posted(request))
    if form.is_valid():
        try:
            battle = services.start_battle(
                owner_of(request), to_snapshot(army), form.enemy(), form.cleaned_data["battle"]
            )
        except Refused as refusal:
            form.refuse(refusal)
        else:
            return redirect(battle)
    context = {
        "army": army.army,
        "roster": army.roster,
        "form": form,
        "own_armies": own,
        "samples": samples,
        "most_points": MAX_POINTS_LIMIT,
    }
    return render(request, "battles/new.html", context)


@require_safe
@never_cache
def own_side(request: HttpRequest, slug: str) -> HttpResponse:
    army = load(with_feature(own_army(request, slug), Feature.PLAY))
    try:
        services.check_can_take_the_field(army.roster)
    except Refused as refusal:
        return JsonResponse({"refusal": str(refusal)})  # an answer like any other, for the phone to hold
    return JsonResponse(opponents.for_a_phone(to_snapshot(army)))


@require_safe
@never_cache
def sample_side(request: HttpRequest, sample: str) -> HttpResponse:
    for army in opponents.sample_armies():
        if army.sample.key == sample:
            return JsonResponse(opponents.for_a_phone(army.snapshot()))
    raise Http404


@require_POST
@rate_limited(CREATING)
@from_the_outbox
def begun_on_a_phone(request: HttpRequest) -> None:
    form = BegunOnAPhoneForm(request.POST).validated()
    own, enemy = form.sides()
    services.start_battle(owner_of(request), own, enemy, form.cleaned_data["battle"])


@require_safe
@never_cache
def invite(request: HttpRequest, battle_slug: str) -> HttpResponse:
    battle, side = seat_at(request, battle_slug)
    with log_of(battle) as log:
        is_joined = log.has_two_phones
    may_invite = side == OWN and not is_joined and battle.event_id is None
    link = public_link(request, "battles:join", battle.join_token) if may_invite else ""
    context = {
        "battle": battle,
        "heading": battle.heading_for(side),
        "link": link,
        "link_is_local": reach(link) is Reach.COMPUTER,
    }
    return render(request, "battles/invite.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def join(request: HttpRequest, join_token: str) -> HttpResponse:
    """Opening the link joins nothing, since chat programs open links to preview them."""
    battle = battle_to_join(join_token)
    if request.method == "POST":
        services.join_battle(battle, owner_of(request))
        return redirect(battle)
    with log_of(battle) as log:
        context = {
            "battle": battle,
            "heading": battle.heading_for(ENEMY),
            "army": log.state.sides[ENEMY].name,
            "is_taken": log.has_two_phones,
            "has_a_seat": battle.has_a_seat_for(existing_owner(request)),
        }
    return render(request, "battles/join.html", context)
