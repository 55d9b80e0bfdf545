import subprocess
import sys

import pytest

from rules.engine import DATA
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.legions.planner import solver, variants
from rules.engine.legions.planner.aims import THEMES
from rules.engine.legions.planner.brief import Blocked, Brief, needs_mending
from rules.engine.legions.planner.planning import propose
from tests.helpers import TUSKERS, WARRIOR_TYPE, WARRIORS, read
from tests.planning import (
    ELVES,
    STARTERS,
    elves_just_over,
    just_over,
    outcomes,
    published,
    recruits,
    roster,
    rosters,
    unless_blocked,
    words,
)
from tests.rules.engine.planner.armies import (
    FOUR_WARRIORS,
    PLAIN_MAGE,
    SAMPLE,
    armies_from,
    each_starter_book,
    named,
    owning,
)

# Finishing


@each_starter_book
def test_a_starter_book_gives_three_legal_armies_near_the_limit(key):
    found = rosters(ArmyDesign(), armies_from(key))

    assert [after.legal and after.total >= 5940 for after in found] == [True, True, True]


@each_starter_book
def test_every_unit_is_as_its_book_offers_it(key):
    assert not any(card.departures for outcome in armies_from(key) for card in outcome.after.cards)


@each_starter_book
def test_a_new_army_has_a_hero(key):
    assert all(any(unit.category == "heroes" for unit in outcome.units) for outcome in armies_from(key))


def test_more_shooting_spends_more_on_bows():
    def on_bows(outcome):
        return sum(card.total for card in outcome.after.cards if "Bow" in " ".join(map(str, card.gear)))

    first, second, _third = armies_from("elven-courts")

    assert str(second.name) == "More shooting"
    assert on_bows(second) > on_bows(first)


def test_a_plain_army_near_the_limit_is_preferred_to_an_upgraded_one_on_it():
    units = recruits({**FOUR_WARRIORS, "upgrades": {"armour": ["Heavy Armour"]}})
    upgraded = units[0].changed(armour=["heavy-armour", "shield"])
    limit = roster(ArmyDesign(units=[units[0].changed(copies=11), upgraded])).total

    first = outcomes(ArmyDesign(points_limit=limit), units, copies=12)[0]

    assert first.units == [units[0].changed(copies=12)]


def test_a_unit_that_the_army_has_is_upgraded():
    units = recruits(WARRIORS)

    first = outcomes(ArmyDesign(points_limit=1200, units=units), units)[0]

    assert words(first) == ["6 stands, not 4"]


@pytest.mark.parametrize("figures", [None, 99])
@pytest.mark.parametrize("common", [["Hunting Hounds", "Horned Raiders"], []], ids=["legal", "short of Common"])
def test_finishing_removes_no_unit(common, figures):
    herds = STARTERS["wild-herds"]
    army = ArmyDesign(units=named(herds, "Bullhorn Chargers", "Thicket Runners", "Antler Witch", "Herd King", *common))

    found = outcomes(army, herds, stock=owning(herds, figures) if figures else None)

    assert all(edit.becomes for outcome in found for edit in outcome.edits)


@pytest.mark.parametrize(("cap", "added"), [(3, 1), (5, 3)])
def test_the_cap_on_copies_counts_what_the_army_has(cap, added):
    (unit,) = recruits(FOUR_WARRIORS)
    army = ArmyDesign(units=[unit.changed(copies=2, name="Renamed")])

    (addition,) = outcomes(army, [unit], copies=cap)[0].added

    assert addition.copies == added


def test_a_books_limit_removes_units():
    (unit,) = recruits({**FOUR_WARRIORS, "limit": 2})

    (only,) = outcomes(ArmyDesign(points_limit=2400, units=[unit.changed(copies=3)]), [unit])

    assert words(only) == ["drop a copy"]


def test_the_pricing_is_bounded_however_much_a_book_offers(monkeypatch):
    built = []
    rebuilt = variants.rebuilt
    monkeypatch.setattr(variants, "rebuilt", lambda *arguments: built.append(1) or rebuilt(*arguments))
    troop_type = {"race": "Elf", "upgrades": {"traits": [grade.name for grade in book().grades.values()]}}
    units = recruits(*({**troop_type, "name": str(number)} for number in range(100)))

    variants.variants_of(Brief(ArmyDesign(), book(), units), most_changes=3)

    assert 0 < len(built) <= 2 * variants.MOST_MIXES


