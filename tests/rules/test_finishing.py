from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from armybuilder.armies.samples import DATA
from armybuilder.games.army_file import read_army_file
from armybuilder.games.registry import LEGIONS
from rules.engine.legions import finishing
from rules.engine.legions.army import spending
from rules.engine.legions.army_list import enlist
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.finishing import Blocked, finish
from rules.engine.legions.limits import SHARES, army_problems
from rules.engine.legions.mending import mend
from rules.engine.legions.upgrades import Menu
from tests.helpers import MAGE_TYPE, RUNECALLER, TUSKERS, WARRIOR_TYPE, WARRIORS, enlisted, read

STARTERS = {
    path.stem: [enlist(troop, path.stem, True, book()) for troop in read_army_file(path.read_bytes(), None).units]
    for path in sorted(DATA.glob("lists/*.json"))
}


def roster(army, *added):
    return LEGIONS.price(army.changed(units=[*army.units, *added]), book())


def proposals(army, units, copies=3):
    return finish(army, roster(army), units, book(), copies)


def every_price(unit):
    menu, prices = Menu(unit.from_list.troop_type, book()), set()
    for size, stands in product(range(len(menu.offers()) + 1), menu.troop.allowed_stands):
        for mix in combinations(menu.offers(), size):
            design = unit.changed(stands=stands)
            for upgrade in mix:
                design = menu.take(design, upgrade)
            manas = range(design.mage.mana, 25) if design.mage else []
            for variant in [design.changed(mage=design.mage.changed(mana=mana)) for mana in manas] or [design]:
                (card,) = roster(ArmyDesign(), variant).cards
                prices |= set() if card.problems or card.departures else {card.points}
    return prices


def brute_force(army, units, copies):
    sums = [{sum(picks) for picks in combinations_with_replacement([0, *every_price(u)], copies)} for u in units]
    before, best = spending(roster(army).cards), None
    for choice in product(*sums):
        spent = dict(before)
        for unit, points in zip(units, choice, strict=True):
            spent[unit.category] += points
        if any(choice) and sum(spent.values()) > (best or 0) and not army_problems(spent, army.points_limit):
            best = sum(spent.values())
    return best


@pytest.mark.parametrize("seed", range(30))
def test_the_best_total_is_that_of_brute_force(seed):
    dice, offers = Random(seed), [{"armour": ["Shield"]}, {"traits": ["Phalanx"], "weapons": ["Spear"]}, {}]
    types = [
        {"name": str(n), "race": dice.choice(["Goblin", "Orc", "Elf"]), "category": category,
         "sizes": dice.choice([[4], [4, 6]]), "upgrades": dice.choice(offers)}
        for n, category in enumerate(["common", *dice.choices(["common", "uncommon", "rare"], k=2)])
    ]  # fmt: skip
    units, copies = enlisted(*types, *[MAGE_TYPE] * (seed % 3 == 0)), 1 if seed % 3 == 0 else 2
    army = read(*[{"race": "Goblin", "category": "uncommon"}] * (seed % 2), points_limit=dice.randint(800, 5000))
    if (best := brute_force(army, units, copies)) is None:
        with pytest.raises(Blocked):
            proposals(army, units, copies)
    else:
        after = [roster(army, *added) for added in proposals(army, units, copies)]
        assert (after[0].total, all(result.legal for result in after)) == (best, True)


@pytest.mark.parametrize("key", STARTERS)
def test_a_starter_list_gives_three_varied_armies_on_the_limit(key):
    rosters = [roster(ArmyDesign(), *added) for added in proposals(ArmyDesign(), STARTERS[key])]
    assert [(after.total, after.legal) for after in rosters] == [(6000, True)] * 3
    assert not any(card.departures for after in rosters for card in after.cards)
    assert len({card.name for card in rosters[0].cards}) == rosters[0].unit_count
    spent = [sum((Counter({card.name: card.total}) for card in after.cards), Counter()) for after in rosters]
    assert all((one - other).total() >= 2000 for one, other in combinations(spent, 2))


