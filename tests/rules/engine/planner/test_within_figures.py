"""Proposals, and the largest army, within the figures that a player owns."""

from dataclasses import replace

import pytest

from rules.engine.figures import needs_of
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.planner import variants
from rules.engine.legions.planner.brief import Brief
from rules.engine.legions.planner.largest import largest_army
from tests.helpers import TUSKERS, WARRIORS, read
from tests.planning import (
    ELVES,
    outcomes,
    recruits,
    roster,
    words,
)
from tests.rules.engine.planner.armies import FOUR_WARRIORS, named, owning


def test_proposals_keep_within_the_figures():
    stock = owning(ELVES, 16)

    found = outcomes(ArmyDesign(), ELVES, stock=stock)

    assert {need.to_buy for outcome in found for need in needs_of(outcome.units, stock)} == {0}


def test_a_legal_army_is_cut_to_the_figures():
    (unit,) = recruits(WARRIORS)
    army = ArmyDesign(points_limit=1200, units=[unit.changed(stands=6)])

    assert words(outcomes(army, [unit], stock=owning([unit], 16))[0]) == ["4 stands, not 6"]


@pytest.mark.parametrize("mount", [None, "horse"], ids=["added", "dropped"])
def test_a_mount_is_changed_only_if_the_figures_do_not_matter(mount):
    (unit,) = named(ELVES, "Star Reader")
    brief = Brief(ArmyDesign(units=[unit.changed(mount=mount)]), book())

    def mounts(brief):
        return {variant.design.mount for variant in variants.variants_of(brief, most_changes=3)}

    assert mounts(brief) == {None, "horse"}
    assert mounts(replace(brief, stock=owning([unit], 99))) == {mount}


def test_an_army_that_cannot_reach_its_limit_is_not_padded_with_magic_items():
    hero = {"name": "Seer", "race": "Elf", "category": "heroes", "kind": "character"}
    magic = {"mage": {"level": 1, "mana": 4, "realms": ["Air"]}, "upgrades": {"items": ["Staff of Magus"]}}

    found = outcomes(ArmyDesign(), recruits(FOUR_WARRIORS, {**hero, **magic}))

    assert {outcome.after.house_rules for outcome in found} == {()}


def largest(units, figures):
    empty = ArmyDesign(points_limit=None)
    return roster(empty.changed(units=largest_army(units, owning(units, figures), empty, book()).units))


def test_the_largest_army_takes_more_upgrades_than_are_mixed():
    stats = {"combat_skill": 1, "attacks": 1, "might": 1, "leadership": 1}
    units = recruits(
        {"name": "Miners", "race": "Dwarf", "upgrades": {"stats": stats, "traits": ["Stubborn"], "mounts": ["Boar"]}}
    )
    line = book().races["dwarf"].line
    with_them_all = {"race": "Dwarf", "stats": {key: line[key] + 1 for key in stats}, "traits": ["Stubborn"]}

    assert largest(units, 16).total == roster(read(with_them_all)).total


def test_the_largest_army_is_in_its_books_order():
    names = [card.name for card in largest(ELVES, 24).cards]

    assert names == sorted(names, key=[unit.name for unit in ELVES].index)


def test_the_largest_army_forgoes_an_upgrade_that_would_break_a_share():
    guard = {**FOUR_WARRIORS, "name": "Guard", "category": "rare", "limit": 1, "upgrades": {"traits": ["Stubborn"]}}

    assert largest(recruits(FOUR_WARRIORS, guard), 3 * 16).total == 4 * 800


def test_the_largest_army_fields_only_as_much_rare_as_its_common_allows():
    units = recruits(FOUR_WARRIORS, {**FOUR_WARRIORS, "name": "Guard", "category": "rare"})

    assert largest(units, 3 * 16).total == 4 * 800


def test_figures_with_no_common_make_no_army():
    units = recruits(TUSKERS)

    assert largest(units, 99).cards == ()
