import re

import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.builder.changes import FormChange, apply_fields
from armybuilder.games.fields import FormValues
from armybuilder.games.legions.designer.fields import unit_fields
from armybuilder.games.legions.designer.page import designer_regions
from armybuilder.games.registry import LEGIONS
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.legality import unit_problems
from rules.engine.legions.pricing import stand_price, unit_price
from rules.engine.legions.stand import build_stand
from tests.helpers import AWKWARD, TUSKERS, codes, faults, read, roster_of, save, url
from tests.strategies import designs


def views(design, lift_caps=False):
    army = ArmyDesign(units=[design], lift_caps=lift_caps)
    return {region.name: region.view for region in designer_regions(army, 0, LEGIONS.price(army, book()), book())}


def chips_of(shown):
    rows = [view.chips for view in shown.values() if hasattr(view, "chips")]
    return [chip for row in [*rows, shown["mage"].levels] for chip in row]


def posting(design, field, **values):
    posted = QueryDict(mutable=True)
    for name, value in {"fields": [field], **values}.items():
        posted.setlist(name, [str(part) for part in value])
    edits, refused = apply_fields(design, FormChange([field], FormValues(dict(posted.lists()))), unit_fields(book()))
    assert not refused
    return Design.model_validate(edits[-1].document) if edits else design


def click(design, chips, chip):
    """What the browser posts when this chip is clicked."""
    ticked = [other for other in chips if other.name == chip.name and other.checked and other.type == "checkbox"]
    values = [other.value for other in ticked if other != chip and not (chip.family and other.family == chip.family)]
    values += [] if chip.checked else [chip.value]
    if chip.name == "mage_level":
        mage = {"mana": [design.mage.mana], "realms": design.mage.realms} if design.mage else {}
        return posting(design, "mage", mage_level=values, **mage)
    return posting(design, chip.name, **{chip.name: values})


def number_in(tag):
    return 0 if tag in ("free", "same") else int(tag.replace("−", "-").replace(",", ""))


@given(designs(), st.booleans())
@settings(max_examples=30)
def test_an_options_shown_price_is_the_change_when_it_is_chosen(design, lift_caps):
    shown, before = views(design, lift_caps), build_stand(design, book(), lift_caps)

    def change(changed, price=stand_price):
        return price(build_stand(changed, book(), lift_caps)) - price(before)

    chips = chips_of(shown)
    for chip in (chip for chip in chips if not chip.checked):
        after = click(design, chips, chip)
        assert change(after, unit_price if chip.name == "items" else stand_price) == number_in(chip.price)
        new = {*codes(unit_problems(build_stand(after, book(), lift_caps)))} - {*codes(unit_problems(before))}
        assert chip.warning or not new - {"mage-realms"}
    for race in (race for race in shown["troops"].races if not race.selected):
        assert change(posting(design, "race", race=[race.key])) == number_in(race.label.split("(")[1][:-1])
    for box in shown["stats"]:
        for step in (step for step in box.buttons if step.price):
            assert change(posting(design, box.key, **{box.key: [before.base[box.key] + step.by]})) == number_in(
                step.price
            )


@given(designs(), st.data())
def test_ticking_and_unticking_restores_the_unit(design, data):
    chips = chips_of(views(design))
    chip = data.draw(st.sampled_from([c for c in chips if c.type == "checkbox" and not c.checked and not c.family]))
    ticked = click(design, chips, chip)
    chips = chips_of(views(ticked))
    again = [other for other in chips if (other.name, other.value, other.checked) == (chip.name, chip.value, True)]
    assert click(ticked, chips, again[-1]) == design


def test_the_tuskers_options_are_priced_and_dashed():
    chips = {chip.label: chip for chip in chips_of(views(read(TUSKERS).units[0]))}
    assert [chips[name].price for name in ("On foot", "Wolf", "Great Lizard", "Heavy Barding")] == [
        *("−67", "+12", "free", "+40")
    ]
    assert "more than two hands" in str(chips["Great Weapon"].warning)
    assert not chips["Spear"].warning


def test_the_choices_behind_a_problem_are_marked():
    chips = chips_of(views(read({**TUSKERS, "weapons": ["Lance", "Great Weapon"]}).units[0]))
    assert [chip.label for chip in chips if chip.checked and chip.warning] == ["Shield", "Great Weapon"]


def test_a_character_moves_to_heroes_and_back(owner, unit):
    before = unit.document
    save(owner, unit, size="character")
    assert (unit.document["category"], unit.document["stands"]) == ("heroes", 1)
    save(owner, unit, ["size"], size="4", troop_category="uncommon")
    assert unit.document == before


def test_an_option_stays_and_is_flagged_when_what_it_needs_goes(owner, unit):
    save(owner, unit, barding="heavy-barding")
    assert "is armour for a mount" in save(owner, unit, mount="").text
    assert "heavy-barding" in unit.document["armour"]


def test_a_save_sets_only_the_fields_that_it_names(owner, unit):
    save(owner, unit, ["name"], name=AWKWARD, race="elf", notes="ignored")
    assert (unit.document["name"], unit.document["race"], unit.document["notes"]) == (AWKWARD, "dwarf", "")


def test_magic_and_extras(owner, army, unit):
    save(owner, unit, ["size", "mage"], size="character", mage_level=2, mana=12, realms=["earth", "fire"])
    save(owner, unit, scrolls=["order:2", ""], items=["potion-of-might"] * 2 + ["caliburn"] * 2)
    save(owner, unit, ["extras"], extra_name=["Oath", ""], extra_points=["1,000", ""], extra_text=["Holds.", ""])
    assert roster_of(army).cards[1].points == 331 + 120 + 1000 + 20 + 30 + 40


@pytest.mark.parametrize(
    ("field", "values", "message"),
    [
        ("copies", {"copies": "two"}, 'The copies must be a whole number, not "two".'),
        ("copies", {"copies": ""}, "The copies must be a whole number."),
        ("copies", {"copies": "1,5"}, 'The copies must be a whole number, not "1,5".'),
        ("might", {"might": "-1"}, "The Might must be at least 0, not -1."),
        ("name", {"name": "x" * 121}, "The name can have at most 120 characters."),
        ("mage", {"mage_level": "1", "mana": "1000"}, "Mana must be at most 999, not 1,000."),
        (
            "extras",
            {"extra_name": "", "extra_points": "5", "extra_text": ""},
            "The extras, row 1: its name is missing.",
        ),
        ("race", {"race": "gone"}, 'The race cannot be "gone", which is not in the catalogue. Reload the page.'),
    ],
)
def test_a_bad_field_is_refused_by_name_and_the_others_are_saved(owner, unit, field, values, message):
    before = unit.document
    response = save(owner, unit, [field, "notes"], notes="kept", **values)
    assert (response.status_code, faults(response)) == (422, {field: message})
    assert unit.document == {**before, "notes": "kept"}


def test_a_write_is_safe_to_repeat_and_a_late_one_is_dropped(owner, unit):
    for turn, copies in ((2, 5), (2, 5), (1, 3)):
        assert save(owner, unit, turn=turn, version=1, copies=copies).status_code == 200
    assert (unit.document["copies"], unit.version) == (5, 2)


def test_a_reply_holds_only_the_regions_that_changed(owner, unit):
    page = owner.get(url("builder:unit", unit)).text
    held = " ".join(":".join(found) for found in re.findall(r'id="(r-\w+)" data-digest="(\w+)"', page))
    reply = save(owner, unit, held=held, copies=2).text
    assert re.findall(r'id="r-(\w+)"', reply) == ["headline", "seen", "history", "uncommon", "dock", "bill"]
