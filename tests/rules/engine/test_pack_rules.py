import pytest

from armybuilder.games.legions.game import LEGIONS
from rules.engine.books import Provenance
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.packs import RulePack, under_pack
from tests.helpers import (
    HOMEBREW,
    NEWT_RIDERS,
    RUNECALLER,
    TUSKERS,
    WARRIOR_TYPE,
    WARRIORS,
    cases,
    codes,
    in_words,
    priced,
    read,
    units_of,
)

PAST_A_CAP = {"race": "Human", "stats": {"might": 13}}
HOLDS = Provenance(list="Holds", book="holds", edition=1, checked=True)
ONLY_HOLDS = RulePack(books=[{"key": "holds", "name": "Holds"}])


def unit_codes(unit, pack, **fields):
    return codes(priced(unit, rule_pack=pack, **fields).cards[0].problems)


def messages(remarks):
    return " ".join(remark.message for remark in remarks)


@pytest.mark.parametrize("case", cases("rule-packs.json"))
def test_the_examples_have_their_answers(case):
    fields = dict(case["army"])
    roster = priced(*fields.pop("units"), **fields)

    units = [{"points": card.points, "problems": codes(card.problems)} for card in roster.cards]
    assert {"total": roster.total, "problems": codes(roster.problems), "units": units} == case["expected"]


def test_an_army_with_no_pack_stores_nothing_of_one():
    assert "rule_pack" not in ArmyDesign().model_dump()


@pytest.mark.parametrize(("pack", "limit"), [({"points_limit": 4000}, 4000), ({"points_limit": 0}, 0), ({}, 1500)])
def test_a_packs_limit_replaces_the_armys(pack, limit):
    assert priced(points_limit=1500, rule_pack=pack).limit == limit


def test_the_way_out_is_not_to_raise_a_limit_that_the_pack_sets():
    assert "raise" not in messages(priced(WARRIORS, rule_pack={"points_limit": 799}).problems)


@pytest.mark.parametrize(("pack", "found"), [({}, ["stat-cap"]), ({"lift_caps": True}, [])])
@pytest.mark.parametrize("own", [True, False])
def test_any_pack_decides_the_caps(pack, found, own):
    assert unit_codes(PAST_A_CAP, pack, lift_caps=own) == found


def test_the_way_out_is_not_to_lift_caps_that_the_pack_keeps():
    assert "lift" not in messages(priced(PAST_A_CAP, rule_pack={}).cards[0].problems)


def test_a_meter_has_the_packs_share_and_otherwise_the_books():
    roster = priced(rule_pack={"points_limit": 1000, "shares": {"common": 33, "rare": 0}})

    bounds = {meter.category: meter.bound for meter in roster.meters}
    assert bounds == {"heroes": 250, "common": 330, "uncommon": 500, "rare": 0}


@pytest.mark.parametrize(("units", "found"), [([WARRIORS], []), ([WARRIORS, TUSKERS], ["common-min"])])
def test_shares_of_a_hundred_per_cent_work_with_no_limit(units, found):
    pack = {"shares": {"common": 100, "uncommon": 100}}

    assert codes(priced(*units, points_limit=None, rule_pack=pack).problems) == found


@pytest.mark.parametrize("name", ["Dwarf", "Boar", "Hand Weapon", "Staff of Life", "Earth", "Order"])
def test_any_kind_of_entry_can_be_banned(name):
    assert unit_codes(RUNECALLER, {"banned": [name]}) == ["banned"]


@pytest.mark.parametrize(("name", "found"), [("Shock", ["banned"]), ("shock (2)", ["banned"]), ("Shock 1", [])])
def test_a_bare_name_bans_every_level(name, found):
    assert unit_codes(TUSKERS, {"banned": [name]}) == found


def test_a_ban_on_a_trait_says_what_brought_it():
    card = priced(NEWT_RIDERS, homebrew=HOMEBREW, rule_pack={"name": "Open", "banned": ["Aquatic"]}).cards[0]

    assert messages(card.problems) == "Open bans Aquatic, which comes with Newt. Choose something else."


