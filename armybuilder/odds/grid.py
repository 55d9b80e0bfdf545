"""An army against an army: a fight to the end between each two units, front to front and in line."""

from dataclasses import dataclass, replace
from enum import StrEnum
from hashlib import sha256
from urllib.parse import urlencode

from armybuilder.core.errors import Refused
from armybuilder.odds.filters import percent
from armybuilder.odds.sources import Source
from armybuilder.odds.valuing import ArmyValue, army_value
from rules.engine.legions.odds.fight import Fight, are_too_much_work, fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.odds.melee import Melee
from rules.engine.legions.odds.shooting import wounds_by_range
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.value.strength import MACHINES_OPENING_RANGE, likeness_of
from rules.engine.messages import Message, Text, all_of, plural

MOST_UNITS = 25  # on each side
# A part ends with the row that reaches either of these.
CELLS_IN_A_PART = 100
WORK_IN_A_PART = 10_000_000  # as Fight.work measures it
CLEAR_LEAD = 1.1  # one army's fair price over the other's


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
    shoots: float  # the mean wounds of one volley by the row's unit, at its best range
    is_shot: float  # and of one at it

    @property
    def tip(self) -> Text:
        return Message("Wins %(wins)s, loses %(loses)s", wins=percent(self.wins), loses=percent(self.loses))


@dataclass(frozen=True)
class Heading:
    """The units of one army that fight alike and cost the same."""

    key: str  # the first one's
    names: tuple[str, ...]
    points: int  # of one
    count: int

    @property
    def name(self) -> Text:
        return all_of(dict.fromkeys(self.names))


@dataclass(frozen=True)
class Row:
    heading: Heading
    cells: list[Cell]


@dataclass(frozen=True)
class Matchup:
    """The two armies as wholes, by their fair prices."""

    yours: ArmyValue
    theirs: ArmyValue

    @property
    def verdict(self) -> Text:
        if self.yours.fair_points >= CLEAR_LEAD * self.theirs.fair_points:
            return Message("Yours is the stronger army")
        if self.theirs.fair_points >= CLEAR_LEAD * self.yours.fair_points:
            return Message("Theirs is the stronger army")
        return Message("An even match")

    @property
    def not_modelled(self) -> list[Text]:
        return list(dict.fromkeys([*self.yours.not_modelled, *self.theirs.not_modelled]))


@dataclass(frozen=True)
class Grid:
    columns: list[Heading]
    rows: list[Row]  # of this part
    rows_done: int  # in this part and those before it
    row_count: int
    verdicts: tuple[Verdict, ...] = VERDICTS


@dataclass(frozen=True)
class _Pairing:
    """A cell whose fight is yet to be worked out."""

    fight: Fight
    melee_query: str


def matchup_of(yours: Source, theirs: Source) -> Matchup:
    return Matchup(army_value(yours.stands.values()), army_value(theirs.stands.values()))


def army_grid(rows: Source, columns: Source, charging: Charging, first_row: int = 0) -> Grid:
    """A part of it, from `first_row` on, so that no request takes long."""
    row_headings = _headings(rows)
    column_headings = _headings(columns)
    if max(len(row_headings), len(column_headings)) > MOST_UNITS:
        raise Refused(
            plural(
                "The grid holds at most %(count)s unit a side. Compare these unit by unit.",
                "The grid holds at most %(count)s different units a side. Compare these unit by unit.",
                MOST_UNITS,
            )
        )
    part: list[Row] = []
    work = 0
    for row in row_headings[first_row:]:
        if len(part) * len(column_headings) >= CELLS_IN_A_PART or work >= WORK_IN_A_PART:
            break
        pairings = {column.key: _pairing(rows, row.key, columns, column.key, charging) for column in column_headings}
        if are_too_much_work(pairing.fight for pairing in pairings.values()):
            raise Refused(Message("%(unit)s has too many wounds for the grid. Compare it unit by unit.", unit=row.name))
        unit = Fighter(rows.stands[row.key])
        cells = [_cell(pairing, unit, Fighter(columns.stands[key])) for key, pairing in pairings.items()]
        part.append(Row(row, cells))
        work += sum(pairing.fight.work for pairing in pairings.values())
    return Grid(
        columns=column_headings,
        rows=part,
        rows_done=first_row + len(part),
        row_count=len(row_headings),
    )


def _headings(army: Source) -> list[Heading]:
    headings: dict[tuple[object, ...], Heading] = {}
    for key, stand in army.stands.items():
        points = unit_price(stand)
        likeness = (points, *likeness_of(stand))
        so_far = headings.get(likeness, Heading(key, names=(), points=points, count=0))
        names = (*so_far.names, str(stand.name))
        headings[likeness] = replace(so_far, names=names, count=so_far.count + stand.design.copies)
    return list(headings.values())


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


def _cell(pairing: _Pairing, unit: Fighter, enemy: Fighter) -> Cell:
    wins = win_chance(pairing.fight)
    loses = win_chance(pairing.fight.mirrored)
    verdict = next(verdict for verdict in VERDICTS if wins - loses >= verdict.least_lead)
    return Cell(wins, loses, verdict, pairing.melee_query, _best_volley(unit, enemy), _best_volley(enemy, unit))


def _best_volley(shooter: Fighter, target: Fighter) -> float:
    return max(wounds_by_range(shooter, target, range(1, MACHINES_OPENING_RANGE + 1)))
