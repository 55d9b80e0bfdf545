"""Adding, duplicating, moving and removing units."""

import pytest

from armybuilder.models import EntryUse
from tests.helpers import RUNECALLER, WARRIORS, give_army, roster_of, save, url


def names(army):
    return [card.name for card in roster_of(army).cards]


def test_adding_a_unit_opens_it_priced(owner):
    page = owner.post(url("builder:add-unit", give_army(owner)), {"category": "common"}, follow=True)

    assert '<span id="unit-points">564</span>' in page.text


def test_a_new_unit_suits_its_category_and_takes_the_last_race(owner, army):
    owner.post(url("builder:add-unit", army), {"category": "heroes"})

    document = army.units.last().document
    assert document["category"] == "heroes"
    assert document["kind"] == "character"
    assert document["race"] == "dwarf"


def test_a_full_army_refuses_another_unit(owner):
    army = give_army(owner, *[{"race": "Elf"}] * 500)

    page = owner.post(url("builder:add-unit", army), {"category": "rare"}, follow=True)

    assert "at most 500 units" in page.text
    assert army.units.count() == 500


def test_a_duplicate_is_whole(owner):
    army = give_army(owner, RUNECALLER)

    owner.post(url("builder:duplicate-unit", army.units.get()))

    original, copy = army.units.all()
    assert copy.document == original.document


def test_a_duplicate_follows_its_original_and_changes_apart_from_it(owner):
    army = give_army(owner, RUNECALLER, WARRIORS)
    owner.post(url("builder:duplicate-unit", army.units.first()))

    save(owner, army.units.latest("pk"), name="Apprentice")

    assert names(army) == ["Runecaller", "Apprentice", "Dwarf Warriors"]


@pytest.mark.parametrize("taps", [1, 2])
def test_a_unit_moves_up_within_its_category_and_stops_at_the_top(owner, taps):
    army = give_army(owner, {**WARRIORS, "name": "A"}, RUNECALLER, {**WARRIORS, "name": "B"})
    last = army.units.last()

    for _ in range(taps):
        owner.post(url("builder:move-unit", last), {"direction": "up"})

    assert names(army) == ["B", "Runecaller", "A"]


def test_a_removed_unit_leaves_the_roster(owner, army, unit):
    owner.post(url("builder:remove-unit", unit))

    assert names(army) == ["Dwarf Warriors"]


def test_a_removed_unit_uses_no_entries(owner, army, unit):
    owner.post(url("builder:remove-unit", unit))

    assert not EntryUse.objects.filter(key="boar", unit__army=army).exists()
