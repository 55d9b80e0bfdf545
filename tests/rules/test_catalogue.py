from dataclasses import asdict

import pytest

from rules.catalogue import current_catalogue, current_revision, mark_changed, mathain_at
from rules.engine.legions.catalogue import book
from rules.engine.legions.entries import SECTIONS
from rules.models import Race, Revision, Trait
from rules.seed import seed
from tests.helpers import card

pytestmark = pytest.mark.django_db


def test_the_book_is_whole():
    assert {section: len(getattr(book(), section)) for section in SECTIONS} == {
        "races": 13,
        "mounts": 7,
        "armour": 6,
        "melee_weapons": 6,
        "missile_weapons": 11,
        "war_machines": 10,
        "traits": 29,
        "items": 21,
        "realms": 12,
        "spells": 60,
    }


def test_the_database_is_seeded_with_the_book():
    assert asdict(current_catalogue()) == asdict(book())


def test_the_database_is_seeded_with_mathain():
    assert asdict(mathain_at(current_revision())) == asdict(mathain_at(None))


def test_seeding_again_adds_what_is_missing():
    Trait.objects.filter(key="terror").delete()

    seed()

    assert current_catalogue().traits["terror"].points == 20


def test_seeding_again_keeps_an_admins_edits():
    Race.objects.filter(key="dwarf").update(name="Duergar", might=6)
    mark_changed()

    seed()

    dwarf = current_catalogue().races["dwarf"]
    assert dwarf.name == "Duergar"
    assert dwarf.might == 6


def test_an_unchanged_catalogue_costs_one_query(django_assert_num_queries):
    held = current_catalogue()

    with django_assert_num_queries(1):
        assert current_catalogue() is held


def test_another_processs_edit_arrives_through_the_revision_row():
    current_catalogue()
    Race.objects.filter(key="dwarf").update(might=6)  # no signal, as when another worker writes
    assert current_catalogue().races["dwarf"].might == 4

    Revision.objects.update(token="another")

    assert current_catalogue().races["dwarf"].might == 6


@pytest.mark.parametrize("spelling", ["Shock (2)", "impact 2", "Onset +2"])
def test_a_renamed_entry_answers_to_every_name_that_it_has_had(spelling):
    shock = Trait.objects.get(key="shock")
    for name in ("Impact", "Onset"):
        shock.name = name
        shock.save()

    assert card(live=True, traits=[spelling]).gear[-1] == "Onset 2"
