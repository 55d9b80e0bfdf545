"""Starting a battle, recording its taps and deleting it."""

from random import SystemRandom

from django.db import transaction

from armybuilder.battles.loading import StoredSide, state_of
from armybuilder.core.errors import Gone, Refused
from armybuilder.models import Battle, Owner
from armybuilder.sharing.snapshots import Snapshot, roster_in
from rules.engine.legions.battle import MAX_UNITS
from rules.engine.legions.taps import Tap, TapRefused, apply, with_cards_and_dice
from rules.engine.messages import Message, Text, plural

MAX_BATTLES = 500  # for one owner
MAX_TAPS = 3_000
KEPT_IDS = 100  # of earlier taps, beside the latest


def start_battle(owner: Owner, own: Snapshot, enemy: StoredSide) -> Battle:
    if owner.battles.count() >= MAX_BATTLES:
        raise Refused(
            plural(
                "You can keep %(count)s battle. Delete an old one to make room.",
                "You can keep %(count)s battles. Delete an old one to make room.",
                MAX_BATTLES,
            )
        )
    title = Battle.stored_title(_checked_name(own), _checked_name(enemy))
    return Battle.objects.create(owner=owner, title=title, armies=[own, enemy])


def _checked_name(side: StoredSide) -> Text:
    """The name of a side that can take the field."""
    if "roster" not in side:
        return side["name"]
    roster = roster_in(side)
    if not 1 <= roster.unit_count <= MAX_UNITS:
        raise Refused(
            Message(
                "A side needs from 1 to %(most)s units, and %(army)s has %(units)s.",
                most=MAX_UNITS,
                army=roster.name,
                units=roster.unit_count,
            )
        )
    return roster.name


@transaction.atomic
def record_tap(battle: Battle, tap: Tap, tap_id: str) -> Battle:
    """Returns the battle as it then is. An id that has been applied already changes nothing."""
    battle = _locked(battle)
    if tap_id in battle.receipts:
        return battle
    if len(battle.taps) >= MAX_TAPS:
        raise Refused(
            plural("A battle holds at most %(count)s tap.", "A battle holds at most %(count)s taps.", MAX_TAPS)
        )

    state = state_of(battle)
    tap = with_cards_and_dice(state, tap, SystemRandom())
    try:
        apply(state, tap)
    except TapRefused as refusal:
        raise Refused(*refusal.args) from None
    battle.taps.append(tap.model_dump(mode="json", exclude_defaults=True))
    _save_taps(battle, tap_id)
    return battle


@transaction.atomic
def undo_last_tap(battle: Battle, tap_id: str) -> Battle:
    """`tap_id` is the Undo's own, so that it too counts once."""
    battle = _locked(battle)
    if tap_id not in battle.receipts:
        battle.taps = battle.taps[:-1]
        _save_taps(battle, tap_id)
    return battle


def _locked(battle: Battle) -> Battle:
    """The battle read afresh, and held until the transaction ends, so that two phones' taps take turns."""
    try:
        return Battle.objects.select_for_update().get(pk=battle.pk)
    except Battle.DoesNotExist:
        raise Gone from None


def _save_taps(battle: Battle, applied_id: str) -> None:
    battle.receipts = [*battle.receipts[-KEPT_IDS:], applied_id]
    battle.save(update_fields=["taps", "receipts"])


def delete_battle(battle: Battle) -> None:
    battle.delete()
