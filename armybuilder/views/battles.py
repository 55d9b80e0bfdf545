import re
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic import ValidationError

from armybuilder.access import own_army, own_battles, owner_of, with_feature
from armybuilder.battles import battle_regions, outcome, state_of
from armybuilder.editing import number
from armybuilder.links import public_link, token_in
from armybuilder.loading import load
from armybuilder.models import Army, Battle, FrozenRoster
from armybuilder.regions import Region, by_name, changed_html
from armybuilder.snapshots import from_snapshot
from armybuilder.writes import battles
from armybuilder.writes.draft import Refused
from rules.documents import MAX_NAME, MAX_POINTS_LIMIT, first_cause
from rules.legions.battle import NotNow, Tap
from rules.roster import Roster


class OpponentForm(forms.Form):
    link = forms.CharField(
        label="Their share link", required=False, help_text="A read-only or frozen link from this site."
    )
    name = forms.CharField(label="Or their army's name", required=False, max_length=MAX_NAME)
    points = forms.IntegerField(
        label="And its points",
        required=False,
        min_value=1,
        max_value=MAX_POINTS_LIMIT,
        widget=forms.TextInput({"inputmode": "numeric"}),
        help_text="Empty means the same as yours. You can type their units in as you meet them.",
    )

    def __init__(self, posted: QueryDict | None, own: Roster) -> None:
        super().__init__(posted)
        self.own = own

    def clean_link(self) -> Roster | None:
        if not self.cleaned_data["link"]:
            return None
        token, roster = token_in(self.cleaned_data["link"]), None
        if army := Army.objects.filter(share_token=token, binned=None).first():
            roster = load(army).roster
        elif frozen := FrozenRoster.objects.filter(token=token).first():
            roster = from_snapshot(frozen.snapshot)
        if not roster:
            raise forms.ValidationError("No army on this site has that link. Ask for the read-only link under Share.")
        if roster.is_list or roster.game != self.own.game:
            raise forms.ValidationError(f"That link is not to a {self.own.game} army.")
        return roster

    def enemy(self) -> Roster | tuple[str, int]:
        given = self.cleaned_data
        return given["link"] or (given["name"] or "The enemy", given["points"] or self.own.total)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_battle(request: HttpRequest, slug: str) -> HttpResponse:
    army = load(with_feature(own_army(request, slug), "play"))
    form = OpponentForm(request.POST if request.method == "POST" else None, army.roster)
    if form.is_valid():
        try:
            return redirect(battles.start_battle(owner_of(request), army.roster, form.enemy()))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"army": army.army, "roster": army.roster, "form": form, "battles": own_battles(request)[:3]}
    return render(request, "battles/new.html", context)


def _regions(request: HttpRequest, battle: Battle) -> list[Region]:
    return battle_regions(state_of(battle), public_link(request, "battle-result", battle.share_token))


@require_safe
@never_cache
def battle_page(request: HttpRequest, battle_slug: str) -> HttpResponse:
    battle = get_object_or_404(own_battles(request), slug=battle_slug)
    regions = _regions(request, battle)
    sides = [[region for region in regions if region.name.startswith(f"side{place}")] for place in (0, 1)]
    context = {
        "battle": battle,
        "regions": by_name(regions),
        "sides": sides,
        "types_enemies": "roster" not in battle.armies[1],
    }
    return render(request, "battles/battle.html", context)


def _read_tap(posted: QueryDict) -> Tap | None:
    if posted.get("do") == "undo":
        return None
    fields: dict[str, Any] = {name: number(posted.get(name, ""), 0) for name in ("side", "unit", "which", "amount")}
    figures = [number(figure, 0) for figure in posted.getlist("figures")]
    try:
        return Tap.model_validate(
            {**fields, "do": posted.get("do"), "name": posted.get("name", ""), "figures": figures}
        )
    except ValidationError as error:
        what = "The name" if error.errors()[0]["loc"] == ("name",) else "Each figure"
        raise NotNow(f"{what} {first_cause(error)}.") from None


@require_POST
def tap(request: HttpRequest, battle_slug: str) -> HttpResponse:
    """Also answers with no `do`, for a page that has woken up and may be behind."""
    battle, refusal = get_object_or_404(own_battles(request), slug=battle_slug), ""
    if "do" in request.POST:
        if not re.fullmatch(r"[\w.-]{1,40}", receipt := request.POST.get("id", ""), re.ASCII):
            raise BadRequest("A tap needs its id. Reload the page.")
        try:
            battle = battles.record_tap(battle, receipt, _read_tap(request.POST))
        except NotNow as reason:
            refusal = str(reason)
    html = changed_html(_regions(request, battle), request.POST.get("held", ""))
    return JsonResponse({"html": html, "refusal": refusal}, status=422 if refusal else 200)


@require_POST
def delete_battle(request: HttpRequest, battle_slug: str) -> HttpResponse:
    battles.delete_battle(get_object_or_404(own_battles(request), slug=battle_slug))
    messages.success(request, "The battle is deleted.")
    return redirect("home")


@require_safe
@never_cache
def result_page(request: HttpRequest, battle_token: str) -> HttpResponse:
    state = state_of(battle := get_object_or_404(Battle, share_token=battle_token))
    return render(request, "battles/result.html", {"battle": battle, "view": outcome(state), "sides": state.sides})