# Mending


@pytest.mark.parametrize(
    ("units", "limit", "is_needed"),
    [
        pytest.param([WARRIORS], 800, False, id="on the limit"),
        pytest.param([WARRIORS], 799, True, id="over the limit"),
        pytest.param([TUSKERS], 6000, False, id="short of Common, with room for it"),
        pytest.param([WARRIORS, {**WARRIORS, "category": "rare"}], 3000, True, id="over a maximum"),
    ],
)
def test_an_army_needs_mending_if_no_addition_can_make_it_legal(units, limit, is_needed):
    army = read(*units, points_limit=limit)

    assert needs_mending(army, roster(army)) == is_needed


def test_elves_that_must_lose_a_unit_and_gain_common_are_mended_in_two_changes():
    army = elves_just_over()

    found = outcomes(army, ELVES)

    assert roster(army).total == 6343
    assert [after.legal for after in rosters(army, found)] == [True, True, True]
    assert len(found[0].edits) + len(found[0].added) == 2


@pytest.mark.parametrize("seed", [*range(10), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(10, 100))])
def test_every_proposal_for_an_army_that_is_just_over_is_legal_and_near_its_limit(seed):
    army, units = just_over(seed)

    found = rosters(army, outcomes(army, units))

    assert {after.legal and after.total >= 5940 for after in found} == {True}
    assert not any(card.departures for after in found for card in after.cards)


@pytest.mark.parametrize(
    ("army", "smallest"),
    [
        (read({**WARRIORS, "copies": 4}, points_limit=2400), "drop a copy"),
        (read({"race": "Human", "stands": 6}, points_limit=600), "4 stands, not 6"),
        (read({"race": "Human", "copies": 2}, PLAIN_MAGE, points_limit=1460), "2 less mana"),
        (read(WARRIORS, points_limit=770), "drop Shield"),
    ],
)
def test_the_smallest_change_comes_first(army, smallest):
    assert words(outcomes(army)[0]) == [smallest]


@pytest.mark.parametrize("limit", [5990, 4000, 2500])
def test_every_mend_with_no_book_is_legal(limit):
    army = SAMPLE.changed(points_limit=limit)

    assert {after.legal for after in rosters(army, outcomes(army))} == {True}


def test_every_mend_of_an_army_with_no_limit_is_legal():
    army = SAMPLE.changed(points_limit=None, units=[*SAMPLE.units, SAMPLE.units[0].changed(copies=9)])

    assert {after.legal for after in rosters(army, outcomes(army))} == {True}


def test_a_unit_from_a_book_gives_up_only_its_upgrades():
    (unit,) = recruits(WARRIOR_TYPE)
    army = ArmyDesign(points_limit=800, units=[unit.changed(armour=["heavy-armour", "shield"])])

    (only,) = outcomes(army)

    assert only.units[0].armour == ("shield", "medium-armour")


def test_a_stat_past_its_cap_is_mended_without_taking_the_units_upgrades():
    reader, spears = named(ELVES, "Star Reader", "Court Spears")
    upgraded = reader.changed(mount="horse", items=["staff-of-magus"])
    too_strong = upgraded.changed(stats={**reader.stats, "might": 13})
    army = ArmyDesign(points_limit=None, units=[too_strong, spears.changed(copies=4)])

    assert outcomes(army)[0].units[0] == upgraded


def test_units_go_back_to_their_books_categories():
    units = list(SAMPLE.units)
    units[2:4] = [unit.changed(category="uncommon") for unit in units[2:4]]

    first = outcomes(SAMPLE.changed(units=units))[0]

    assert first.after == roster(SAMPLE)


def test_a_unit_that_breaks_the_rulebook_is_put_right():
    army = read({**WARRIORS, "armour": ["Medium Armour", "Light Barding"]}, points_limit=None)

    assert words(outcomes(army)[0]) == ["drop Light Barding"]


