"""The largest legal army that a player's figures make."""

import pytest

from armybuilder.models import Army
from tests.figures.counting import Sheet, count, page_of
from tests.helpers import HOMEBREW, NEWT_RIDERS, TUSKERS, WARRIORS, give_army, roster_of, url

DWARFS = "Dwarf Warriors"


def answer(client, book):
    return " ".join(client.get(url("figures:largest", book)).text.split())


@pytest.mark.parametrize(("owned", "stands"), [(16, 4), (23, 4), (24, 6), (32, 8), (43, 10)])
def test_it_takes_the_sizes_that_use_the_most_figures(owner, owned, stands):
    book = give_army(owner, WARRIORS, type="list")
    count(owner, book, DWARFS, owned=str(owned))
    a_stand = roster_of(book).cards[0].points // 4

    assert f"make is <b>{stands * a_stand:,} points</b>" in answer(owner, book)


def test_it_counts_and_names_the_books_upgrades(owner):
    book = give_army(owner, {**WARRIORS, "upgrades": {"traits": ["Stubborn"]}}, type="list")
    count(owner, book, DWARFS, owned="16")
    upgraded = roster_of(give_army(owner, {**WARRIORS, "traits": [*WARRIORS["traits"], "Stubborn"]}))

    said = answer(owner, book)

    assert f"make is <b>{upgraded.total:,} points</b>" in said
    assert "Add Stubborn" in said


def test_it_keeps_to_the_books_limit(owner):
    book = give_army(owner, {**WARRIORS, "limit": 1, "sizes": [4]}, type="list")
    count(owner, book, DWARFS, owned="99")

    assert f"make is <b>{roster_of(book).cards[0].points:,} points</b>" in answer(owner, book)


def test_figures_with_no_common_troops_make_no_legal_army(owner):
    book = give_army(owner, WARRIORS, TUSKERS, type="list")
    count(owner, book, "Dwarf Tuskers", owned="24")

    assert "no legal army" in answer(owner, book)


@pytest.mark.slow
def test_the_most_figures_that_can_be_counted_still_get_an_answer(owner):
    starter = Army.objects.get(starter="dwarf-holds")
    sheet = Sheet(owner, page_of(starter))
    for name in sheet.rows:
        sheet.type(name, owned="9999", per_stand="1")
    sheet.save()

    assert " points</b>" in answer(owner, starter)


def test_it_can_field_a_books_inventions(owner):
    book = give_army(owner, NEWT_RIDERS, type="list", homebrew=HOMEBREW)
    count(owner, book, "Newt Riders", owned="8")

    assert f"make is <b>{roster_of(book).cards[0].points:,} points</b>" in answer(owner, book)


def test_a_starter_books_page_asks_for_it_only_for_whoever_has_its_figures(owner, stranger):
    starter = Army.objects.get(starter="dwarf-holds")
    sheet = Sheet(owner, page_of(starter))
    sheet.type(next(iter(sheet.rows)), owned="16").save()

    assert url("figures:largest", starter) in owner.get("/r/dwarf-holds/").text
    assert url("figures:largest", starter) not in stranger.get("/r/dwarf-holds/").text
