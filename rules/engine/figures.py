"""The figures that a player owns, set against those that an army needs. It serves every game that has books."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from rules.engine.books import origin_of
from rules.engine.documents import MAX_COPIES, UnitDesign
from rules.engine.messages import Text

MAX_FIGURES = 9_999  # of one troop type
MAX_PER_STAND = 99

TroopKey = tuple[str, str]  # a book's key and a troop type's, which no edition changes


class Owned(NamedTuple):
    """One troop type's figures. The painted are among the owned."""

    owned: int
    painted: int
    per_stand: int


Stock = Mapping[TroopKey, Owned]  # a player owns none of a troop type that it leaves out


class Need(NamedTuple):
    """What an army asks of one troop type, and what its player has."""

    troop_type: TroopKey
    name: str
    needed: int
    owned: int
    painted: int

    @property
    def to_buy(self) -> int:
        return max(0, self.needed - self.owned)

    @property
    def to_paint(self) -> int:
        """Those that are still to be bought are among them."""
        return max(0, self.needed - self.painted)


class LargestArmy(NamedTuple):
    units: Sequence[UnitDesign]  # none if the figures make no legal army
    upgrades: Sequence[Text] = ()  # what each unit takes, in a game that has any
    stopped_early: bool = False  # so there may be a larger one


class Batch(NamedTuple):
    """So many units of one size."""

    size: int
    copies: int


def troop_type_of(unit: UnitDesign) -> TroopKey | None:
    """None for a unit that is from no book, or that knows its book only by name. Its figures cannot be counted."""
    origin = origin_of(unit)
    if origin is None or not origin.book or not origin.troop_type.key:
        return None
    return origin.book, origin.troop_type.key


def none_owned(troop_type: UnitDesign) -> Owned:
    """What stands in for a troop type that the player has not recorded."""
    return Owned(owned=0, painted=0, per_stand=troop_type.usual_figures_a_stand)


def owned_for(unit: UnitDesign, stock: Stock) -> Owned:
    """The figures of the unit's troop type."""
    key = troop_type_of(unit)
    if key is not None and key in stock:
        return stock[key]
    origin = origin_of(unit)
    return none_owned(origin.troop_type if origin else unit)


def figures_needed(unit: UnitDesign, stock: Stock) -> int:
    """For all of the unit's copies together."""
    return unit.copies * unit.stand_count * owned_for(unit, stock).per_stand


def needs_of(units: Iterable[UnitDesign], stock: Stock) -> list[Need]:
    """One for each troop type, in the army's order. Units of one troop type draw on the same figures."""
    needed: Counter[TroopKey] = Counter()
    first_units: dict[TroopKey, UnitDesign] = {}
    for unit in units:
        if key := troop_type_of(unit):
            needed[key] += figures_needed(unit, stock)
            first_units.setdefault(key, unit)

    needs = []
    for key, unit in first_units.items():
        origin = origin_of(unit)
        assert origin
        has = owned_for(unit, stock)
        needs.append(Need(key, origin.troop_type.name, needed[key], has.owned, has.painted))
    return needs


def most_units_of(unit: UnitDesign) -> int:
    """Of its troop type, in one army."""
    origin = origin_of(unit)
    limit = origin.troop_type.limit if origin else None
    return limit or MAX_COPIES


def shared_out(figures: int, usual_size: int, largest_size: int, most_units: int) -> Iterator[Batch]:
    """As many units as the figures fill at the usual size, with those left over spread evenly among them."""
    fewest_that_hold_them = ceil(figures / largest_size)
    units = min(most_units, max(figures // usual_size, fewest_that_hold_them))
    if not units:
        return
    size, left_over = divmod(min(figures, units * largest_size), units)
    if left_over:
        yield Batch(size + 1, left_over)
    yield Batch(size, units - left_over)
