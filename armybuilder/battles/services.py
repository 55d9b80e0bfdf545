"""Starting a battle, joining it, recording its taps and deleting it."""

import json
from collections.abc import Callable

from django.db import IntegrityError, transaction

from armybuilder.battles.loading import StoredSide, log_of
from armybuilder.battles.signals import result_changed
from armybuilder.core.errors import Gone, Refused
from armybuilder.core.forms import new_command_id
from armybuilder.models import Battle, Owner, new_slug
from armybuilder.sharing.snapshots import Snapshot, roster_in
from rules.engine.legions.play import victory
from rules.engine.legions.play.log import Log
from rules.engine.legions.play.state import ENEMY, MAX_UNITS, OWN, SIDES, other_side
from rules.engine.legions.play.taps import Tap
from rules.engine.messages import Message, Text, plural
from rules.engine.roster import Roster

MAX_BATTLES = 500  # for one owner
MAX_TAPS = 5_000
MAX_TAP_BYTES = 30_000
MAX_MEGABYTES_OF_TAPS = 3


def start_battle(owner: Owner, own: Snapshot, enemy: StoredSide, slug: str = "") -> Battle:
    """The page or the phone gives the `slug`, so that asking twice starts one battle."""
    slug = slug or new_slug()
    if begun := owner.battles.filter(slug=slug).first():
        return begun
    _check_room(owner.battles.count())
    title = Battle.stored_title(checked_name(own), checked_name(enemy))
    try:
        with transaction.atomic():
            battle, _is_new = owner.battles.get_or_create(slug=slug, defaults={"title": title, "armies": [own, enemy]})
            summarise(battle)
    except IntegrityError:
        raise Refused(Message("Another battle has this one's address. Start it again.")) from None
    return battle


def _check_room(battles_kept: int) -> None:
    if battles_kept >= MAX_BATTLES:
        raise Refused(
            plural(
                "You can keep %(count)s battle. Delete an old one to make room.",
                "You can keep %(count)s battles. Delete an old one to make room.",
                MAX_BATTLES,
            )
        )


def checked_name(side: StoredSide) -> Text:
    if "roster" not in side:
        return side["name"]
    roster = roster_in(side)
    check_can_take_the_field(roster)
    return roster.name


def check_can_take_the_field(roster: Roster) -> None:
    if not 1 <= roster.unit_count <= MAX_UNITS:
        raise Refused(
            Message(
                "A side needs from 1 to %(most)s units, and %(army)s has %(units)s.",
                most=MAX_UNITS,
                army=roster.name,
                units=roster.unit_count,
            )
        )


@transaction.atomic
def join_battle(battle: Battle, player: Owner) -> None:
    """The first to ask has the seat for good, or a player could take it to read the other's sealed figures."""
    battle = locked(battle)
    if battle.has_a_seat_for(player):
        return
    _check_room(player.battles_joined.count())
    with log_of(battle) as log:
        if log.has_two_phones:
            raise Refused(Message("Somebody has joined this battle already."))
        battle.opponent = player
        battle.save(update_fields=["opponent"])
        note_second_phone(battle, log, ENEMY)


def note_second_phone(battle: Battle, log: Log, side: int) -> None:
    """From here on, each side's sealed figures are hidden from the other."""
    if not log.has_two_phones:
        _store(battle, log, Tap(id=new_command_id(), do="join", by=side))


def record_tap(battle: Battle, tap: Tap) -> None:
    record_tap_made_by(battle, tap.id, lambda _log: tap)


@transaction.atomic
def record_tap_made_by(battle: Battle, tap_id: str, make_tap: Callable[[Log], Tap]) -> None:
    """An id counts once, for good. A tap that no longer applies is stored too, so that both phones see it skipped."""
    battle = locked(battle)
    with log_of(battle) as log:
        if tap_id in log.by_id or tap_id in battle.receipts:
            return
        tap = make_tap(log)
        if tap.do in ("seal", "share") and (fault := victory.sharing_fault(tap.figures, log.state.stakes)):
            raise Refused(fault)
        result_before = _result_of(battle)
        _store(battle, log, tap)
        _agree_for_an_absent_opponent(battle, log)
    if battle.event_id and _result_of(battle) != result_before:
        result_changed.send(Battle, battle=battle, side=tap.by)


def _result_of(battle: Battle) -> list[float] | None:
    return battle.scores if battle.is_finished else None


def _agree_for_an_absent_opponent(battle: Battle, log: Log) -> None:
    """Sealed figures wait for both players' End, which one who has left can no longer give."""
    is_alone = len({battle.owner_id, battle.opponent_id} - {None}) == 1  # signing in can give one player both seats
    present = OWN if battle.owner_id else ENEMY
    is_waiting = log.state.ended_by == {present} and not log.is_finished
    if is_alone and is_waiting:
        # With a turn and no phase it cannot end a battle by itself, so it lapses if the player's own End is undone.
        _append(battle, log, Tap(id=new_command_id(), do="end", by=other_side(present), turn=log.state.turn))


def locked(battle: Battle) -> Battle:
    """The battle read afresh, and held until the transaction ends, so that two phones' taps take turns."""
    try:
        return Battle.objects.select_for_update().defer("armies").get(pk=battle.pk)
    except Battle.DoesNotExist:
        raise Gone from None


def _store(battle: Battle, log: Log, tap: Tap) -> None:
    if len(log.entries) >= MAX_TAPS:
        raise Refused(
            plural("A battle holds at most %(count)s tap.", "A battle holds at most %(count)s taps.", MAX_TAPS)
        )
    if battle.tap_bytes + _bytes_of(tap) > MAX_MEGABYTES_OF_TAPS * 1_000_000:
        raise Refused(Message("A battle holds at most %(most)s MB of taps.", most=MAX_MEGABYTES_OF_TAPS))
    _append(battle, log, tap)


def _append(battle: Battle, log: Log, tap: Tap) -> None:
    battle.taps.create(place=len(log.entries), document=tap.stored())
    battle.tap_bytes += _bytes_of(tap)
    log.add(tap)
    _save_summary(battle, log)


def _bytes_of(tap: Tap) -> int:
    return len(json.dumps(tap.stored()))


def summarise(battle: Battle) -> None:
    with log_of(battle) as log:
        _save_summary(battle, log)


def _save_summary(battle: Battle, log: Log) -> None:
    battle.tap_count = len(log.entries)
    battle.turn = log.state.turn
    battle.scores = [log.score(side).total for side in SIDES]
    battle.is_finished = log.is_finished
    battle.save(update_fields=["tap_count", "tap_bytes", "turn", "scores", "is_finished"])


def give_up_battle(battle: Battle, side: int) -> bool:
    """Whoever began a battle deletes it, and any other player only leaves it. Returns whether they deleted it."""
    if side == OWN and battle.event_id is None:
        battle.delete()
        return True
    _leave(battle, side)
    return False


@transaction.atomic
def _leave(battle: Battle, side: int) -> None:
    battle = locked(battle)
    if side == OWN:
        battle.owner = None
    else:
        battle.opponent = None
    if battle.owner_id is None and battle.opponent_id is None:
        battle.delete()
        return
    battle.save(update_fields=["owner", "opponent"])
    with log_of(battle) as log:
        _agree_for_an_absent_opponent(battle, log)
