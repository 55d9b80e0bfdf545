from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.legions.cards import unit_card
from rules.engine.legions.catalogue import book, book_rows, freeze
from rules.engine.legions.design import Design
from rules.engine.legions.limits import SHARES
from rules.engine.legions.pricing import carried_bill, stand_bill, stand_price, unit_price
from rules.engine.legions.rulings import RULINGS
from rules.engine.legions.stand import build_stand
from rules.engine.legions.stats import STATS
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, card, cases, codes, priced, read
from tests.strategies import designs


@pytest.mark.parametrize("case", cases("units.json"), ids=lambda case: case["unit"]["name"])
def test_unit_cases(case):
    found = card(**case["unit"])
    assert {**found.answer, "points": found.points, "problems": codes(found.problems)} == case["expected"]


@pytest.mark.parametrize("case", cases("armies.json"), ids=lambda case: case["army"]["name"])
def test_army_cases(case):
    roster = priced(*case["army"]["units"], points_limit=case["army"]["points_limit"])
    categories = {meter.category: meter.points for meter in roster.meters}
    found = {"total": roster.total, "categories": categories, "problems": codes(roster.problems), "legal": roster.legal}
    assert found == case["expected"]


def test_the_books_cost_table():
    def costs(key):
        return [STATS[key].cost(n) for n in range(1, STATS[key].cap + 1)]

    assert costs("move") == costs("leadership") == [1, 2, 5, 8, 13, 18, 25, 32, 41, 50, 61, 72]
    assert costs("attacks") == costs("wounds") == [2, 8, 18, 32, 50, 72]
    assert costs("missile_skill") == [72, 50, 32, 18, 8, 2]
    assert costs("missile_attacks") == [8, 18, 32]


def test_the_formula_gives_19_of_the_20_printed_weapon_prices():
    weapons = [*book().missile_weapons.values(), *book().war_machines.values()]
    printed = [weapon for weapon in weapons if weapon.key != "fiery-breath"]
    assert len(printed) == 20
    assert {w.name: (w.price, w.formula_price) for w in printed if w.price != w.formula_price} == {
        "Heavy Catapult": (288, 378)
    }


@given(designs(), st.booleans())
def test_the_bill_sums_to_the_price(design, lift_caps):
    stand = build_stand(design, book(), lift_caps)
    per_stand = sum(charge.points for charge in stand_bill(stand))
    assert per_stand == stand_price(stand)
    assert per_stand * design.stands + sum(charge.points for charge in carried_bill(stand)) == unit_price(stand)


@given(designs(), st.randoms())
def test_the_order_of_choices_is_irrelevant(design, random):
    lists = {name: getattr(design, name) for name in ("armour", "weapons", "traits", "items", "scrolls")}
    shuffled = design.changed(**{name: random.sample(held, len(held)) for name, held in lists.items()})
    assert unit_card(build_stand(shuffled, book())) == unit_card(build_stand(design, book()))


RENAMED = freeze({s: [{**row, "name": f"x{n}"} for n, row in enumerate(rows)] for s, rows in book_rows().items()})


@given(designs())
def test_renaming_every_entry_changes_no_price_or_problem(design):
    before, after = (unit_card(build_stand(design, catalogue)) for catalogue in (book(), RENAMED))
    assert after.points == before.points
    assert after.stats == before.stats
    assert codes(after.problems + after.advice) == codes(before.problems + before.advice)


def protection_of_an_armoured_giant(**unit):
    return card(race="Giant", armour=["Heavy Armour"], **unit).answer["stats"]["protection"]


def test_a_bonus_stops_at_the_cap():
    assert protection_of_an_armoured_giant() == 12


def test_a_bonus_passes_a_lifted_cap():
    assert protection_of_an_armoured_giant(lift_caps=True) == 13


def test_a_bonus_never_lowers_an_own_value():
    assert protection_of_an_armoured_giant(stats={"protection": 14}) == 14


def test_a_trait_is_paid_once_at_its_dearest_level():
    armoured = {"kind": "character", "items": ["Salamander Armour"]}
    assert card(**armoured, traits=["Regeneration 6+"]).points == card(**armoured).points
    assert card(**armoured, traits=["Regeneration 3+"]).points == card(**armoured).points + 10


