"""An army against an army: a fight to the end between each two units, front to front and in line."""

from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import urlencode

from armybuilder.core.errors import Refused
from armybuilder.odds.sources import Source
from rules.engine.legions.odds.fight import Fight, are_too_much_work, fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter, not_modelled_among
from rules.engine.legions.odds.melee import Melee
from rules.engine.messages import Message, Text, plural

MOST_UNITS = 25  # on each side


class Charging(StrEnum):
    NEITHER = ""
    ROWS = "a"
    COLUMNS = "b"


@dataclass(frozen=True)
class Verdict:
    least_lead: float  # of the chance of winning over that of losing
    sign: str
    css_class: str
    word: Text


VERDICTS = (
    Verdict(0.5, "▲▲", "best", Message("strong")),
    Verdict(0.15, "▲", "better", Message("ahead")),
    Verdict(-0.15, "=", "even", Message("even")),
    Verdict(-0.5, "▼", "worse", Message("behind")),
    Verdict(float("-inf"), "▼▼", "worst", Message("weak")),
)


@dataclass(frozen=True)
class Cell:
    wins: float
    loses: float
    verdict: Verdict
    melee_query: str  # opens the same fight on the melee page


@dataclass(frozen=True)
class Row:
    name: str
    cells: list[Cell]


@dataclass(frozen=True)
class Grid:
    column_names: list[str]
    rows: list[Row]
    not_modelled: list[Text]
    verdicts: tuple[Verdict, ...] = VERDICTS


@dataclass(frozen=True)
class _Pairing:
    """A cell whose fight is yet to be worked out."""

    fight: Fight
    melee_query: str


def army_grid(rows: Source, columns: Source, charging: Charging) -> Grid:
    if max(len(rows.stands), len(columns.stands)) > MOST_UNITS:
        raise Refused(
            plural(
                "The grid holds at most %(count)s unit a side. Compare these unit by unit.",
                "The grid holds at most %(count)s different units a side. Compare these unit by unit.",
                MOST_UNITS,
            )
        )
    pairings = {
        row: [_pairing(rows, row, columns, column, charging) for column in columns.stands] for row in rows.stands
    }
    if are_too_much_work(pairing.fight for in_row in pairings.values() for pairing in in_row):
        raise Refused(
            Message(
                "One grid takes about 25 units of 16 wounds a side, and these have more wounds. "
                "Compare them unit by unit."
            )
        )
    return Grid(
        column_names=list(columns.unit_names.values()),
        rows=[Row(name, [_cell(pairing) for pairing in pairings[row]]) for row, name in rows.unit_names.items()],
        not_modelled=not_modelled_among([*rows.stands.values(), *columns.stands.values()]),
    )


def _pairing(rows: Source, row: str, columns: Source, column: str, charging: Charging) -> _Pairing:
    """As the row's unit sees it."""
    if charging is Charging.COLUMNS:
        turned_round = _attack(columns, column, rows, row, charge=True)
        return _Pairing(turned_round.fight.mirrored, turned_round.melee_query)
    return _attack(rows, row, columns, column, charge=charging is Charging.ROWS)


def _attack(attackers: Source, attacker: str, defenders: Source, defender: str, *, charge: bool) -> _Pairing:
    """As the attacker sees it."""
    melee = Melee(Fighter(attackers.stands[attacker]), Fighter(defenders.stands[defender]), charge=charge)
    query = {"a": attackers.key, "a_unit": attacker, "b": defenders.key, "b_unit": defender, "charge": int(charge)}
    return _Pairing(fight_of(melee), urlencode(query))


def _cell(pairing: _Pairing) -> Cell:
    wins = win_chance(pairing.fight)
    loses = win_chance(pairing.fight.mirrored)
    verdict = next(verdict for verdict in VERDICTS if wins - loses >= verdict.least_lead)
    return Cell(wins, loses, verdict, pairing.melee_query)
