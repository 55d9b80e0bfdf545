from dataclasses import asdict

import pytest

from rules import catalogue as live
from rules.engine.legions.catalogue import book
from rules.engine.legions.entries import SECTIONS
from rules.models import Race, Revision, Trait
from rules.seed import seed
from tests.helpers import card

pytestmark = pytest.mark.django_db


def test_the_database_is_seeded_with_the_whole_book():
    assert asdict(live.current_catalogue()) == asdict(book())
    assert [len(getattr(book(), section)) for section in SECTIONS] == [13, 7, 6, 6, 11, 10, 29, 21, 12, 60]


def test_seeding_again_adds_what_is_new_and_keeps_an_admins_edits():
    Race.objects.filter(key="dwarf").update(name="Duergar", might=6)
    Trait.objects.filter(key="terror").delete()
    seed()
    catalogue = live.current_catalogue()
    assert (catalogue.races["dwarf"].name, catalogue.races["dwarf"].might) == ("Duergar", 6)
    assert catalogue.traits["terror"].points == 20


def test_an_unchanged_catalogue_costs_one_query(django_assert_num_queries):
    held = live.current_catalogue()
    with django_assert_num_queries(1):
        assert live.current_catalogue() is held


def test_another_processs_edit_arrives_through_the_revision_row():
    live.current_catalogue()
    Race.objects.filter(key="dwarf").update(might=6)  # no signal, as when another worker writes
    assert live.current_catalogue().races["dwarf"].might == 4
    Revision.objects.update(token="another")
    assert live.current_catalogue().races["dwarf"].might == 6


def test_a_renamed_entry_answers_to_its_former_names():
    shock = Trait.objects.get(key="shock")
    for name in ("Impact", "Onset"):
        shock.name = name
        shock.save()
    for name in ("Shock (2)", "impact 2", "Onset +2"):
        assert card(live=True, traits=[name]).gear[-1] == "Onset 2"