def test_a_war_machine_brings_its_trait():
    crew = {"race": "Human", "kind": "single", "weapons": ["Heavy Catapult"]}

    assert unit_codes(crew, {"banned": ["War Machine"]}) == ["banned"]


@pytest.mark.parametrize(("most", "found"), [(2, []), (1, ["mage-level"]), (0, ["mage-level"])])
def test_a_mages_level_counts_before_items(most, found):
    raising = next(item.name for item in book().items.values() if item.mage_levels)

    assert unit_codes({**RUNECALLER, "items": [raising]}, {"max_mage_level": most}) == found


@pytest.mark.parametrize(("limit", "found"), [(4000, []), (3999, ["unit-share"])])
def test_the_dearest_unit_is_compared_exactly_and_for_one_copy(limit, found):
    assert unit_codes({**WARRIORS, "copies": 2}, {"points_limit": limit, "max_unit_share": 20}) == found


@pytest.mark.parametrize(("copies", "found"), [(2, []), (1, ["unit-share"])])
def test_with_no_limit_the_dearest_unit_is_a_share_of_the_total(copies, found):
    assert unit_codes({**WARRIORS, "copies": copies}, {"max_unit_share": 50}, points_limit=None) == found


@pytest.mark.parametrize(("most", "found"), [(8, []), (7, ["stat-limit"])])
def test_a_stat_limit_counts_armour(most, found):
    assert unit_codes(WARRIORS, {"stat_limits": {"protection": most}}) == found


def test_a_blank_stat_is_past_no_limit():
    assert unit_codes(WARRIORS, {"stat_limits": {"missile_attacks": 0}}) == []


@pytest.mark.parametrize(("allowed", "found"), [(True, []), (False, ["homebrew"])])
def test_a_pack_can_forbid_inventions(allowed, found):
    assert unit_codes(NEWT_RIDERS, {"homebrew": allowed}, homebrew=HOMEBREW) == found


@pytest.mark.parametrize(
    ("difference", "are_alike"),
    [
        ({"name": "Other", "stands": 6, "category": "rare", "items": ["Banner of Command"]}, True),
        ({"armour": ["Shield", "Medium Armour"]}, True),
        ({"weapons": ["Spear"]}, False),
        ({"traits": []}, False),
        ({"stats": {"move": 5}}, False),
    ],
)
def test_which_units_are_alike(difference, are_alike):
    roster = priced(WARRIORS, {**WARRIORS, **difference}, rule_pack={"max_copies": 1})

    assert ("max-copies" in codes(roster.problems)) == are_alike


@pytest.mark.parametrize(
    ("source", "changes", "found"),
    [
        (HOLDS, {}, []),
        (HOLDS, {"armour": ("heavy-armour", "shield")}, []),
        (HOLDS, {"from_list": None}, ["book"]),
        (HOLDS, {"mount": "boar"}, ["book"]),
        (HOLDS.changed(checked=False), {}, ["book"]),
        (HOLDS.changed(book="a-namesake"), {}, ["book"]),
    ],
)
def test_a_unit_must_be_as_an_allowed_book_offers_it(source, changes, found):
    (unit,) = units_of(read(WARRIOR_TYPE, type="list"), source)
    army = under_pack(ArmyDesign(units=[unit.changed(**changes)]), ONLY_HOLDS)

    assert codes(LEGIONS.price(army, book()).cards[0].problems) == found


@pytest.mark.parametrize(("limit", "verdict"), [(800, "Legal under Open"), (799, "Not legal under Open")])
def test_the_verdict_names_the_pack(limit, verdict):
    assert str(priced(WARRIORS, rule_pack={"name": "Open", "points_limit": limit}).verdict) == verdict


def test_a_pack_reads_as_sentences():
    pack = read(rule_pack={"points_limit": 4000, "banned": ["Shock 2", "Flying"], "max_unit_share": 30}).rule_pack

    assert in_words(LEGIONS.pack_sentences(pack, book())) == [
        "An army has at most 4,000 points.",
        "The categories have the rulebook's shares of the points.",
        "No unit costs more than 1,200 points, which is 30% of the limit.",
        "No unit has the trait Flying or Shock 2, however it would gain it.",
        "Stats and bonuses keep to the rulebook's caps.",
        "Inventions and extras are allowed.",
    ]
