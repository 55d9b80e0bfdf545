"""What an army is short of, and who is told."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from armybuilder.armies.loading import load
from armybuilder.models import Army
from armybuilder.sharing.snapshots import to_snapshot
from tests.books.test_editions import publish
from tests.books.test_lists import add
from tests.commands import add_unit, set_field
from tests.figures.counting import Sheet, count, page_of, stored
from tests.helpers import players_armies, url
from tests.made_up_language import unmarked_words

DWARFS = "Dwarf Warriors"


def shortages(client, army):
    return client.get(url("figures:army", army)).context["shortages"]


def test_units_of_one_troop_type_draw_on_the_same_figures(owner, book, built):
    count(owner, book, DWARFS, owned="20")

    assert "You are 12 figures short." in owner.get(url("builder:army", built)).text


def test_copies_and_the_figures_a_stand_both_count(owner, book, built):
    count(owner, book, DWARFS, owned="20", painted="6", per_stand="3")
    set_field(owner, built.units.first(), "copies", text="2")

    short = shortages(owner, built)

    assert short.figures_to_buy == 3 * 4 * 3 - 20
    assert short.figures_to_paint == 3 * 4 * 3 - 6


def test_spare_figures_of_one_troop_type_do_not_make_up_for_another(owner, book, built):
    count(owner, book, DWARFS, owned="99")
    add(owner, built, book, book.units.first())

    assert [need.name for need in shortages(owner, built).to_buy] == ["Seer"]


def test_a_unit_from_no_book_is_named_and_not_counted(owner, built):
    add_unit(owner, built, "common")

    short = shortages(owner, built)

    assert len(short.not_counted) == 1
    assert short.figures_to_buy == 32


def test_figures_can_be_counted_from_the_armys_page(owner, book, built):
    Sheet(owner, url("figures:army", built)).type(DWARFS, owned="32").save()

    assert Sheet(owner, page_of(book)).box(DWARFS, "owned").text == "32"


def test_an_army_says_nothing_to_a_player_who_has_counted_only_other_books(owner, built):
    sheet = Sheet(owner, page_of(Army.objects.get(starter="dwarf-holds")))
    sheet.type(next(iter(sheet.rows)), owned="5").save()

    assert 'id="figures-note"' not in owner.get(url("builder:army", built)).text


def test_another_editor_is_not_shown_the_owners_figures(owner, book, built):
    count(owner, book, DWARFS, owned="20")
    friend = Client()
    friend.post(f"/e/{built.edit_token}/")

    assert 'id="figures-note"' not in friend.get(url("builder:army", built)).text


def test_a_shortage_changes_no_roster_snapshot_or_export(owner, book, built):
    def all_that_others_get():
        exported = owner.get(url("exchange:export", built), {"format": "json", "download": "1"})
        shared = owner.get(f"/r/{built.share_token}/")
        return to_snapshot(load(built)), exported.getvalue(), shared.text.count("figure")

    before = all_that_others_get()
    count(owner, book, DWARFS, owned="20")

    assert all_that_others_get() == before


@pytest.mark.parametrize(("owned", "queries"), [("", 0), ("20", 1)])
def test_only_a_player_with_figures_pays_a_query_for_them(owner, book, built, owned, queries):
    count(owner, book, DWARFS, owned=owned)

    with CaptureQueriesContext(connection) as captured:
        owner.get(url("builder:army", built))

    assert sum("ownedfigures" in query["sql"] for query in captured) == queries


@pytest.mark.parametrize("route", ["builder:army", "figures:army"])
def test_what_an_army_is_short_of_is_marked_for_translation(owner, made_up_language, route):
    starter = Army.objects.get(starter="dwarf-holds")
    army = Army.objects.get(slug=owner.post("/r/dwarf-holds/build/").url.split("/")[2])
    add(owner, army, starter, starter.units.all()[2])
    count(owner, starter, DWARFS, owned="3")

    assert unmarked_words(owner.get(url(route, army)).text) == []


@pytest.mark.parametrize("game", ["world-of-legend", "warband", "battlelust"])
class TestASmallerGame:
    @pytest.fixture
    def book(self, owner, game):
        owner.post(reverse("armies:copy-sample", args=[game]))
        owner.post(url("books:save-unit", players_armies().get().units.all()[1]), {"name": "Club"})
        book = players_armies().get(game=f"{game}/list")
        publish(owner, book)
        return book

    @pytest.fixture
    def models(self, game):
        """In the sample's second unit, which is the book's one troop type."""
        return {"world-of-legend": 18, "warband": 6, "battlelust": 2}[game]

    def own(self, owner, book, figures):
        sheet = Sheet(owner, page_of(book))
        sheet.type(next(iter(sheet.rows)), owned=str(figures)).save()

    def test_each_model_is_a_figure(self, owner, book, models):
        army = Army.objects.get(slug=owner.post(f"/r/{book.share_token}/build/").url.split("/")[2])
        add(owner, army, book, book.units.get())

        self.own(owner, book, 1)

        assert stored() == [(1, 0, 1)]
        assert shortages(owner, army).figures_to_buy == models - 1

    def test_its_book_says_the_largest_legal_army(self, owner, game, book, models):
        self.own(owner, book, 2 * models)

        answer = owner.get(url("figures:largest", book)).text

        expected = "Begin with a leader" if game == "warband" else f"{load(book).roster.cards[0].name} × 2"
        assert expected in answer
