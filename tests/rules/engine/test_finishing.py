from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from armybuilder.games.army_file import read_army_file
from armybuilder.games.registry import LEGIONS
from rules.engine import DATA
from rules.engine.books import Provenance
from rules.engine.legions import recruits
from rules.engine.legions.army import spending
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.finishing import MOST_COPIES, MOST_MIXES, USUAL_COPIES, Blocked, finish
from rules.engine.legions.limits import Limits, army_problems
from rules.engine.legions.upgrades import Menu
from tests.helpers import MAGE_TYPE, TUSKERS, WARRIORS, enlisted, read, units_of

STARTERS = {
    path.stem: units_of(read_army_file(path.read_bytes(), None), Provenance(list=path.stem, starter=True))
    for path in sorted(DATA.glob("lists/*.json"))
    if '"homebrew"' not in path.read_text(encoding="utf-8")  # tests/books finishes from the one that has inventions
}
each_starter_list = pytest.mark.parametrize("key", STARTERS)


def roster(army, *added):
    return LEGIONS.price(army.changed(units=[*army.units, *added]), book())


def proposals(army, units, copies=USUAL_COPIES):
    return finish(army, roster(army), units, book(), copies)


def finished(army, units, copies=USUAL_COPIES):
    """The army's roster after each proposal."""
    return [roster(army, *added) for added in proposals(army, units, copies)]


@cache
def armies_from(key):
    return finished(ArmyDesign(), STARTERS[key])


def every_variant(unit):
    menu = Menu(unit.from_list.troop_type, book())
    for size, stands in product(range(len(menu.offers()) + 1), menu.troop.allowed_stands):
        for mix in combinations(menu.offers(), size):
            design = unit.changed(stands=stands)
            for upgrade in mix:
                design = menu.take(design, upgrade)
            yield design
            if design.mage:
                yield from (design.changed(mage=design.mage.changed(mana=mana)) for mana in range(design.mage.mana, 25))


def every_price(unit):
    cards = (roster(ArmyDesign(), variant).cards[0] for variant in every_variant(unit))
    return {card.points for card in cards if not card.problems and not card.departures}


def best_total_by_brute_force(army, units, copies):
    """None if no addition makes a legal army."""
    sums = [{sum(picks) for picks in combinations_with_replacement([0, *every_price(unit)], copies)} for unit in units]
    before = spending(roster(army).cards)
    legal_totals = []
    for choice in product(*sums):
        spent = dict(before)
        for unit, points in zip(units, choice, strict=True):
            spent[unit.category] += points
        if any(choice) and not army_problems(spent, Limits.of(army)):
            legal_totals.append(sum(spent.values()))
    return max(legal_totals, default=None)


def small_case(seed):
    """An army, three or four troop types and a cap on copies, all small enough for brute force."""
    dice = Random(seed)
    offers = [{"armour": ["Shield"]}, {"traits": ["Phalanx"], "weapons": ["Spear"]}, {}]
    troop_types = [
        {
            "name": str(place),
            "race": dice.choice(["Goblin", "Orc", "Elf"]),
            "category": category,
            "sizes": dice.choice([[4], [4, 6]]),
            "upgrades": dice.choice(offers),
        }
        for place, category in enumerate(["common", *dice.choices(["common", "uncommon", "rare"], k=2)])
    ]
    units_held = [{"race": "Goblin", "category": "uncommon"}] if seed % 2 else []
    army = read(*units_held, points_limit=dice.randint(800, 5000))
    if seed % 3 == 0:
        return army, enlisted(*troop_types, MAGE_TYPE), 1
    return army, enlisted(*troop_types), 2


def finished_or_none(army, units, copies):
    try:
        return finished(army, units, copies)
    except Blocked:
        return []


@pytest.mark.parametrize("seed", range(30))
def test_the_best_total_is_that_of_brute_force(seed):
    rosters = finished_or_none(*small_case(seed))

    first_total = rosters[0].total if rosters else None

    assert first_total == best_total_by_brute_force(*small_case(seed))


@pytest.mark.parametrize("seed", range(30))
def test_every_proposal_is_legal(seed):
    assert all(after.legal for after in finished_or_none(*small_case(seed)))


@each_starter_list
def test_a_starter_list_gives_three_armies_on_the_limit(key):
    assert [after.total for after in armies_from(key)] == [6000, 6000, 6000]


@each_starter_list
def test_a_starter_lists_armies_are_legal(key):
    assert all(after.legal for after in armies_from(key))


@each_starter_list
def test_every_unit_is_as_its_list_offers_it(key):
    assert not any(card.departures for after in armies_from(key) for card in after.cards)


@each_starter_list
def test_the_first_proposal_repeats_no_troop_type(key):
    first = armies_from(key)[0]

    assert len({card.name for card in first.cards}) == first.unit_count


def points_by_name(roster):
    points = Counter()
    for card in roster.cards:
        points[card.name] += card.total
    return points


@each_starter_list
def test_any_two_proposals_differ_by_a_third_of_their_points(key):
    for one, other in combinations(map(points_by_name, armies_from(key)), 2):
        assert (one - other).total() >= 2000


def test_the_same_army_gets_the_same_proposals():
    assert finished(ArmyDesign(), STARTERS["dwarf-holds"]) == armies_from("dwarf-holds")


def test_a_large_army_gets_three_proposals_too():
    units = [unit for units in STARTERS.values() for unit in units][:30]

    rosters = finished(ArmyDesign(points_limit=20_000), units)

    assert [after.total for after in rosters] == [20_000, 20_000, 20_000]


@pytest.mark.parametrize(("cap", "added"), [(3, 1), (5, 3)])
def test_the_cap_on_copies_counts_what_the_army_has(cap, added):
    (unit,) = enlisted({**WARRIORS, "sizes": [4]})
    army = ArmyDesign(units=[unit.changed(copies=2, name="Renamed")])

    (addition,) = proposals(army, [unit], cap)[0]

    assert addition.copies == added


@pytest.mark.parametrize(
    ("held", "troop_type", "limit", "reason"),
    [
        ([], TUSKERS, 6000, "Common is 1,500 points short, and this book has no legal Common troop type"),
        ([], WARRIORS, 20000, "this book adds at most 3,600 with 3 units of a type"),
        ([], WARRIORS, 700, "no Common troops from this book make that up in the 700 left"),
        ([], WARRIORS, None, "no points limit"),
        ([], WARRIORS, 60000, "at most 50,000 points at a time"),
        ([WARRIORS], WARRIORS, 800, "This army is finished"),
        ([WARRIORS], WARRIORS, 801, "fits the 1 point left, within each category's share and 3 units of a type"),
    ],
)
def test_it_says_what_blocks_it(held, troop_type, limit, reason):
    with pytest.raises(Blocked, match=reason):
        proposals(read(*held, points_limit=limit), enlisted(troop_type))


def test_the_work_is_bounded_when_the_limit_cannot_be_reached(monkeypatch):
    built = []
    stand_in = recruits.stand_in

    def counting_stand_in(*arguments):
        built.append(arguments)
        return stand_in(*arguments)

    monkeypatch.setattr(recruits, "stand_in", counting_stand_in)
    only_even_prices = {"race": "Elf", "upgrades": {"traits": [grade.name for grade in book().grades.values()]}}
    categories = ["common", "uncommon", "rare"]
    units = enlisted(*({**only_even_prices, "name": str(n), "category": categories[n % 3]} for n in range(100)))

    best = proposals(read(points_limit=49_999), units, MOST_COPIES)[0]

    assert roster(ArmyDesign(), *best).total == 49_998
    assert len(built) <= 2 * MOST_MIXES
