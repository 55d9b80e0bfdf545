import pytest

from rules.engine.roster import Term
from rules.models import Faction, Option, Troop
from tests.helpers import give_army, roster_of, url
from tests.rules.admin.pages import edit, entry_url, errors, model_url


@pytest.fixture
def captain(db):
    return Troop.objects.get(key="mathain-captain")


@pytest.fixture
def army(owner):
    return give_army(owner, {"troop": "Captain", "options": ["Horse"]}, game="mathain")


@pytest.mark.parametrize(("model", "count"), [(Faction, 3), (Option, 2), (Troop, 29)])
def test_every_entry_is_listed(admin_client, model, count):
    assert admin_client.get(model_url(model, "changelist")).context["cl"].result_count == count


def test_an_option_in_use_cannot_be_taken_from_its_troop(admin_client, army, captain):
    assert "has to stay" in errors(edit(admin_client, captain, options=[]))


def test_a_troop_cannot_take_the_name_of_another_of_its_faction(admin_client, captain):
    assert "has or had that name" in errors(edit(admin_client, captain, name="priest"))


def test_a_troop_can_take_the_name_of_another_factions(admin_client, captain):
    assert edit(admin_client, captain, name="Warlord").status_code == 302


def test_a_player_is_told_of_a_new_price(admin_client, owner, army, captain):
    edit(admin_client, captain, name="Marshal", points=30)

    assert [str(line) for line in owner.get(url("builder:army", army)).context["rule_changes"]] == [
        "Captain is now called Marshal.",
        "Marshal: points went from 20 to 30.",
        "The price of Marshal changed by +10 a unit.",
        "The total went from 25 to 35.",
    ]


def test_a_file_finds_an_edited_troop_by_its_former_name(admin_client, owner, captain):
    edit(admin_client, captain, name="Marshal", points=30)

    army = give_army(owner, {"troop": "Captain"}, game="mathain")

    assert roster_of(army).house_rules == (Term("Changed", "Marshal"),)


def test_an_entry_cannot_be_deleted(admin_client, captain):
    assert admin_client.post(entry_url(captain, "delete"), {"post": "yes"}).status_code == 403
