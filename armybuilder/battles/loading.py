"""From a stored battle to the battle as it stands."""

from typing import TypedDict, final

from armybuilder.models import Battle
from armybuilder.sharing.snapshots import Snapshot, roster_in
from rules.engine.legions.battle import BattleState, Side
from rules.engine.legions.taps import Tap, replay


@final
class TypedInEnemy(TypedDict):
    """As a Battle stores an opponent who has no link. Their units are taps."""

    format: int
    name: str
    points: int


StoredSide = Snapshot | TypedInEnemy


def state_of(battle: Battle) -> BattleState:
    own, enemy = battle.armies
    taps = (Tap.model_validate(tap) for tap in battle.taps)
    return replay(_side(own), _side(enemy), taps)


def _side(stored: StoredSide) -> Side:
    if "roster" in stored:
        return Side.of(roster_in(stored))
    return Side(stored["name"], stored["points"])
