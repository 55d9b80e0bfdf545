"""What the planner says when nothing works."""

import pytest

from rules.engine.figures import Owned, troop_type_of
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.planner.brief import Blocked, Brief
from rules.engine.legions.planner.planning import propose
from tests.helpers import TUSKERS, WARRIORS, read
from tests.planning import (
    ELVES,
    STARTERS,
    outcomes,
    recruits,
    roster,
)
from tests.rules.engine.planner.armies import FOUR_WARRIORS, each_starter_book, named, owning


@pytest.mark.parametrize("held", [0, 3], ids=["with proposals", "with none"])
@pytest.mark.parametrize(
    ("figures", "copies", "limit", "blamed"),
    [
        (999, 3, None, {"The cap"}),
        (48, 12, None, {"Your figures"}),
        (48, 3, None, {"The cap", "Your figures"}),
        (999, 12, 3, {"The book"}),
    ],
)
def test_an_army_that_falls_short_is_told_just_the_rules_that_hold_it(held, figures, copies, limit, blamed):
    (unit,) = recruits({**FOUR_WARRIORS, "limit": limit})
    army = ArmyDesign(points_limit=4000, units=[unit] * held)

    try:
        said = propose(Brief(army, book(), [unit], copies, stock=owning([unit], figures)), roster(army)).shortfall
    except Blocked as reason:
        said = reason

    assert {rule for rule in ("The cap", "Your figures", "The book") if rule in str(said)} == blamed


@pytest.mark.parametrize(
    ("held", "troop_type", "limit", "reason"),
    [
        ([], TUSKERS, 6000, "The Common minimum blocks it.*choose a book with more of them"),
        ([], WARRIORS, 20000, "The Common minimum blocks it.*more than 3 units of a type would free it"),
        ([], WARRIORS, 700, "The points limit blocks it.*A higher limit would free it"),
        ([WARRIORS], WARRIORS, None, "no points limit"),
        ([WARRIORS], WARRIORS, 801, "This army is finished"),
        ([WARRIORS], WARRIORS, 900, "can add little in the 100 points left"),
    ],
)
def test_it_says_what_blocks_it_and_what_would_free_it(held, troop_type, limit, reason):
    with pytest.raises(Blocked, match=reason):
        outcomes(read(*held, points_limit=limit), recruits(troop_type))


@each_starter_book
def test_an_empty_army_with_a_tiny_limit_is_told_to_raise_it(key):
    with pytest.raises(Blocked, match="A higher limit would free it"):
        outcomes(ArmyDesign(points_limit=300), STARTERS[key])


def test_a_higher_limit_is_not_said_to_need_other_changes_with_it():
    with pytest.raises(Blocked) as blocked:
        outcomes(ArmyDesign(points_limit=400), STARTERS["elven-courts"])

    assert "together" not in str(blocked.value)


def test_it_says_when_locks_block_it():
    with pytest.raises(Blocked, match=r"The points limit blocks it.*Unlocking units would free it"):
        outcomes(read({**WARRIORS, "copies": 2}, points_limit=1000), locked=frozenset({0}))


def test_it_names_the_locked_units_that_lack_figures():
    army = ArmyDesign(units=named(ELVES, "Court Spears", "Moonlance Knights"))
    stock = {**owning(ELVES, 99), troop_type_of(army.units[1]): Owned(5, painted=0, per_stand=2)}

    with pytest.raises(Blocked, match=r"it\. Locked, and 3 figures short: Moonlance Knights \(you own 5 of 8\)\. Unl"):
        outcomes(army, ELVES, locked=frozenset({0, 1}), stock=stock)


def test_it_says_when_the_figures_block_it():
    with pytest.raises(Blocked, match=r"The Common minimum blocks it.*More figures would free it"):
        outcomes(ArmyDesign(), ELVES, stock=owning(ELVES[:4], 16))