@pytest.mark.parametrize(
    ("unit", "field"),
    [
        ({"race": "Human", "traits": ["Undead"]}, "traits"),
        ({"race": "Human", "kind": "single", "weapons": ["Light Bolt Thrower"], "traits": ["Crew"]}, "weapons"),
    ],
)
def test_a_unit_is_never_stripped_of_what_it_is(unit, field):
    whole = read({**unit, "name": "Itself", "copies": 3})
    army = whole.changed(points_limit=roster(whole).total - 1)

    kept = {getattr(each, field) for outcome in outcomes(army) for each in outcome.units}

    assert kept == {getattr(army.units[0], field)}


@pytest.mark.parametrize("seed", [3, 10])
def test_a_themed_mend_has_more_of_its_theme_than_the_army_had(seed):
    def spent_on(theme, army):
        forms = variants.variants_of(Brief(army, book()), most_changes=0)
        return sum(
            form.points * army.units[form.place].copies for form in forms if not form.changes and theme.suits(form)
        )

    army, units = just_over(seed)

    found = {outcome.name: army.changed(units=outcome.units) for outcome in outcomes(army, units)}

    assert all(spent_on(theme, found[theme.name]) > spent_on(theme, army) for theme in THEMES if theme.name in found)


def test_locked_units_stay_as_they_are():
    army = elves_just_over()
    locked = frozenset(edit.place for edit in outcomes(army, ELVES)[0].edits)

    found = outcomes(army, ELVES, locked=locked)

    assert locked.isdisjoint(edit.place for outcome in found for edit in outcome.edits)


# Characters, and units of one name

CAPTAIN = {"name": "Captain", "race": "Dwarf", "category": "heroes", "kind": "character"}  # 161 points


@pytest.mark.parametrize(
    ("name", "is_from_a_book", "limit", "is_added"),
    [
        ("captain", False, None, False),
        ("Borin", True, 1, False),
        ("Borin", True, None, True),
        ("Borin", False, 1, True),
    ],
)
def test_a_character_that_the_army_has_is_not_recruited_again(name, is_from_a_book, limit, is_added):
    (from_another_book,) = published(read(CAPTAIN, type="list"), "another")
    held = from_another_book if is_from_a_book else read(CAPTAIN).units[0]
    army = ArmyDesign(points_limit=1922, units=[held.changed(name=name), *read(WARRIORS, WARRIORS).units])

    assert bool(unless_blocked(army, recruits({**CAPTAIN, "limit": limit}), locked=frozenset({0, 1, 2}))) == is_added


def test_a_title_tells_apart_units_of_one_name():
    army = read(WARRIORS, {**WARRIORS, "notes": "The old guard"}, points_limit=800)

    _fewest, sparing = outcomes(army)

    assert str(sparing.name) == f"Keeps Dwarf Warriors (no. {2 - sparing.edits[0].place}, 800 points)"


def test_removing_the_other_of_two_alike_units_is_no_second_proposal():
    assert len(outcomes(read(WARRIORS, WARRIORS, points_limit=800))) == 1


# The solver


def test_a_solver_with_no_time_says_so(monkeypatch):
    monkeypatch.setattr(solver, "TIME_LIMIT", 0)
    monkeypatch.setattr(solver, "LEAST_TIME", 0)

    with pytest.raises(Blocked, match="ran out of time"):
        outcomes(elves_just_over(), ELVES)


def test_a_search_that_stops_early_still_proposes_a_legal_army(monkeypatch):
    minimise = solver.Solver.minimise

    def with_time_for_one_program(self, *arguments):
        counts = minimise(self, *arguments)
        self.time_left = 0
        return counts

    monkeypatch.setattr(solver, "LEAST_TIME", 0)
    monkeypatch.setattr(solver.Solver, "minimise", with_time_for_one_program)
    army = elves_just_over()

    found = propose(Brief(army, book(), ELVES), roster(army))

    assert found.stopped_early
    assert [after.legal for after in rosters(army, found.outcomes)] == [True]


def test_highs_is_not_imported_until_it_is_used():
    script = "import sys, rules.engine.legions.planner.planning; sys.exit('highspy' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", script], cwd=DATA.parents[1], check=False).returncode == 0
