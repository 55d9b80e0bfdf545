"""What a frozen roster or a battle stores of an army."""

import json

import pytest
from django.core.management import call_command
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.urls import reverse

from armybuilder.armies.loading import load
from armybuilder.armies.services import create_army
from armybuilder.games.army_file import read_army_file
from armybuilder.games.registry import GAMES
from armybuilder.models import Battle, FrozenRoster
from armybuilder.sharing.services import freeze
from armybuilder.sharing.snapshots import choices_in, in_english_format, roster_in, to_snapshot
from rules.admin.exchange.importing import import_entries
from rules.catalogue import current_revision, mark_changed
from rules.engine.documents import MAX_UNITS
from rules.engine.messages import Joined, Message, plural
from rules.models import ALL_MODELS
from tests.helpers import FIXTURES, RUNECALLER, TUSKERS, WARRIORS, cases, give_army, in_words, read, url
from tests.made_up_language import as_an_english_reader

pytestmark = pytest.mark.django_db

each_game = pytest.mark.parametrize("game", GAMES)


def army_of(game):
    """The released example of the game, with the custom entries that it needs."""
    data = (FIXTURES / f"{game.rpartition('/')[2]}.json").read_bytes()
    if "custom" in json.loads(data):
        import_entries(data, set(), commit=True)
    return create_army(None, read_army_file(data, current_revision()))


def stored_snapshot(army):
    """Read back, so that it has been through the database."""
    return FrozenRoster.objects.get(pk=freeze(army, None).pk).snapshot


def priced_again(snapshot):
    choices = choices_in(snapshot)
    return choices.game.price(choices.design, choices.catalogue)


def change_every_entry():
    for model in ALL_MODELS.values():
        model.objects.update(name=Concat("name", Value(" II")))
        if hasattr(model, "points"):
            model.objects.update(points=F("points") + 1)
    mark_changed()


def delete_every_entry():
    for model in reversed(ALL_MODELS.values()):  # a spell before its realm
        model.objects.all().delete()
    mark_changed()


@each_game
def test_a_snapshot_gives_back_its_roster(game):
    army = army_of(game)

    assert roster_in(stored_snapshot(army)) == load(army).roster


@each_game
def test_a_snapshot_gives_back_its_choices(game):
    army = army_of(game)

    assert choices_in(stored_snapshot(army)).design == load(army).design


@each_game
@pytest.mark.parametrize("later_edit", [change_every_entry, delete_every_entry])
def test_a_snapshot_is_priced_the_same_whatever_the_admin_does_later(game, later_edit):
    army = army_of(game)
    change_every_entry()  # so that what Muster ships cannot stand in for an entry that the snapshot has missed
    roster = load(army).roster
    snapshot = stored_snapshot(army)

    army.delete()
    later_edit()

    assert priced_again(snapshot) == roster


def test_every_problem_is_found_again_from_a_snapshot(owner):
    army = give_army(owner, *(case["unit"] for case in cases("units.json")))
    change_every_entry()

    assert priced_again(stored_snapshot(army)) == load(army).roster


def test_a_snapshot_holds_only_the_entries_that_its_army_uses(army):
    races = stored_snapshot(army)["entries"]["races"]

    assert [race["key"] for race in races] == ["dwarf"]


def test_a_snapshot_is_the_same_in_whichever_language_it_is_taken(owner, made_up_language):
    army = give_army(owner, *(case["unit"] for case in cases("units.json")))
    snapshot = stored_snapshot(army)

    mark_changed()  # so that no card is remembered
    with as_an_english_reader():
        assert stored_snapshot(army) == snapshot


# Written out, since this is how sites have stored it. Muster has no such wording now.
OLD_MESSAGE = {
    "code": "%(count)s lance too many for %(units)s.",
    "plural_code": "%(count)s lances too many for %(units)s.",
    "values": [["count", 1200], ["units", {"separator": " & ", "parts": ["Borri", {"code": "the rest"}]}]],
}


@pytest.fixture
def frozen_before_a_rewording(army):
    frozen = freeze(army, None)
    frozen.snapshot["roster"]["problems"] = [{"code": "lances", "message": OLD_MESSAGE}]
    frozen.save()
    return frozen


def test_a_stored_message_is_read_as_its_code_and_values(frozen_before_a_rewording):
    (problem,) = roster_in(frozen_before_a_rewording.snapshot).problems

    units = Joined(" & ", ("Borri", Message("the rest")))
    assert problem.message == plural(OLD_MESSAGE["code"], OLD_MESSAGE["plural_code"], 1200, units=units)


def test_a_message_that_has_since_been_reworded_shows_as_it_was(client, frozen_before_a_rewording, made_up_language):
    page = client.get(reverse("sharing:frozen", args=[frozen_before_a_rewording.token])).text

    assert "1,200 lances too many for Borri &amp; the rest." in page


@each_game
def test_the_english_format_has_the_same_roster_in_words(game):
    snapshot = stored_snapshot(army_of(game))

    in_english = json.loads(json.dumps(in_english_format(snapshot)))

    assert roster_in(in_english) == in_words(roster_in(snapshot))


def test_the_english_format_has_no_choices(army):
    assert choices_in(in_english_format(stored_snapshot(army))) is None


def test_a_battle_has_the_choices_of_both_sides(owner, stranger, army):
    enemy = give_army(stranger, RUNECALLER)

    owner.post(url("battles:new", army), {"link": freeze(enemy, enemy.owner).token})

    designs = [choices_in(side).design for side in Battle.objects.get().armies]
    assert designs == [load(army).design, load(enemy).design]


@pytest.mark.django_db(transaction=True)
def test_backup_and_restore_keep_a_snapshot(army, tmp_path):
    snapshot = stored_snapshot(army)
    call_command("backup", tmp_path / "site.muster")
    FrozenRoster.objects.all().delete()

    call_command("restore", tmp_path / "site.muster")

    assert FrozenRoster.objects.get().snapshot == snapshot


def test_the_largest_army_can_be_frozen():
    long_texts = {"notes": "x" * 5_000, "extras": [{"name": "Oath", "text": "x" * 2_400}]}
    design = read({**RUNECALLER, **long_texts})
    army = create_army(None, design.changed(units=design.units * MAX_UNITS))  # all but 4 MB

    assert len(choices_in(stored_snapshot(army)).design.units) == MAX_UNITS


def test_a_large_armys_snapshot_is_under_twice_the_size_of_its_english(owner):
    army = give_army(owner, *[WARRIORS, TUSKERS, RUNECALLER] * 40)

    snapshot = to_snapshot(load(army))

    assert len(json.dumps(snapshot)) < 2 * len(json.dumps(in_english_format(snapshot)))
