"""Starting a battle, and its taps."""

from random import SystemRandom

from django.db import transaction
from django.http import Http404

from armybuilder.battles.state import state_of
from armybuilder.core.errors import Refused
from armybuilder.models import Battle, Owner
from armybuilder.sharing.snapshots import ENGLISH_FORMAT, Snapshot, roster_in
from rules.engine.legions.battle import MAX_UNITS, NotNow, Tap, apply, with_luck

MAX_BATTLES = 500  # for one owner
MAX_TAPS = 3_000
KEPT_RECEIPTS = 100


def start_battle(owner: Owner, own: Snapshot, enemy: Snapshot | tuple[str, int]) -> Battle:
    """An enemy with no link is its name and its points."""
    if owner.battles.count() >= MAX_BATTLES:
        raise Refused(f"You can keep {MAX_BATTLES} battles. Delete an old one to make room.")
    rosters = [roster_in(side) for side in (own, enemy) if not isinstance(side, tuple)]
    for roster in rosters:
        if not 1 <= roster.unit_count <= MAX_UNITS:
            raise Refused(f"A side needs from 1 to {MAX_UNITS} units, and {roster.name} has {roster.unit_count:,}.")
    if isinstance(enemy, tuple):
        typed_in = {"format": ENGLISH_FORMAT, "name": enemy[0], "points": enemy[1]}
        return Battle.objects.create(owner=owner, title=f"{rosters[0].name} against {enemy[0]}", armies=[own, typed_in])
    return Battle.objects.create(owner=owner, title=f"{rosters[0].name} against {rosters[1].name}", armies=[own, enemy])


@transaction.atomic
def record_tap(battle: Battle, receipt: str, tap: Tap | None) -> Battle:
    """With no tap, it undoes the last. A receipt that it has seen before changes nothing."""
    if not (held := Battle.objects.select_for_update().filter(pk=battle.pk).first()):
        raise Http404
    if receipt in held.receipts:
        return held
    if tap is None:
        del held.taps[-1:]
    elif len(held.taps) >= MAX_TAPS:
        raise NotNow(f"A battle holds at most {MAX_TAPS:,} taps.")
    else:
        state = state_of(held)
        apply(state, tap := with_luck(state, tap, SystemRandom()))
        held.taps.append(tap.model_dump(mode="json", exclude_defaults=True))
    held.receipts = [*held.receipts[-KEPT_RECEIPTS:], receipt]
    held.save(update_fields=["taps", "receipts"])
    return held


def delete_battle(battle: Battle) -> None:
    battle.delete()
