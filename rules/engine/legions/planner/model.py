"""An army's rules as the rows of an integer program. Each variant has a column: how many of it the army fields."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from enum import Enum
from typing import TypeVar

from rules.engine.documents import MAX_COPIES, MAX_UNITS
from rules.engine.figures import Stock, figures_needed, owned_for, troop_type_of
from rules.engine.legions.design import Design
from rules.engine.legions.limits import Limits
from rules.engine.legions.pack_limits import likeness
from rules.engine.legions.planner.brief import MOST_COPIES, Brief
from rules.engine.legions.planner.solver import EXACT, Row, Solver, Terms, Tolerance
from rules.engine.legions.planner.variants import Variant
from rules.engine.packs import RulePack

KeyT = TypeVar("KeyT", bound=Hashable)
Fielded = dict[Variant, int]  # how many copies of each; none is zero


class Rule(Enum):
    """What can block an army. A share's value is its category."""

    POINTS = "points"
    HEROES = "heroes"
    UNCOMMON = "uncommon"
    RARE = "rare"
    COMMON = "common"
    UNIT_SHARE = "unit share"
    ALIKE = "alike"
    BOOK_LIMITS = "book limits"
    COPIES = "copies"
    FIGURES = "figures"
    LOCKS = "locks"


def identity(unit: Design) -> tuple[str, str] | None:
    """Its troop type's, if it has one."""
    return unit.from_list.identity if unit.from_list else None


