"""From a stored battle to its log."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TypedDict, final

from cachetools import LRUCache
from django.utils.translation import get_language

from armybuilder.models import Battle
from armybuilder.sharing.snapshots import Snapshot, roster_in
from rules.engine.legions.play.log import Log
from rules.engine.legions.play.state import BattleState, Side
from rules.engine.legions.play.taps import Tap
from rules.engine.shipped_notes import name_as_read

MOST_BYTES_REMEMBERED = 64_000_000


@final
class TypedInEnemy(TypedDict):
    """As a Battle stores an opponent who has no link. Their units are taps."""

    format: int
    name: str
    points: int


StoredSide = Snapshot | TypedInEnemy


def side_of(stored: StoredSide) -> Side:
    if "roster" in stored:
        return Side.of(roster_in(stored))
    return Side(name_as_read(stored["name"]), stored["points"])


# Each with about how many bytes it takes. A tap or a poll then costs the same however long the battle has run.
_logs: LRUCache[tuple[str, str], tuple[Log, int]] = LRUCache(MOST_BYTES_REMEMBERED, getsizeof=lambda kept: kept[1])
_logs_lock = Lock()


@contextmanager
def log_of(battle: Battle) -> Iterator[Log]:
    """Up to date, and the caller's alone until the block ends."""
    key = (battle.share_token, get_language())  # pieces are named in their reader's language
    with _logs_lock:
        log, _size = _logs.pop(key, (None, 0))
    if log is None or not _catch_up(log, battle):
        log = Log(BattleState.at_the_start(*map(side_of, battle.armies)))
        _catch_up(log, battle)

    yield log

    size = _bytes_taken(log, battle)
    with _logs_lock:
        _logs[key] = (log, min(size, MOST_BYTES_REMEMBERED))


def _bytes_taken(log: Log, battle: Battle) -> int:
    """An estimate, for the cache's bound."""
    pieces = len(log.state.pieces)
    first_state = 10_000 * (1 + pieces)
    later_states = len(log.entries) * (2_500 + 40 * pieces)
    taps = 10 * battle.tap_bytes
    return first_state + later_states + taps


def _catch_up(log: Log, battle: Battle) -> bool:
    """False if the log's last tap is not the stored one, as after a write that failed or a restored backup."""
    known = len(log.entries)
    documents = list(battle.taps.filter(place__gte=known - 1).values_list("document", flat=True))
    if known:
        if not documents or documents[0]["id"] != log.entries[-1].tap.id:
            return False
        del documents[0]
    for document in documents:
        log.add(Tap.model_validate(document))
    return True
