from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.access import own_army, with_feature
from armybuilder.army_lists import available_lists, chosen_list
from armybuilder.editing import number
from armybuilder.loading import Loaded, load
from armybuilder.proposals import Proposal, additions, mends
from armybuilder.writes.draft import Refused
from armybuilder.writes.units import carry_out
from rules.legions.army import spending
from rules.legions.finishing import MOST_COPIES, USUAL_COPIES, Blocked
from rules.legions.mending import is_over
from rules.roster import Roster
from rules.text import counted


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def finish_army(request: HttpRequest, slug: str) -> HttpResponse:
    army, lists = load(with_feature(own_army(request, slug), "lists")), available_lists(request)
    context: dict[str, Any] = {
        "army": army.army,
        "roster": army.roster,
        "lists": lists,
        "chosen": chosen_list(lists, request.GET.get("list"), army),
        "copies": number(request.GET.get("copies", ""), blank=USUAL_COPIES),
        "copy_choices": range(1, MOST_COPIES + 1),
        "is_over": is_over(spending(army.roster.cards), army.roster.limit),
        "broken": [card.name for card in army.roster.cards if card.problems],
    }
    try:
        context["proposals"] = _proposals(army, context)
        if request.method == "POST":
            after = _apply(request, army, context["proposals"])
            # Cuts can only make room for the Common that an army lacks. Additions are the next step.
            return redirect(request.get_full_path() if after.problems else army.army)
    except Blocked as reason:
        context["blocked"] = str(reason)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    return render(request, "lists/finish.html", context)


def _proposals(army: Loaded, context: dict[str, Any]) -> list[Proposal]:
    if context["is_over"]:
        return mends(army)
    if context["copies"] not in context["copy_choices"]:
        raise Blocked(f"The cap on copies must be from 1 to {MOST_COPIES}.")
    return additions(army, load(context["chosen"]), context["copies"]) if context["chosen"] else []


def _apply(request: HttpRequest, army: Loaded, proposals: list[Proposal]) -> Roster:
    if not (chosen := next((found for found in proposals if found.key == request.POST.get("proposal")), None)):
        raise Refused("The army or the list has changed in the meantime, so nothing was applied. These are up to date.")
    carry_out(army.army, chosen.plan)
    done = (
        f"{'Added' if chosen.points > 0 else 'Cut'} {counted(abs(chosen.points), 'point')}" if chosen.points else "Done"
    )
    messages.success(request, f"{done}. One Undo takes it all back.")
    return chosen.after
