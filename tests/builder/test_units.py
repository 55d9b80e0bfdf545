"""Adding, duplicating, moving and removing units."""

import pytest

from armybuilder.models import EntryUse
from tests.commands import add_unit, page_of, refusal, send, type_in
from tests.helpers import RUNECALLER, WARRIORS, give_army, roster_of


def names(army):
    return [card.name for card in roster_of(army).cards]


def test_adding_a_unit_opens_it_priced(owner):
    page = add_unit(owner, give_army(owner), "common")

    assert page.context["card"].points == 564


def test_a_new_unit_suits_its_category_and_takes_the_last_race(owner, army):
    add_unit(owner, army, "heroes")

    document = army.units.last().document
    assert document["category"] == "heroes"
    assert document["kind"] == "character"
    assert document["race"] == "dwarf"


def test_a_full_army_refuses_another_unit(owner):
    army = give_army(owner, *[{"race": "Elf"}] * 500)

    page = add_unit(owner, army, "rare")

    assert "at most 500 units" in refusal(page)
    assert army.units.count() == 500


def test_a_duplicate_is_whole(owner):
    army = give_army(owner, RUNECALLER)

    send(owner, "builder:duplicate-unit", army.units.get())

    original, copy = army.units.all()
    assert copy.document == original.document


def test_a_duplicate_follows_its_original_and_changes_apart_from_it(owner):
    army = give_army(owner, RUNECALLER, WARRIORS)
    send(owner, "builder:duplicate-unit", army.units.first())

    type_in(owner, army.units.latest("pk"), name="Apprentice")

    assert names(army) == ["Runecaller", "Apprentice", "Dwarf Warriors"]


@pytest.mark.parametrize("taps", [1, 2])
def test_a_unit_moves_up_within_its_category_and_stops_at_the_top(owner, taps):
    army = give_army(owner, {**WARRIORS, "name": "A"}, RUNECALLER, {**WARRIORS, "name": "B"})
    last = army.units.last()

    for _ in range(taps):
        send(owner, "builder:move-unit", last, direction="up")

    assert names(army) == ["B", "Runecaller", "A"]


def test_a_removed_unit_leaves_the_roster(owner, army, unit):
    send(owner, "builder:remove-unit", unit)

    assert names(army) == ["Dwarf Warriors"]


def test_a_removed_unit_uses_no_entries(owner, army, unit):
    send(owner, "builder:remove-unit", unit)

    assert not EntryUse.objects.filter(key="boar", unit__army=army).exists()


def test_a_new_unit_does_not_open_for_a_player_who_has_gone_elsewhere(owner, army, unit):
    reply = add_unit(owner, army, page=page_of(unit))

    assert reply["Muster-Page"] == page_of(unit)


def test_removing_the_open_unit_opens_its_army(owner, army, unit):
    assert send(owner, "builder:remove-unit", unit)["Muster-Page"] == page_of(army)


def test_a_removed_units_address_opens_its_army_with_undo_at_hand(owner, army, unit):
    send(owner, "builder:remove-unit", unit)

    page = owner.get(page_of(unit), follow=True)

    assert page["Muster-Page"] == page_of(army)
    assert "Undo: removing Dwarf Tuskers" in page.text


def test_an_edit_to_a_unit_that_somebody_has_removed_is_refused(owner, friend, unit):
    send(friend, "builder:remove-unit", unit)

    assert refusal(type_in(owner, unit, copies=2)) == "That unit has been removed."
