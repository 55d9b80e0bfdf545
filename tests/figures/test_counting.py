"""Recording figures, and keeping them."""

import io
import json
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from armybuilder.armies.services import delete_for_good
from armybuilder.figures import services
from armybuilder.models import Army, Owner
from tests.books.test_editions import publish
from tests.commands import send, type_in
from tests.figures.counting import Sheet, count, page_of, stored
from tests.helpers import WARRIORS, give_army, url

pytestmark = pytest.mark.usefixtures("built")

DWARFS = "Dwarf Warriors"


def test_one_save_records_a_whole_book(owner, book):
    Sheet(owner, page_of(book)).type("Seer", owned="2").type(DWARFS, owned="1,200", painted="8", per_stand="3").save()

    assert stored() == [(2, 0, 1), (1200, 8, 3)]


def test_the_largest_book_is_saved_in_one_post(owner):
    book = give_army(owner, *({**WARRIORS, "name": str(number)} for number in range(100)), type="list")
    sheet = Sheet(owner, page_of(book))
    for name in sheet.rows:
        sheet.type(name, owned="16")

    sheet.save()

    assert stored() == [(16, 0, 4)] * 100


def test_a_line_that_is_cleared_is_forgotten(owner, book):
    count(owner, book, DWARFS, owned="20").type(DWARFS, owned="").save()

    assert stored() == []


@pytest.mark.parametrize(
    ("box", "text", "error"),
    [
        ("owned", "lots", "Type a whole number."),
        ("owned", "2.5", "Type a whole number."),
        ("owned", "-1", "It cannot be less than 0."),
        ("owned", "10000", "It cannot be more than 9999."),
        ("per_stand", "0", "It cannot be less than 1."),
        ("per_stand", "100", "It cannot be more than 99."),
        ("painted", "3", "You cannot have painted 3 and own only 0."),
    ],
)
def test_bad_input_is_refused_beside_its_box_as_it_was_typed(owner, book, box, text, error):
    shown = count(owner, book, DWARFS, **{box: text}).box(DWARFS, box)

    assert str(shown.error) == error
    assert shown.text == text
    assert stored() == []


def test_a_bad_line_does_not_hold_up_a_good_one(owner, book):
    Sheet(owner, page_of(book)).type("Seer", owned="2").type(DWARFS, owned="x").save()

    assert stored() == [(2, 0, 1)]


def test_mending_a_box_saves_the_rest_of_its_line(owner, book):
    count(owner, book, DWARFS, owned="20", painted="x").type(DWARFS, painted="4").save()

    assert stored() == [(20, 4, 4)]


def test_two_tabs_keep_each_others_lines_and_boxes(owner, book):
    count(owner, book, DWARFS, owned="20")
    first, second = Sheet(owner, page_of(book)), Sheet(owner, page_of(book))

    first.type("Seer", owned="1").type(DWARFS, owned="24").save()
    second.type(DWARFS, painted="8").save()

    assert stored() == [(1, 0, 1), (24, 8, 4)]


def test_a_tab_is_told_before_it_overwrites_a_box(owner, book):
    late = Sheet(owner, page_of(book))
    count(owner, book, DWARFS, owned="24")

    late.type(DWARFS, owned="30").save()

    assert late.errors == ["Another tab or device has made this 24. Save again to keep yours."]
    assert stored() == [(24, 0, 4)]


def test_saving_again_then_keeps_its_own(owner, book):
    late = Sheet(owner, page_of(book))
    count(owner, book, DWARFS, owned="24")

    late.type(DWARFS, owned="30").save().save()

    assert stored() == [(30, 0, 4)]


def test_a_second_tap_is_no_conflict(owner, book):
    sheet = Sheet(owner, page_of(book)).type(DWARFS, owned="24")
    owner.post(sheet.address, sheet.data)

    assert sheet.save().errors == []


def test_a_player_can_count_only_so_many_troop_types(owner, book, monkeypatch):
    monkeypatch.setattr(services, "MOST_RECORDED", 1)

    sheet = Sheet(owner, page_of(book)).type("Seer", owned="2").type(DWARFS, owned="20").save()

    assert sheet.errors == ["You can count at most 1 troop type. Clear another first."]


def test_figures_follow_a_troop_type_that_a_new_edition_renames(owner, stranger, book):
    count(owner, book, DWARFS, owned="20")
    type_in(stranger, book.units.last(), name="Clansmen")
    publish(stranger, book)

    assert Sheet(owner, page_of(book)).box("Clansmen", "owned").text == "20"


def test_figures_of_a_troop_type_that_an_edition_drops_stay_in_view(owner, stranger, book):
    count(owner, book, DWARFS, owned="20")
    send(stranger, "builder:remove-unit", book.units.last())
    publish(stranger, book)

    assert str(Sheet(owner, page_of(book)).rows[DWARFS].line.heading) == "No longer in the book"


def test_a_page_says_so_if_a_troop_type_went_while_it_was_open(owner, stranger, book):
    sheet = Sheet(owner, page_of(book)).type(DWARFS, owned="20")
    send(stranger, "builder:remove-unit", book.units.last())
    publish(stranger, book)

    assert "A troop type has gone" in sheet.save().response.text


def test_figures_of_a_deleted_book_can_still_be_changed(owner):
    book = give_army(owner, WARRIORS, type="list")
    count(owner, book, DWARFS, owned="20")
    delete_for_good(book)

    Sheet(owner, reverse("figures:index")).type(DWARFS, painted="5").save()

    assert stored() == [(20, 5, 4)]


def test_a_books_author_sees_nothing_of_a_followers_figures(owner, stranger, book):
    count(owner, book, DWARFS, owned="20")

    assert Sheet(stranger, page_of(book)).box(DWARFS, "owned").text == ""


def test_the_books_tile_says_how_many_there_are(owner, book):
    Sheet(owner, page_of(book)).type("Seer", owned="2", painted="1").type(DWARFS, owned="20", painted="4").save()

    assert "You own 22 figures, with 5 painted." in owner.get(reverse("books:index")).text


def test_download_everything_has_them_by_name(owner, book):
    count(owner, book, DWARFS, owned="20", painted="4")

    archive = ZipFile(io.BytesIO(owner.get(reverse("accounts:download-everything")).getvalue()))

    (record,) = json.loads(archive.read("figures.json"))
    assert record.items() >= {"book": "Holds", "troop_type": DWARFS, "owned": 20, "painted": 4, "per_stand": 4}.items()


@pytest.mark.parametrize("guest_is_later", [True, False])
def test_signing_in_keeps_the_later_of_two_counts(guest_is_later):
    starter = Army.objects.get(starter="dwarf-holds")
    user = User.objects.create_user("borri", password="a long enough password")
    guest, account = Client(), Client()
    account.force_login(user)
    name = next(iter(Sheet(guest, page_of(starter)).rows))
    earlier, later = (account, guest) if guest_is_later else (guest, account)
    count(earlier, starter, name, owned="9")
    count(later, starter, name, owned="5")

    guest.post(reverse("accounts:sign-in"), {"username": "borri", "password": "a long enough password"})

    assert [row.owned for row in Owner.objects.get(user=user).figures.all()] == [5]


def test_a_new_account_sees_what_its_guest_counted(owner, book, built):
    count(owner, book, DWARFS, owned="20")
    User.objects.create_user("borri", password="a long enough password")

    owner.post(reverse("accounts:sign-in"), {"username": "borri", "password": "a long enough password"})

    assert "you own 20 of 32" in owner.get(url("builder:army", built)).text
