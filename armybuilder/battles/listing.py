"""A player's battles as a list shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from armybuilder.battles.services import summarise
from armybuilder.core.access import Seat
from armybuilder.models import Battle, Owner
from rules.engine.legions.play import victory
from rules.engine.legions.play.state import other_side
from rules.engine.messages import Text


class Listed(NamedTuple):
    """From its reader's side."""

    battle: Battle
    heading: Text
    own_score: float
    enemy_score: float

    @property
    def result(self) -> victory.Result:
        return victory.result(self.own_score, self.enemy_score)


def listed(player: Owner | None, battles: Iterable[Battle]) -> list[Listed]:
    found = []
    for battle in battles:
        if not battle.scores:
            summarise(battle)
        side = Seat.of(player, battle).side
        found.append(Listed(battle, battle.heading_for(side), battle.scores[side], battle.scores[other_side(side)]))
    return found
