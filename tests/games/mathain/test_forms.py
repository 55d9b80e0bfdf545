import pytest

from armybuilder.armies.loading import load
from armybuilder.games.army_file import read_army_file, write_army_file
from tests.helpers import codes, faults, give_army, roster_of, save


@pytest.fixture
def army(owner):
    return give_army(owner, {"troop": "Captain", "options": ["Horse"]}, game="mathain")


def test_a_change_of_faction_drops_no_unit(owner, army):
    save(owner, army, faction="morga")

    assert roster_of(army).total == 25


def test_a_troop_of_another_faction_is_a_problem(owner, army):
    save(owner, army, faction="morga")

    assert codes(roster_of(army).cards[0].problems) == ["faction"]


def test_a_file_tells_a_troop_of_another_faction_from_its_namesake(owner):
    army = give_army(owner, {"troop": "Archers"}, game="mathain")
    save(owner, army, faction="morga")
    loaded = load(army)

    text = write_army_file(loaded.design, loaded.catalogue)

    assert read_army_file(text.encode(), None) == loaded.design


def test_an_unknown_faction_is_refused(owner, army):
    assert "not one that is on offer" in faults(save(owner, army, faction="atlantis"))["faction"]


@pytest.mark.parametrize(("troop", "options"), [("mathain-standard-bearer", ["horse"]), ("mathain-priest", [])])
def test_an_option_stays_only_if_the_new_troop_offers_it(owner, unit, troop, options):
    save(owner, unit, troop=troop)

    assert unit.document["options"] == options
