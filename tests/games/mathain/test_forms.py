import pytest

from armybuilder.armies.loading import load
from armybuilder.games.army_file import read_army_file, write_army_file
from tests.commands import choose, refusal
from tests.helpers import codes, give_army, roster_of


@pytest.fixture
def army(owner):
    return give_army(owner, {"troop": "Captain", "options": ["Horse"]}, game="mathain")


def test_a_change_of_faction_drops_no_unit(owner, army):
    choose(owner, army, "faction", "morga")

    assert roster_of(army).total == 25


def test_a_troop_of_another_faction_is_a_problem(owner, army):
    choose(owner, army, "faction", "morga")

    assert codes(roster_of(army).cards[0].problems) == ["faction"]


def test_a_file_tells_a_troop_of_another_faction_from_its_namesake(owner):
    army = give_army(owner, {"troop": "Archers"}, game="mathain")
    choose(owner, army, "faction", "morga")
    loaded = load(army)

    text = write_army_file(loaded.design, loaded.catalogue)

    assert read_army_file(text.encode(), None) == loaded.design


def test_an_unknown_faction_is_refused(owner, army):
    assert refusal(choose(owner, army, "faction", "atlantis")) == "That is no longer on offer."


@pytest.mark.parametrize(("troop", "options"), [("mathain-standard-bearer", ["horse"]), ("mathain-priest", [])])
def test_an_option_stays_only_if_the_new_troop_offers_it(owner, unit, troop, options):
    choose(owner, unit, "troop", troop)

    assert unit.document["options"] == options
