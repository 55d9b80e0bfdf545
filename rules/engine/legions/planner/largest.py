"""The largest legal army that a player's figures make."""

from collections.abc import Iterable

from rules.engine.figures import LargestArmy, Stock, owned_for
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.planner.brief import Brief
from rules.engine.legions.planner.model import Model
from rules.engine.legions.planner.outcomes import outcome_of
from rules.engine.legions.planner.solver import Solver, Tolerance
from rules.engine.legions.planner.variants import MOST_MIXES, Variant, ever_dearer, variants_of
from rules.engine.messages import Text, all_of

MOST_MIXED = 3  # upgrades, of which every mix is tried
NEARLY_EXACT = Tolerance(share=0.001)  # to prove that not one point more fits can take the whole time limit


def largest_army(troop_types: Iterable[Design], stock: Stock, army: ArmyDesign, catalogue: Catalogue) -> LargestArmy:
    """No unit changes its mount, since that would take other figures."""
    owned = [unit for unit in troop_types if owned_for(unit, stock).owned]
    brief = Brief(army, catalogue, owned, copies=None, stock=stock)
    solver = Solver()
    fielded = Model(brief, _variants(brief)).fullest(solver, NEARLY_EXACT)
    outcome = outcome_of("", fielded, brief, before=brief.priced([])) if fielded else None
    if fielded is None or outcome is None:
        return LargestArmy([], stopped_early=solver.stopped_early)
    return LargestArmy(outcome.added, [_upgrades_of(variant) for variant in fielded], solver.stopped_early)


def _variants(brief: Brief) -> list[Variant]:
    """In the book's order, which is then the army's."""
    variants = variants_of(brief, MOST_MIXED)
    most_tries = MOST_MIXES // max(1, len(brief.recruits))
    for plain in variants_of(brief, most_changes=0):
        variants += ever_dearer(plain, most_tries)
    names = [unit.name for unit in brief.recruits]
    return sorted(variants, key=lambda variant: names.index(variant.design.name))


def _upgrades_of(variant: Variant) -> Text:
    upgrades = [change.words for change in variant.changes if "stands" not in change.subjects]
    return all_of(upgrades) if upgrades else ""
