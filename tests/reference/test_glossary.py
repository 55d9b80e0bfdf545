import pytest

from armybuilder.games.legions.reference.glossary import glossary
from rules.engine.legions.odds.attack import UNSTEADY
from rules.engine.legions.odds.melee import ENEMY_UNSTEADY
from rules.engine.legions.rulings import RULINGS
from rules.engine.legions.stats import STATS
from rules.engine.text import signed
from tests.made_up_language import unmarked_words

pytestmark = pytest.mark.django_db

MEANINGS = {str(row.name): str(row.text) for row in glossary().rows}


def found(client, query):
    tables = client.get("/reference/", {"q": query}).context["tables"]
    return [row for table in tables for row in table.rows]


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("unsteady", "Unsteady"),
        ("stand", "Stand"),
        (" STANDS ", "Stand"),
        ("stand and shoot", "Stand and shoot"),
        ("break tests", "Break test"),
        ("pr", "Protection"),
        ("t&l", "T&L"),
    ],
)
def test_a_search_for_a_word_gives_its_meaning_first(client, query, word):
    assert str(found(client, query)[0].text) == MEANINGS[word]


def test_a_meaning_is_given_once(client):
    texts = [str(row.text) for row in found(client, "unsteady")]

    assert texts.count(MEANINGS["Unsteady"]) == 1


def test_other_mentions_follow_the_meaning(client):
    assert "Fanatic" in [row.name for row in found(client, "unsteady")[1:]]


def test_part_of_a_word_finds_it(client):
    assert "Unsteady" in [str(row.name) for row in found(client, "unstead")]


def test_the_page_lists_the_words_in_order(client):
    (table,) = client.get("/reference/glossary/").context["tables"]

    assert [str(row.name) for row in table.rows] == sorted(MEANINGS, key=str.casefold)


def test_every_stat_is_explained():
    assert {stat.label for stat in STATS.values()} <= MEANINGS.keys()


def test_each_word_has_an_anchor_of_its_own():
    assert len({row.anchor for row in glossary().rows}) == len(glossary().rows)


def test_every_ruling_that_it_links_to_exists():
    assert {row.ruling for row in glossary().rows if row.ruling} <= RULINGS.keys()


def test_unsteady_has_the_modifiers_that_the_odds_use():
    own, enemy = signed(UNSTEADY.amount), signed(ENEMY_UNSTEADY.amount)

    assert f"at {own} to hit, shooting or fighting, and enemies in melee are at {enemy}" in MEANINGS["Unsteady"]


@pytest.mark.parametrize("address", ["/reference/glossary/", "/reference/?q=Mv"])
def test_it_is_marked_for_translation(client, made_up_language, address):
    assert unmarked_words(client.get(address).text) == []
