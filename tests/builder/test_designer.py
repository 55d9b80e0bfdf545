"""What the designer's options show, and what choosing each does to a unit."""

import pytest

from armybuilder.exchange.spreadsheet.writer import spreadsheet_of
from armybuilder.games.controls import Note
from rules.models import Mount, Race
from tests.commands import choose, page_of, refusal, set_field, take_off, type_in
from tests.helpers import RUNECALLER, TUSKERS, give_army, roster_of, url


def controls_of(client, unit):
    """By their ids."""
    sections = client.get(page_of(unit)).context["sections"]
    controls = [control for section in sections for control in section.controls]
    return {control.id: control for control in controls if hasattr(control, "id")}


def unit_like(client, design, **changes):
    return give_army(client, {**design, **changes}).units.get()


# What it shows


@pytest.mark.parametrize(
    ("option", "price"),
    [("mount", "−67"), ("mount-wolf", "+12"), ("mount-great-lizard", "free"), ("armour-barding-heavy-barding", "+40")],
)
def test_an_option_shows_what_it_would_add_to_this_stand(owner, unit, option, price):
    assert str(controls_of(owner, unit)[option].price) == price


def test_an_option_that_would_break_a_rule_says_which(owner, unit):
    assert str(controls_of(owner, unit)["weapons-great-weapon"].note.text) == "Needs more than two hands."


def test_an_option_that_breaks_no_rule_has_no_warning(owner, unit):
    assert not controls_of(owner, unit)["weapons-spear"].note.text


def test_the_choices_behind_a_problem_are_marked(owner):
    controls = controls_of(owner, unit_like(owner, TUSKERS, weapons=["Lance", "Great Weapon"]))

    marked = [control.label for control in controls.values() if getattr(control, "note", Note()).tone == "problem"]

    assert marked == ["Great Weapon", "Shield"]


def test_an_innate_trait_shows_as_held(owner, unit):
    dwarf = Race.objects.get(key="dwarf")
    dwarf.traits = ["stubborn"]
    dwarf.save()

    stubborn = controls_of(owner, unit)["traits-stubborn"]

    assert stubborn.chosen
    assert stubborn.is_locked


def test_a_stat_past_its_cap_is_marked_where_it_stands(owner):
    unit = unit_like(owner, TUSKERS, stats={"attacks": 7})

    assert str(controls_of(owner, unit)["stats-attacks"].note.text) == "Past its cap of 6."


def test_a_retired_entry_is_marked_for_a_unit_that_has_it_and_offered_to_no_other(owner, army, unit):
    boar = Mount.objects.get(key="boar")
    boar.retired = True
    boar.save()

    assert controls_of(owner, unit)["mount-boar"].is_retired
    assert "mount-boar" not in controls_of(owner, army.units.first())


# What choosing does


def test_a_character_is_one_stand_among_the_heroes(owner, unit):
    choose(owner, unit, "kind", "character")

    assert unit.document["category"] == "heroes"
    assert unit.document["stands"] == 1


def test_a_character_made_troops_again_goes_back_to_its_category(owner, unit):
    before = unit.document

    choose(owner, unit, "kind", "character", "4")

    assert unit.document == before


def test_an_option_stays_and_is_flagged_when_what_it_needs_goes(owner, unit):
    choose(owner, unit, "armour.barding", "heavy-barding")

    reply = choose(owner, unit, "mount", "")

    assert "heavy-barding" in unit.document["armour"]
    assert "is armour for a mount" in reply.text


def test_a_mage_switched_off_and_on_has_its_realms_and_mana_again(owner):
    unit = unit_like(owner, RUNECALLER)

    choose(owner, unit, "mage.level", "", "3")

    assert unit.document["mage"] == {"level": 3, "mana": 12, "realms": ["earth", "fire"]}


def test_only_a_potion_can_be_had_twice(owner, unit):
    choose(owner, unit, "items", "caliburn", "caliburn")
    set_field(owner, unit, "potions", key="potion-of-might", text=2)

    assert unit.document["items"] == ["caliburn", "potion-of-might", "potion-of-might"]
    assert refusal(set_field(owner, unit, "potions", key="caliburn", text=2))


def test_magic_adds_to_the_price(owner, army, unit):
    choose(owner, unit, "kind", "character")
    choose(owner, unit, "mage.level", "2")
    set_field(owner, unit, "mage.mana", text=12)
    set_field(owner, unit, "scrolls", key="order:2", text=1)

    assert roster_of(army).cards[1].points == 331 + 120 + 20


# Light Troops and Hatred


def test_halving_thins_the_books_example(owner):
    unit = unit_like(owner, {"race": "Human", "stats": {"might": 5}})
    human = Race.objects.get(key="human")
    human.attacks, human.missile_attacks, human.wounds = 4, 2, 4
    human.save()

    choose(owner, unit, "halved")

    assert unit.document["stats"] == {"might": 5, "attacks": 2, "missile_attacks": 1, "wounds": 2}


@pytest.mark.parametrize("unticked", [("halved", ""), ("traits", "light-troops")], ids=str)
def test_halving_can_be_taken_off_and_goes_with_light_troops(owner, unticked):
    unit = unit_like(owner, {"race": "Human", "stats": {"might": 5, "attacks": 4}})
    choose(owner, unit, "traits", "light-troops")
    choose(owner, unit, "halved")
    assert unit.document["stats"]["attacks"] == 2

    take_off(owner, unit, *unticked)

    assert unit.document["stats"] == {"might": 5, "attacks": 4}


@pytest.fixture
def hating(owner, unit):
    choose(owner, unit, "traits", "hatred")
    type_in(owner, unit, hates="Orcs, Goblins")


def test_the_roster_says_whom_they_hate(army, hating):
    assert "Hatred (Orcs, Goblins)" in roster_of(army).cards[1].gear


def test_without_hatred_the_roster_names_nobody(owner, army, unit, hating):
    take_off(owner, unit, "traits", "hatred")

    assert "Goblins" not in " ".join(roster_of(army).cards[1].gear)


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_whom_they_hate_survives_export_and_import(owner, army, hating, kind):
    text = owner.get(url("exchange:export", army), {"format": kind, "download": ""}).text

    assert "Hatred (Orcs, Goblins)" in owner.post("/import/", {"text": text}).text


def test_a_spreadsheet_can_say_whom_as_a_roster_prints_it(owner):
    text = "Name,Race,Traits\nGrudgers,Dwarf,Hatred (Goblins)"

    (card,) = owner.post("/import/", {"text": text}).context["roster"].cards

    assert str(card.gear[-1]) == "Hatred (Goblins)"


def test_a_spreadsheet_in_which_nobody_hates_has_no_column_for_it(army):
    assert "Hates" not in spreadsheet_of(army)