class Model:
    """Every solution is a legal army, but for the rules that are `waived`."""

    def __init__(self, brief: Brief, variants: Sequence[Variant], waived: Collection[Rule] = ()) -> None:
        self.brief = brief
        self.variants = variants
        self.waived = waived
        self.highest = [MAX_COPIES] * len(variants)
        self.rows: list[Row] = []
        self.rules: set[Rule] = set()  # those that have a row
        self.held = Counter[tuple[str, str] | None]()
        for unit in brief.army.units:
            self.held[identity(unit)] += unit.copies

        self.require(Row(self.sum_of(lambda _variant: 1), least=1, most=max(MAX_UNITS, self.held.total())))
        self._keep_to_its_units()
        self._keep_to_the_limits(Limits.of(brief.army))
        self._keep_to_the_books()
        if brief.army.rule_pack:
            self._keep_to_the_pack(brief.army.rule_pack)
        if brief.stock is not None:
            self._keep_to_the_figures(brief.stock)

    def require(self, row: Row, rule: Rule | None = None) -> None:
        if rule:
            self.rules.add(rule)
        if rule not in self.waived:
            self.rows.append(row)

    def add_column(self, highest: int) -> int:
        self.highest.append(highest)
        return len(self.highest) - 1

    def sum_of(self, factor: Callable[[Variant], float]) -> dict[int, float]:
        factors = enumerate(map(factor, self.variants))
        return {column: value for column, value in factors if value}

    def points(self, counts: Callable[[Variant], bool] = lambda _variant: True) -> dict[int, float]:
        return self.sum_of(lambda variant: variant.points if counts(variant) else 0)

    def columns_by(self, key_of: Callable[[Variant], KeyT | None]) -> dict[KeyT, list[int]]:
        """A variant with no key is left out."""
        groups = defaultdict(list)
        for column, variant in enumerate(self.variants):
            key = key_of(variant)
            if key is not None:
                groups[key].append(column)
        return groups

    def cheapest(self, solver: Solver, costs: Terms, tolerance: Tolerance = EXACT) -> Fielded | None:
        counts = solver.minimise(costs, self.highest, self.rows, tolerance) if self.variants else None
        if counts is None:
            return None
        return {variant: count for variant, count in zip(self.variants, counts, strict=False) if count}

    def fullest(self, solver: Solver, tolerance: Tolerance = EXACT) -> Fielded | None:
        return self.cheapest(solver, self.sum_of(lambda variant: -variant.points), tolerance)

    def _keep_to_its_units(self) -> None:
        """Each copy takes one form, or else is removed."""
        forms = self.columns_by(lambda variant: variant.place)
        for place, unit in enumerate(self.brief.army.units):
            columns = forms.get(place, [])
            least = unit.copies if self.brief.keeps_every_unit else 0
            self.require(Row(count_of(columns), least=least, most=unit.copies))
            if place in self.brief.locked:
                unchanged = [column for column in columns if not self.variants[column].changes]
                self.require(Row(count_of(unchanged), least=unit.copies), Rule.LOCKS)

    def _keep_to_the_limits(self, limits: Limits) -> None:
        if limits.points is not None:
            self.require(Row(self.points(), most=limits.points), Rule.POINTS)
        for category in limits.shares:
            self.require(self._share_row(category, limits), Rule(category))

    def _share_row(self, category: str, limits: Limits) -> Row:
        share = limits.shares[category]
        if limits.points is None:
            # The share is of the points spent, so each variant counts for how far it tips the balance.
            percent_within = {category: 100}
            terms = self.sum_of(
                lambda each: each.points * (percent_within.get(each.design.category, 0) - share.percent)
            )
            bound = 0
        else:
            terms = self.points(lambda variant: variant.design.category == category)
            bound = share.bound(limits.points)
        return Row(terms, least=bound) if share.is_minimum else Row(terms, most=bound)

    def _keep_to_the_books(self) -> None:
        copies = self.brief.copies
        for troop_type, columns in self.columns_by(lambda variant: identity(variant.design)).items():
            origins = (self.variants[column].design.from_list for column in columns)
            limits = [origin.troop_type.limit for origin in origins if origin and origin.troop_type.limit]
            if limits:
                self.require(Row(count_of(columns), most=min(limits)), Rule.BOOK_LIMITS)
            if copies is not None:
                # The cap is no rule of the game, so it takes nothing from an army that is already past it.
                held = self.held[troop_type]
                self.require(Row(count_of(columns), most=max(copies, held)), Rule.COPIES)
                if Rule.COPIES in self.waived:
                    self.require(Row(count_of(columns), most=max(MOST_COPIES, held)))

    def _keep_to_the_pack(self, pack: RulePack) -> None:
        if pack.max_copies is not None:
            for columns in self.columns_by(lambda variant: likeness(variant.stand)).values():
                self.require(Row(count_of(columns), most=pack.max_copies), Rule.ALIKE)
        # With a limit, a form that is too dear has no column. With none, the dearest that is fielded sets the total.
        if pack.max_unit_share is not None and self.brief.army.limit_in_force is None:
            by_price = self.columns_by(lambda variant: variant.points)
            dearest = self.add_column(max(by_price, default=0))
            for price, columns in by_price.items():
                is_fielded = self.add_column(1)
                self.require(Row({**count_of(columns), is_fielded: -MAX_UNITS}, most=0))
                self.require(Row({dearest: 1, is_fielded: -price}, least=0))
            allowed = self.sum_of(lambda variant: variant.points * (pack.max_unit_share or 0))
            self.require(Row({**allowed, dearest: -100}, least=0), Rule.UNIT_SHARE)

    def _keep_to_the_figures(self, stock: Stock) -> None:
        for columns in self.columns_by(lambda variant: troop_type_of(variant.design)).values():
            needed = {column: figures_needed(self.variants[column].design, stock) for column in columns}
            owned = owned_for(self.variants[columns[0]].design, stock).owned
            self.require(Row(needed, most=owned), Rule.FIGURES)


def count_of(columns: Iterable[int]) -> dict[int, float]:
    return dict.fromkeys(columns, 1)


def total_of(fielded: Fielded, counts: Callable[[Variant], bool] = lambda _variant: True) -> int:
    return sum(variant.points * copies for variant, copies in fielded.items() if counts(variant))
