"""The entries that a snapshot stores are enough to price its army again, whatever an admin does afterwards."""

import json

import pytest

from armybuilder.games.registry import GAMES
from rules.catalogue import current_revision
from rules.models import Faction, Option, Troop
from tests.helpers import read

pytestmark = pytest.mark.django_db

MATHAIN = GAMES["mathain"]
MOUNTED_CAPTAIN = {"troop": "Captain", "options": ["Horse"]}


def army_of(*units, **settings):
    return read(*units, live=True, game="mathain", **settings)


def todays_roster(army):
    return MATHAIN.price(army, MATHAIN.catalogue(current_revision()))


def stored_entries(army):
    entries = MATHAIN.entries_used(army, MATHAIN.catalogue(current_revision()))
    return json.loads(json.dumps(entries))


def edit(model, key, **changes):
    entry = model.objects.get(key=key)
    for field, value in changes.items():
        setattr(entry, field, value)
    entry.save()


def test_only_the_entries_that_the_army_needs_are_stored():
    army = army_of(MOUNTED_CAPTAIN, {"troop": "Raiders", "faction": "Wastes of Morga"})

    keys = {section: [row["key"] for row in rows] for section, rows in stored_entries(army).items()}

    assert keys == {
        "factions": ["mathain", "morga"],
        "options": ["horse"],
        "troops": ["mathain-captain", "morga-raiders"],
    }


@pytest.mark.parametrize(
    ("model", "key", "field"),
    [(Troop, "mathain-captain", "points"), (Option, "horse", "points"), (Faction, "mathain", "commanders")],
)
def test_an_entry_is_kept_as_it_stood_between_two_edits(model, key, field):
    army = army_of(MOUNTED_CAPTAIN)
    edit(model, key, name="Renamed", **{field: 7})
    roster_then = todays_roster(army)
    entries = stored_entries(army)

    edit(model, key, name="Renamed again", **{field: 9})

    assert todays_roster(army) != roster_then
    assert MATHAIN.price(army, MATHAIN.catalogue_with(entries)) == roster_then


def test_custom_entries_are_priced_with_no_database(django_assert_num_queries):
    isles = Faction.objects.create(name="The Isles", commanders=1, cavalry=0, special=1)
    nets = Option.objects.create(name="Nets", points=4)
    figures = {"move": 10, "attacks": 1, "defence": 2, "strength": "10", "points": 33}
    Troop.objects.create(name="Fishers", faction=isles, category="infantry", options=[nets.key], **figures)
    army = army_of({"troop": "Fishers", "options": ["Nets"]}, faction="The Isles")
    roster_then = todays_roster(army)
    entries = stored_entries(army)

    with django_assert_num_queries(0):
        assert MATHAIN.price(army, MATHAIN.catalogue_with(entries)) == roster_then
