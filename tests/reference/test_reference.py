import pytest
from django.urls import reverse

from armybuilder.games.registry import DEFAULT, SMALLER_GAMES
from rules.catalogue import mark_changed
from rules.engine.legions.rulings import RULINGS
from rules.models import Item, Mount, Trait
from tests.helpers import card

pytestmark = pytest.mark.django_db


def section(client, name, query=None, target=None):
    """The whole page, or what htmx gets for the element `target`."""
    headers = {"HX-Request": "true", "HX-Target": target} if target else {}
    return client.get(reverse("reference:rulebook", args=[name]), query, headers=headers)


def rows(response):
    return {str(row.name): row for table in response.context["tables"] for row in table.rows}


def found(client, query):
    return list(rows(section(client, "costs", {"q": query})))


def test_a_search_covers_every_section_and_takes_words_in_any_order(client):
    assert found(client, "catapult heavy") == ["Heavy Catapult", "The Heavy Catapult’s price"]


def test_a_search_minds_neither_case_nor_spelling(client):
    assert found(client, "HEAVY ARMOR") == ["Heavy Armour", "Heavy Barding", "Armour of Protection"]


@pytest.mark.parametrize("query", ["zzz", "\x00"])
def test_a_search_that_finds_nothing_says_so(client, query):
    assert "Nothing in the reference matches" in section(client, "costs", {"q": query}).text


def test_htmx_gets_the_results_without_the_search_box(client):
    reply = section(client, "costs", {"q": "terror"}, target="results").text

    assert "Fearless" in reply
    assert "<input" not in reply


def test_it_is_drawn_from_the_live_catalogue(client):
    Trait.objects.create(name="Woodwise", points=7, summary="At home among trees.")

    assert found(client, "trees custom 7") == ["Woodwise"]


def test_every_ruling_has_its_anchor(client):
    page = section(client, "rulings").text

    assert [key for key in RULINGS if f'id="{key}"' not in page] == []


def test_every_ruling_is_listed(client):
    assert len(rows(section(client, "rulings"))) == 39


def test_the_books_spells_are_on_three_pages(client):
    sources = {str(row.source) for row in rows(section(client, "spells")).values() if row.anchor}

    assert sources == {"pp. 44 to 46"}


def test_the_price_of_a_book_item_links_to_our_ruling(client):
    assert rows(section(client, "items"))["Caliburn"].ruling == "item-prices"


@pytest.mark.parametrize("retired", [False, True])
def test_the_price_of_a_custom_item_links_to_no_ruling(client, retired):
    Item.objects.create(name="Lucky Coin", kind="arcane", points=5, retired=retired)

    assert rows(section(client, "items"))["Lucky Coin"].ruling == ""


def test_an_unknown_section_is_not_found(client):
    assert section(client, "dragons").status_code == 404


def test_the_weapon_calculator_opens_with_an_example(client):
    assert "14 <small>" in section(client, "weapons").text


@pytest.mark.parametrize(
    ("figures", "answer"),
    [
        ({"might": 12, "close": 24, "long": 48, "close_hits": "d6-1", "long_hits": "D6-2"}, "378 <small>"),
        ({"might": 4, "close": 12}, "14 <small>"),
        ({"might": 4}, "Give a close range"),
        ({"might": "x", "close": 12}, "Might: Enter a whole number"),
        ({"might": 4, "close": 12, "close_hits": "many"}, "is not a roll"),
    ],
)
def test_the_weapon_calculator(client, figures, answer):
    assert answer in section(client, "weapons", figures, target="weapon-price").text


@pytest.mark.parametrize("game", SMALLER_GAMES, ids=lambda game: game.key)
def test_a_smaller_games_page_offers_to_start_one(client, game):
    assert str(game.start_label) in client.get(reverse("reference:other-game", args=[game.key])).text


def test_the_main_game_is_not_among_the_others(client):
    assert client.get(reverse("reference:other-game", args=[DEFAULT.key])).status_code == 404


@pytest.mark.parametrize(
    ("query", "found"),
    [("dwarves", "Dwarf"), ("élf bane", "Elf Bane"), ("destrier", "Warhorse"), ("calculator", "calculator")],
)
def test_a_search_finds_what_a_player_means(client, db, query, found):
    Mount.objects.filter(key="warhorse").update(former_names=["Destrier"])
    mark_changed()

    assert found in client.get("/reference/", {"q": query}, headers={"HX-Request": "true"}).text


def test_a_spell_says_how_long_it_lasts_and_what_that_means():
    mage = card(kind="character", mage={"level": 1, "realms": ["Air"]})

    assert [spell.text.split(".")[0] for spell in mage.spells] == [
        "Instant",
        "For a turn",
        "Lasting",
        "For a turn",
        "Aura",
    ]
    assert "Aura (of a spell)" in [term.label for term in mage.glossary]
