"""An army against an army."""

from typing import NamedTuple
from urllib.parse import urlencode

from armybuilder.odds.sources import Source
from rules.engine.legions.odds.dice import TooMuch
from rules.engine.legions.odds.fight import Fight, fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.odds.melee import Melee
from rules.engine.legions.odds.worth import MOST_WORK

MOST_UNITS = 25  # on each side
CHARGES = {"": "Neither", "a": "The units down the side", "b": "The units along the top"}
# From the least lead that earns it: the sign, the style and the words.
VERDICTS = (
    (0.5, "▲▲", "best", "strong"),
    (0.15, "▲", "better", "ahead"),
    (-0.15, "=", "even", "even"),
    (-0.5, "▼", "worse", "behind"),
    (-2, "▼▼", "worst", "weak"),
)


class Cell(NamedTuple):
    wins: float
    loses: float
    sign: str
    style: str
    word: str
    query: str


def grid(first: Source, second: Source, charge: str) -> list[tuple[str, list[Cell]]]:
    """A row for each of the first's units. Each cell is a fight to the end, front to front and in line."""
    if max(len(first.stands), len(second.stands)) > MOST_UNITS:
        raise TooMuch(f"The grid holds at most {MOST_UNITS} different units a side. Compare these unit by unit.")
    fights = {
        (own, enemy): _fight(first, own, second, enemy, charge) for own in first.stands for enemy in second.stands
    }
    if sum({fight.later: fight.work for fight, _ in fights.values()}.values()) > MOST_WORK:
        raise TooMuch(
            "One grid takes about 25 units of 16 wounds a side, and these have more wounds. Compare them unit by unit."
        )
    return [(name, [_cell(*fights[own, enemy]) for enemy in second.stands]) for own, name in first.names.items()]


def _fight(first: Source, own: str, second: Source, enemy: str, charge: str) -> tuple[Fight, str]:
    if charge == "b":
        fight, query = _fight(second, enemy, first, own, "a")
        return fight.mirrored, query
    melee = Melee(Fighter(first.stands[own]), Fighter(second.stands[enemy]), charge=bool(charge))
    fields = {"a": first.key, "a_unit": own, "b": second.key, "b_unit": enemy, "charge": int(melee.charge)}
    return fight_of(melee), urlencode(fields)


def _cell(fight: Fight, query: str) -> Cell:
    wins, loses = win_chance(fight), win_chance(fight.mirrored)
    return Cell(wins, loses, *next(verdict[1:] for verdict in VERDICTS if wins - loses >= verdict[0]), query)
