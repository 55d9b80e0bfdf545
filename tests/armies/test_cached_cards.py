import pytest

from armybuilder.armies.cached_cards import CACHE, MAX_BYTES, cached_cards
from armybuilder.armies.rules_in_force import rules_in_force
from armybuilder.games.registry import DEFAULT
from rules.catalogue import current_revision
from rules.engine.documents import MAX_NOTES
from rules.models import Race

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def empty_cache():
    CACHE.clear()


def card_of(settings=None, **unit):
    rules = rules_in_force(DEFAULT, current_revision(), {})
    return cached_cards(DEFAULT, [{"race": "human", **unit}], settings or {}, rules)[0].card


@pytest.mark.parametrize("notes", ["", "ж" * 1_400, "🐉" * MAX_NOTES], ids=["none", "Cyrillic", "the longest"])
def test_a_card_is_kept_whatever_its_notes(notes):
    assert card_of(notes=notes) is card_of(notes=notes)


def test_renaming_the_army_keeps_its_cards():
    assert card_of(settings={"name": "One"}) is card_of(settings={"name": "Two"})


def test_a_setting_that_changes_a_card_is_not_missed():
    assert card_of(stats={"might": 13}).problems
    assert not card_of(stats={"might": 13}, settings={"lift_caps": True}).problems


def test_an_admins_edit_is_not_missed():
    before = card_of()
    human = Race.objects.get(key="human")
    human.might += 1
    human.save()

    assert card_of().points > before.points


def test_long_notes_count_at_their_real_size():
    card_of()
    plain_size = CACHE.currsize
    CACHE.clear()

    card_of(notes="ж" * 1_400)

    assert CACHE.currsize - plain_size >= len(("ж" * 1_400).encode())


def test_the_oldest_cards_make_way_at_the_limit():
    notes = "🐉" * MAX_NOTES
    oldest = card_of(notes=notes)

    for number in range(MAX_BYTES // len(notes.encode())):
        card_of(name=str(number), notes=notes)

    assert CACHE.currsize <= MAX_BYTES
    assert card_of(notes=notes) is not oldest
