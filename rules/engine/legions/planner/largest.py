"""The largest legal army that a player's figures make."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.figures import Stock, owned_for
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.planner.brief import Brief
from rules.engine.legions.planner.model import Model
from rules.engine.legions.planner.outcomes import outcome_of
from rules.engine.legions.planner.solver import Solver
from rules.engine.legions.planner.variants import variants_of


class LargestArmy(NamedTuple):
    units: list[Design]  # none if the figures make no legal army
    points: int
    stopped_early: bool  # so there may be a larger one


def largest_army(
    troop_types: Iterable[Design], stock: Stock, catalogue: Catalogue, lift_caps: bool = False
) -> LargestArmy:
    """`troop_types` has a new unit of each, enlisted from its book, and `catalogue` has that book's inventions.

    The army is legal with its own total for a limit. It has no upgrades, since the figures may not show them.
    """
    owned = [unit for unit in troop_types if owned_for(unit, stock).owned]
    brief = Brief(ArmyDesign(points_limit=None, lift_caps=lift_caps), catalogue, owned, copies=None, stock=stock)
    solver = Solver()
    fielded = Model(brief, variants_of(brief, most_changes=0)).fullest(solver)
    outcome = outcome_of("", fielded, brief, before=brief.priced([])) if fielded else None
    if outcome is None:
        return LargestArmy([], 0, solver.stopped_early)
    return LargestArmy(outcome.units, outcome.after.total, solver.stopped_early)