def test_a_large_army_gets_three_proposals_too():
    units, army = [unit for units in STARTERS.values() for unit in units][:30], ArmyDesign(points_limit=20_000)
    assert [roster(army, *added).total for added in proposals(army, units)] == [20_000] * 3


def test_the_cap_on_copies_counts_what_the_army_has():
    (unit,) = enlisted({**WARRIORS, "sizes": [4]})
    army = ArmyDesign(units=[unit.changed(copies=2, name="Renamed")])
    assert [proposals(army, [unit], cap)[0][0].copies for cap in (3, 5)] == [1, 3]


@pytest.mark.parametrize(
    ("types", "limit", "reason"),
    [
        ([TUSKERS], 6000, "Common is 1,500 points short, and this list has no legal Common troop type"),
        ([WARRIORS], 20000, "this list adds at most 3,600 with 3 units of a type"),
        ([WARRIORS], 700, "no Common troops from this list make that up in the 700 left"),
        ([WARRIORS], None, "no points limit"),
        ([WARRIORS], 60000, "at most 50,000 points at a time"),
    ],
)
def test_it_says_what_blocks_it(types, limit, reason):
    with pytest.raises(Blocked, match=reason):
        proposals(read(points_limit=limit), enlisted(*types))


def test_the_work_is_bounded(monkeypatch):
    built, build = [], finishing.build_stand
    monkeypatch.setattr(finishing, "build_stand", lambda *arguments: built.append(1) or build(*arguments))
    every_even = {"race": "Elf", "upgrades": {"traits": [grade.name for grade in book().grades.values()]}}
    units = enlisted(*({**every_even, "name": str(n), "category": list(SHARES)[1 + n % 3]} for n in range(100)))
    assert roster(ArmyDesign(), *proposals(read(points_limit=49_999), units, 12)[0]).total == 49_998
    assert len(built) <= 2 * finishing.MOST_MIXES


def mended(army):
    def applied(cuts):
        changes = {cut.place: cut.changes for cut in cuts}
        units = [unit.changed(**changes.get(n, {})) for n, unit in enumerate(army.units) if changes.get(n, True)]
        return roster(army.changed(units=units))

    return [([word for cut in cuts for word in cut.words], applied(cuts)) for cuts in mend(army, roster(army), book())]


@pytest.mark.parametrize(
    ("units", "limit", "words"),
    [
        ([{"race": "Human", "copies": 4}], 2000, ["drop a copy"]),
        ([{"race": "Human", "stands": 6}], 600, ["4 stands, not 6"]),
        ([{"race": "Human", "copies": 2}, {**RUNECALLER, "items": [], "scrolls": []}], 1460, ["2 less mana"]),
        ([WARRIORS], 770, ["drop Steadfast"]),
    ],
)
def test_the_smallest_change_comes_first(units, limit, words):
    plans = mended(read(*units, points_limit=limit))
    assert (plans[0][0], all(after.legal for _, after in plans)) == (words, True)


def test_mending_keeps_a_unit_as_its_list_offers_it():
    (unit,) = enlisted(WARRIOR_TYPE)
    army = ArmyDesign(points_limit=860, units=[unit.changed(armour=["heavy-armour", "shield"])])
    ((words, after),) = mended(army)
    assert (words, after.total, after.cards[0].departures) == (["drop Heavy Armour"], 800, ())


@pytest.mark.parametrize("limit", [5990, 5500, 4000, 2500, None])
def test_every_mend_of_a_whole_army_is_legal(limit):
    army = read_army_file((DATA / "samples/dwarf-holds.json").read_bytes(), None).changed(points_limit=limit)
    army = army if limit else army.changed(units=[*army.units, army.units[0].changed(copies=9)])
    assert {after.legal for _, after in mended(army)} == {True}