def test_traits_included_at_two_steps_are_free():
    rows = {**book_rows(), "traits": [*book_rows()["traits"], {"key": "l", "name": "Lich", "includes": ["undead"]}]}
    design = Design(race="human", traits=["l", "fearless", "unbreakable"])
    assert unit_card(build_stand(design, freeze(rows))).points == 564


@pytest.mark.parametrize(
    ("unit", "line"),
    [
        (WARRIORS, "4 | 5 (3) | - (-) | 5 | 8 | 3 | 8"),
        ({"traits": ["Flying", "Aquatic"], "weapons": ["Bow"]}, "6 (12 F) (6 A) | 4 (3) | 4+ (2) |"),
        ({"weapons": ["Fiery Breath"]}, "6 | 4 (3) | Special |"),
    ],
)
def test_the_printed_line(unit, line):
    assert " | ".join(stat.text for stat in card(**unit).stats).startswith(line)


def test_gear_lists_the_free_hand_weapon_too():
    assert card(**WARRIORS).gear == ("Hand Weapon", "Medium Armour", "Shield", "Steadfast")


def test_the_summary_leaves_out_the_hand_weapon():
    assert card(**WARRIORS).summary == "Medium Armour, Shield, Steadfast"


def test_meters_count_items_and_copies_and_never_round_in_the_armys_favour():
    roster = priced(
        {"race": "Human", "category": "rare", "copies": 2, "items": ["Banner of Valour"]}, points_limit=2001
    )
    assert {meter.category: (meter.rule, meter.status) for meter in roster.meters} == {
        "heroes": ("at most 500", "500 left"),
        "common": ("at least 501", "501 short"),
        "uncommon": ("at most 1,000", "1,000 left"),
        "rare": ("at most 500", "708 over"),
    }
    assert "Rare is 708 points over its 500" in roster.problems[1].message


def test_an_army_from_the_book_alone_is_plainly_legal():
    assert str(priced({**WARRIORS, "copies": 2}).verdict) == "Legal"


def test_house_rules_change_the_verdict():
    assert str(priced({**WARRIORS, "copies": 2}, RUNECALLER).verdict) == "Legal, with house rules"


def test_house_rules_are_listed_by_kind():
    rules = priced(RUNECALLER, lift_caps=True).house_rules

    assert [rule.label for rule in rules] == ["Lifted caps", "Extras", "Suggested item prices"]
    assert rules[2].text == "Potion of Healing, Scroll of Order 2, Staff of Life"


@pytest.mark.parametrize(
    ("unit", "ruling"),
    [
        ({}, "unarmed-missile"),
        ({"weapons": ["Heavy Catapult"]}, "heavy-catapult"),
        ({"weapons": ["Handgun"]}, "move-or-fire-price"),
        ({"weapons": ["Fiery Breath"]}, "breath-weapons"),
        (TUSKERS, "trample-price"),
        (TUSKERS, "mount-table"),
        ({"traits": ["Horde"]}, "horde-price"),
        ({"traits": ["Warrior Mage"]}, "warrior-mage"),
        ({"traits": ["Many Arms"]}, "many-arms"),
        ({"traits": ["Undead", "Fearless"]}, "paid-once"),
        ({"race": "Giant", "armour": ["Heavy Armour"]}, "paid-once"),
        (RUNECALLER, "item-prices"),
        (RUNECALLER, "mage-level"),
    ],
)
def test_the_bill_names_each_ruling_that_sets_a_price(unit, ruling):
    stand = build_stand(read({"race": "Human", **unit}).units[0], book())
    assert ruling in RULINGS
    assert any(ruling in charge.rulings for charge in stand_bill(stand) + carried_bill(stand))


def test_an_entry_counts_as_edited_only_when_its_figures_change():
    lance = book().weapons["lance"]
    assert replace(lance, name="Kontos", summary="Long.") == lance
    assert replace(lance, points=6) != lance


@given(st.integers(0, 3000), st.integers(0, 3000), st.none() | st.integers(0, 3000), st.sampled_from(list(SHARES)))
def test_short_and_over_are_exactly_what_it_takes(points, others, limit, category):
    share = SHARES[category]

    def fits(points):
        allowed = share.percent * (points + others if limit is None else limit)
        return 100 * points >= allowed if share.is_minimum else 100 * points <= allowed

    towards = 1 if share.is_minimum else -1
    mended = points + towards * share.excess(points, points + others, limit)
    assert fits(mended)
    assert not fits(mended - towards)
