"""An army against an army: a fight to the end between each two units, front to front and in line."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from urllib.parse import urlencode

from armybuilder.core.errors import Refused
from armybuilder.odds.filters import percent
from armybuilder.odds.sources import Source
from rules.engine.legions.odds.fight import Fight, are_too_much_work, fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter, not_modelled_among
from rules.engine.legions.odds.melee import Melee
from rules.engine.messages import Message, Text, plural

MOST_UNITS = 25  # on each side
# A part ends with the row that reaches either of these.
CELLS_IN_A_PART = 100
WORK_IN_A_PART = 10_000_000  # as Fight.work measures it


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

    @property
    def tip(self) -> Text:
        return Message("Wins %(wins)s, loses %(loses)s", wins=percent(self.wins), loses=percent(self.loses))


@dataclass(frozen=True)
class Row:
    key: str  # its unit's
    name: str
    cells: list[Cell]


@dataclass(frozen=True)
class Grid:
    column_names: list[str]
    rows: list[Row]  # of this part
    rows_done: int  # in this part and those before it
    row_count: int
    not_modelled: list[Text]
    verdicts: tuple[Verdict, ...] = VERDICTS


@dataclass(frozen=True)
class _Pairing:
    """A cell whose fight is yet to be worked out."""

    fight: Fight
    melee_query: str


def army_grid(rows: Source, columns: Source, charging: Charging, first_row: int = 0) -> Grid:
    """A part of it, from `first_row` on, so that no request takes long."""
    if max(len(rows.stands), len(columns.stands)) > MOST_UNITS:
        raise Refused(
            plural(
                "The grid holds at most %(count)s unit a side. Compare these unit by unit.",
                "The grid holds at most %(count)s different units a side. Compare these unit by unit.",
                MOST_UNITS,
            )
        )
    part: list[Row] = []
    work = 0
    for row, name in list(rows.unit_names.items())[first_row:]:
        if len(part) * len(columns.stands) >= CELLS_IN_A_PART or work >= WORK_IN_A_PART:
            break
        pairings = [_pairing(rows, row, columns, column, charging) for column in columns.stands]
        if are_too_much_work(pairing.fight for pairing in pairings):
            raise Refused(Message("%(unit)s has too many wounds for the grid. Compare it unit by unit.", unit=name))
        part.append(Row(row, name, [_cell(pairing) for pairing in pairings]))
        work += sum(pairing.fight.work for pairing in pairings)
    return Grid(
        column_names=list(columns.unit_names.values()),
        rows=part,
        rows_done=first_row + len(part),
        row_count=len(rows.stands),
        not_modelled=not_modelled_among([*rows.stands.values(), *columns.stands.values()]),
    )


def armies_digest(rows: Source, columns: Source) -> str:
    """Tells whether a later part would still fit under the first."""
    designs = [stand.design.model_dump_json() for side in (rows, columns) for stand in side.stands.values()]
    return sha256(" ".join(designs).encode()).hexdigest()[:12]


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
