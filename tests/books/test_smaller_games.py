"""A player types a unit once, saves it to a book, and the club builds from that."""

import json

import pytest
from django.urls import reverse

from armybuilder.armies.loading import load
from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.models import Army
from tests.books.test_editions import CHECKED, exported, is_checked, move, publish
from tests.books.test_lists import add
from tests.commands import add_unit, set_field, type_in
from tests.helpers import give_army, players_armies, roster_of, url

each_game = pytest.mark.parametrize("game", ["world-of-legend", "warband", "battlelust"])


@pytest.fixture
def book(owner, game):
    owner.post(reverse("armies:copy-sample", args=[game]))
    owner.post(url("books:save-unit", players_armies().get().units.all()[1]), {"name": "Club"})
    book = players_armies().get(game=f"{game}/list")
    publish(owner, book)
    return book


@pytest.fixture
def built(stranger, book):
    army = Army.objects.get(slug=stranger.post(f"/r/{book.share_token}/build/").url.split("/")[2])
    add(stranger, army, book, book.units.get())
    return army


@each_game
def test_a_club_mate_gets_the_unit_as_it_was_typed(built, book):
    assert roster_of(built).cards[0].stats == roster_of(book).cards[0].stats
    assert CHECKED in roster_of(built).facts[-1].text


@each_game
def test_adding_leads_to_the_book_only_for_whoever_has_one(stranger, client, built, game):
    assert "/add/" in stranger.get(url("builder:army", built)).text
    assert "/add/" not in client.get(url("builder:army", give_army(client, game=game))).text


@each_game
def test_every_page_of_the_book_opens(owner, book):
    for meter in roster_of(book).meters:
        add_unit(owner, book, meter.category)
    pages = [url(route, book) for route in ("builder:army", "sharing:print", "exchange:export", "books:editions")]
    pages += [url("builder:unit", unit) for unit in book.units.all()]

    assert {owner.get(page).status_code for page in pages} == {200}


@each_game
def test_its_file_is_read_again(book):
    design = load(book).design

    assert read_army_file(write_army_file(design, None).encode(), None) == design


@each_game
def test_an_exported_army_is_checked_again(stranger, built):
    assert is_checked(stranger, json.dumps(exported(stranger, built)))


@each_game
def test_a_later_edition_is_taken(owner, stranger, built, book):
    type_in(owner, book.units.get(), name="Renamed")
    publish(owner, book)

    move(stranger, built, book)

    assert roster_of(built).cards[0].name == "Renamed"


@pytest.mark.parametrize("game", ["world-of-legend"])
@pytest.mark.parametrize(("field", "said"), [("models", ()), ("points_per_model", ("Differs in Points a model.",))])
def test_a_regiments_size_is_its_players_and_its_price_is_not(stranger, built, field, said):
    set_field(stranger, built.units.get(), field, text="44")

    assert roster_of(built).cards[0].departures == said
