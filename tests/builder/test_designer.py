"""What the designer's options show, and what choosing each does to a unit."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.builder.changes import FormChange, apply_fields
from armybuilder.games.fields import FormValues
from armybuilder.games.legions.designer.fields import unit_fields
from armybuilder.games.legions.designer.page import designer_regions
from armybuilder.games.legions.game import LEGIONS
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.legality import unit_problems
from rules.engine.legions.pricing import stand_price, unit_price
from rules.engine.legions.stand import build_stand
from tests.helpers import TUSKERS, codes, read, roster_of, save
from tests.strategies import designs


def region_views(design, lift_caps=False):
    army = ArmyDesign(units=[design], lift_caps=lift_caps)
    regions = designer_regions(army, 0, LEGIONS.price(army, book()), book())
    return {region.name: region.view for region in regions}


def chips_of(design, lift_caps=False):
    views = region_views(design, lift_caps)
    in_rows = [chip for view in views.values() for chip in getattr(view, "chips", ())]
    return [*in_rows, *views["mage"].levels]


def tuskers_chip(label):
    return next(chip for chip in chips_of(read(TUSKERS).units[0]) if chip.label == label)


def after_saving(design, field, **controls):
    """The design once a save has set this field from these controls' values."""
    values = FormValues({name: [str(value) for value in held] for name, held in controls.items()})
    edits, faults = apply_fields(design, FormChange([field], values), unit_fields(book()))
    assert not faults
    return Design.model_validate(edits[-1].document) if edits else design


def after_clicking(design, chips, clicked):
    """The design once the browser has posted a click on this chip."""
    values = []
    for chip in chips:
        is_ticked = chip.name == clicked.name and chip.type == "checkbox" and chip.checked
        is_unticked_by_the_click = chip == clicked or (clicked.family and chip.family == clicked.family)
        if is_ticked and not is_unticked_by_the_click:
            values.append(chip.value)
    if not clicked.checked:
        values.append(clicked.value)

    if clicked.name != "mage_level":
        return after_saving(design, clicked.name, **{clicked.name: values})
    if not design.mage:
        return after_saving(design, "mage", mage_level=values)
    return after_saving(design, "mage", mage_level=values, mana=[design.mage.mana], realms=design.mage.realms)


def price_change(before, after, lift_caps, price=stand_price):
    return price(build_stand(after, book(), lift_caps)) - price(build_stand(before, book(), lift_caps))


def problem_codes(design, lift_caps):
    return set(codes(unit_problems(build_stand(design, book(), lift_caps))))


def points_in(tag):
    if tag in ("free", "same"):
        return 0
    return int(tag.replace("−", "-").replace(",", ""))


@given(designs(), st.booleans())
@settings(max_examples=30)
def test_a_chips_price_is_the_change_when_it_is_chosen(design, lift_caps):
    chips = chips_of(design, lift_caps)
    for chip in chips:
        if not chip.checked:
            chosen = after_clicking(design, chips, chip)
            price = unit_price if chip.name == "items" else stand_price
            assert price_change(design, chosen, lift_caps, price) == points_in(chip.price)


@given(designs(), st.booleans())
@settings(max_examples=30)
def test_a_chip_with_no_warning_makes_no_new_problem(design, lift_caps):
    chips = chips_of(design, lift_caps)
    allowed = problem_codes(design, lift_caps) | {"mage-realms"}  # a new mage's realms are the next choice
    for chip in chips:
        if not chip.checked and not chip.warning:
            assert problem_codes(after_clicking(design, chips, chip), lift_caps) <= allowed


@given(designs(), st.booleans())
@settings(max_examples=30)
def test_a_races_price_is_the_change_when_it_is_chosen(design, lift_caps):
    for race in region_views(design, lift_caps)["troops"].races:
        if not race.selected:
            chosen = after_saving(design, "race", race=[race.key])
            tag = race.label.removesuffix(")").rpartition("(")[2]
            assert price_change(design, chosen, lift_caps) == points_in(tag)


@given(designs(), st.booleans())
@settings(max_examples=30)
def test_a_stat_buttons_price_is_the_change_when_it_is_pressed(design, lift_caps):
    stats = build_stand(design, book(), lift_caps).base
    for box in region_views(design, lift_caps)["stats"]:
        for button in box.buttons:
            if button.price:
                pressed = after_saving(design, box.key, **{box.key: [stats[box.key] + button.by]})
                assert price_change(design, pressed, lift_caps) == points_in(button.price)


@given(designs(), st.data())
def test_ticking_and_unticking_restores_the_unit(design, data):
    chips = chips_of(design)
    unticked = [chip for chip in chips if chip.type == "checkbox" and not chip.checked and not chip.family]
    clicked = data.draw(st.sampled_from(unticked))

    ticked = after_clicking(design, chips, clicked)
    chips = chips_of(ticked)
    same = [chip for chip in chips if chip.checked and chip.name == clicked.name and chip.value == clicked.value]

    assert after_clicking(ticked, chips, same[-1]) == design


@pytest.mark.parametrize(
    ("label", "price"), [("On foot", "−67"), ("Wolf", "+12"), ("Great Lizard", "free"), ("Heavy Barding", "+40")]
)
def test_an_option_shows_what_it_would_add_to_this_stand(label, price):
    assert tuskers_chip(label).price == price


def test_an_option_that_would_break_a_rule_says_which():
    assert "more than two hands" in str(tuskers_chip("Great Weapon").warning)


def test_an_option_that_breaks_no_rule_has_no_warning():
    assert not tuskers_chip("Spear").warning


def test_an_option_is_described_by_its_tip_and_then_its_warning():
    chip = tuskers_chip("Great Weapon")

    assert str(chip.description) == f"{chip.tip} ⚠ {chip.warning}"


def test_the_choices_behind_a_problem_are_marked():
    design = read({**TUSKERS, "weapons": ["Lance", "Great Weapon"]}).units[0]

    marked = [chip.label for chip in chips_of(design) if chip.checked and chip.warning]

    assert marked == ["Shield", "Great Weapon"]


def test_a_character_moves_to_heroes(owner, unit):
    save(owner, unit, size="character")

    assert unit.document["category"] == "heroes"


def test_a_character_is_one_stand(owner, unit):
    save(owner, unit, size="character")

    assert unit.document["stands"] == 1


def test_a_character_made_troops_again_goes_back_to_its_category(owner, unit):
    before = unit.document
    save(owner, unit, size="character")

    save(owner, unit, ["size"], size="4", troop_category="uncommon")

    assert unit.document == before


def test_an_option_stays_when_what_it_needs_goes(owner, unit):
    save(owner, unit, barding="heavy-barding")

    save(owner, unit, mount="")

    assert "heavy-barding" in unit.document["armour"]


def test_an_option_is_flagged_when_what_it_needs_goes(owner, unit):
    save(owner, unit, barding="heavy-barding")

    reply = save(owner, unit, mount="")

    assert "is armour for a mount" in reply.text


def test_a_mages_level_mana_and_realms_are_one_field(owner, unit):
    save(owner, unit, ["mage"], mage_level=2, mana=12, realms=["earth", "fire"])

    assert unit.document["mage"] == {"level": 2, "mana": 12, "realms": ["earth", "fire"]}


def test_a_scroll_with_no_spell_chosen_is_left_out(owner, unit):
    save(owner, unit, scrolls=["order:2", ""])

    assert unit.document["scrolls"] == [{"realm": "order", "level": 2}]


def test_only_a_potion_can_be_had_twice(owner, unit):
    save(owner, unit, items=["potion-of-might", "potion-of-might", "caliburn", "caliburn"])

    assert unit.document["items"] == ["potion-of-might", "potion-of-might", "caliburn"]


def test_an_empty_line_of_extras_is_left_out(owner, unit):
    save(owner, unit, ["extras"], extra_name=["Oath", ""], extra_points=["1,000", ""], extra_text=["Holds.", ""])

    assert unit.document["extras"] == [{"name": "Oath", "points": 1000, "text": "Holds."}]


def test_magic_and_extras_add_to_the_price(owner, army, unit):
    save(owner, unit, ["size", "mage"], size="character", mage_level=2, mana=12, realms=["earth", "fire"])
    save(owner, unit, scrolls=["order:2"], items=["potion-of-might", "potion-of-might", "caliburn"])
    save(owner, unit, ["extras"], extra_name="Oath", extra_points="1,000", extra_text="Holds.")

    assert roster_of(army).cards[1].points == 331 + 120 + 1000 + 20 + 30 + 40
