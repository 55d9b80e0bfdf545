"""Publishing, following, moving an army to a later edition, and what the site vouches for."""

import json

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from armybuilder.accounts.services import delete_account
from armybuilder.armies.loading import load
from armybuilder.armies.services import delete_for_good
from armybuilder.models import Army, Edition, Owner, PublishedBook
from tests.books.test_lists import add
from tests.commands import choose, send, set_field, type_in, undo
from tests.helpers import HOMEBREW, NEWT_RIDERS, codes, give_army, roster_of, url

SPEARS = {"name": "Newt Spears", "race": "Newt", "armour": ["Shield"], "upgrades": {"weapons": ["Spear"]}}
CHECKED = "The site has checked that every unit is as its book offers it."


@pytest.fixture
def book(owner):
    """Published as edition 1."""
    book = give_army(owner, SPEARS, NEWT_RIDERS, type="list", name="The Fen", homebrew=HOMEBREW)
    publish(owner, book)
    return book


@pytest.fixture
def follower(db):
    return Client()


@pytest.fixture
def built(follower, book):
    """The follower's army, with a unit of Newt Spears."""
    army = Army.objects.get(slug=follower.post(f"/r/{book.share_token}/build/").url.split("/")[2])
    add(follower, army, book, book.units.first())
    return army


def publish(client, book, note=""):
    return client.post(url("books:editions", book), {"note": note})


def correct(owner, book):
    """Edition 2 makes Newt Spears stronger: +7 a stand."""
    set_field(owner, book.units.first(), "stats.might", text="4")
    publish(owner, book, "Stronger spears.")


def make_newts_faster(owner, book):
    race = next(key for key, each in book.inventions.items() if each["name"] == "Newt")
    address = reverse("inventing:edit", args=[book.slug, race])
    form = owner.get(address).context["form"]
    figures = {name: value for name, value in form.initial.items() if isinstance(value, int)}
    owner.post(address, {**figures, "name": "Newt", "move": 9, "was": form.digest_seen})


def update_page(client, army, book):
    return client.get(reverse("books:update", args=[army.slug, book.slug]))


def move(client, army, book):
    page = update_page(client, army, book)
    return client.post(page.request["PATH_INFO"], {"update": page.context["update"].key})


def first_fact(army):
    return roster_of(army).facts[0].text


def test_a_second_tap_on_publish_makes_no_second_edition(owner, book):
    publish(owner, book)

    assert book.published.editions.count() == 1


def test_only_its_owner_publishes(stranger, book):
    stranger.post(f"/e/{book.edit_token}/")

    assert publish(stranger, book).status_code == 403


@pytest.mark.parametrize("page", ["", "print/", "export/"])
def test_its_link_never_shows_unpublished_edits(owner, stranger, book, page):
    type_in(owner, book.units.first(), name="A secret")

    assert "A secret" not in stranger.get(f"/r/{book.share_token}/{page}").text


def test_building_from_it_follows_it_and_makes_no_copy(built):
    assert built.owner.followed.count() == 1
    assert built.owner.armies.count() == 1


def test_a_follower_is_offered_its_inventions(follower, built):
    assert "Tusk Fury" in follower.get(url("builder:unit", built.units.get())).text


def test_a_copy_of_a_book_shares_no_invention_with_it(follower, book):
    copy = Army.objects.get(slug=follower.post(f"/r/{book.share_token}/copy/").url.split("/")[2])

    assert not copy.inventions.keys() & book.inventions.keys()
    assert roster_of(copy).cards == roster_of(book).cards


def test_the_site_vouches_for_a_unit_from_an_edition(built, book):
    assert first_fact(built) == f"The Fen (a player's book, no. {book.slug}, edition 1). {CHECKED}"


def test_the_site_does_not_vouch_for_a_draft(owner, army, book):
    type_in(owner, book.units.first(), notes="Changed since.")

    add(owner, army, book, book.units.first())

    assert first_fact(army) == "The Fen (not checked)."


def test_an_army_stays_on_its_edition_even_for_new_units(owner, follower, built, book):
    before = roster_of(built).total
    correct(owner, book)

    add(follower, built, book, book.units.first())

    assert roster_of(built).total == 2 * before


def test_the_army_is_shown_what_would_change(owner, follower, built, book):
    correct(owner, book)

    page = update_page(follower, built, book)

    (change,) = page.context["units"]
    assert (str(change.words), change.points) == ("Mt: 3 becomes 4.", 28)
    assert "Stronger spears." in page.text


def test_moving_keeps_the_players_own_choices(owner, follower, built, book):
    unit = built.units.get()
    choose(follower, unit, "upgrade", "weapons-spear-0", "stands--6")
    type_in(follower, unit, name="Old Guard")
    type_in(owner, book.units.first(), name="Fen Spears")
    correct(owner, book)

    move(follower, built, book)

    (card,) = roster_of(built).cards
    assert (card.name, card.pieces, card.answer["stats"]["might"]) == ("Old Guard", 6, 4)
    assert "Spear" in card.gear
    assert first_fact(built) == f"The Fen (a player's book, no. {book.slug}, edition 2). {CHECKED}"


def test_one_undo_takes_a_move_back(owner, follower, built, book):
    before = roster_of(built)
    make_newts_faster(owner, book)
    correct(owner, book)
    move(follower, built, book)
    assert roster_of(built).cards[0].answer["stats"]["move"] == 9

    undo(follower, built)

    assert roster_of(built) == before


def test_a_move_that_is_out_of_date_does_nothing(owner, follower, built, book):
    correct(owner, book)
    page = update_page(follower, built, book)
    type_in(owner, book.units.first(), name="Fen Spears")
    publish(owner, book)

    follower.post(page.request["PATH_INFO"], {"update": page.context["update"].key})

    assert "edition 1" in first_fact(built)


def test_a_unit_whose_troop_type_has_gone_stays_as_it_is(owner, follower, built, book):
    before = roster_of(built).total
    send(owner, "builder:remove-unit", book.units.first())
    publish(owner, book)

    move(follower, built, book)

    assert roster_of(built).total == before
    assert follower.get(url("builder:army", built)).context["updates"] == []


def test_an_authors_edit_leaves_other_armies_prices_cached(owner, built, book):
    cards = load(built).roster.cards

    correct(owner, book)

    assert load(built).roster.cards[0] is cards[0]


def test_a_limited_troop_type_is_a_problem_past_its_limit(owner, army, book):
    set_field(owner, book.units.first(), "limit", text="1")

    for _twice in range(2):
        add(owner, army, book, book.units.first())

    assert codes(roster_of(army).problems) == ["troop-type-count"]


def test_a_duplicated_troop_type_has_a_key_of_its_own(owner):
    book = give_army(owner, {"race": "Elf", "key": "archers"}, type="list")

    send(owner, "builder:duplicate-unit", book.units.get())

    first, second = load(book).design.units
    assert first.key == "archers" != second.key


def test_finishing_from_a_book_brings_its_inventions_and_keeps_its_limits(owner):
    army = give_army(owner, points_limit=12_000)
    address = f"{url('books:finish', army)}?list={Army.objects.get(starter='the-tidewrack').slug}&copies=6"

    owner.post(address, {"proposal": owner.get(address).context["proposals"][0].key})

    assert str(roster_of(army).verdict) == "Legal, with house rules"
    assert CHECKED in first_fact(army)


# Files


def exported(client, army):
    return json.loads(client.get(url("exchange:export", army), {"format": "json", "download": ""}).text)


def is_checked(client, document):
    return client.post("/api/price", document, content_type="application/json").json()["units"][0]["checked"]


def test_an_honest_file_is_checked(follower, built):
    assert is_checked(follower, exported(follower, built))


def test_a_file_whose_troop_type_was_changed_is_not(follower, built):
    document = exported(follower, built)
    (unit,) = document["units"]
    unit["stats"] = unit["from_list"]["troop_type"]["stats"] = {"might": 9}
    unit["from_list"]["checked"] = True

    assert not is_checked(follower, document)


def test_a_file_whose_invention_was_changed_is_not(follower, built):
    document = exported(follower, built)
    document["homebrew"]["races"][0]["might"] = 9

    assert not is_checked(follower, document)


def test_a_file_whose_invention_was_renamed_is_not(follower, built):
    document = json.dumps(exported(follower, built)).replace('"Newt"', '"Dwarf"')

    assert not is_checked(follower, document)


# Inventions between books


def test_a_unit_saved_to_another_book_takes_copies_with_keys_of_their_own(follower, built, book):
    follower.post(url("books:save-unit", built.units.get()), {"name": "Mine"})

    mine = built.owner.armies.get(game__endswith="/list")
    assert not mine.inventions.keys() & book.inventions.keys()
    assert roster_of(mine).cards[0].points == roster_of(built).cards[0].points


def test_a_books_designer_offers_another_books_inventions_as_copies(follower, built, book):
    mine = give_army(follower, {"race": "Elf"}, type="list")
    sections = follower.get(url("builder:unit", mine.units.get())).context["sections"]
    newt = next(option for option in sections[0].controls if option.label == "Newt")

    choose(follower, mine.units.get(), "race", newt.key)

    assert newt.key not in book.inventions
    assert load(Army.objects.get(pk=mine.pk)).design.inventions[newt.key].from_list is None


def test_undo_brings_a_unit_back_with_the_inventions_that_it_had(owner, follower, built, book):
    before = roster_of(built)
    make_newts_faster(owner, book)
    publish(owner, book)
    send(follower, "builder:remove-unit", built.units.get())
    add(follower, built, book, book.units.first())

    for _twice in range(2):
        undo(follower, built)

    assert roster_of(built) == before


def test_turning_its_link_off_stops_new_followers(stranger, book):
    Army.objects.filter(pk=book.pk).update(share_token=None)

    assert stranger.post(f"/r/{book.published.editions.get().rows.share_token}/follow/").status_code == 409


# Deleting


def test_a_follower_keeps_a_deleted_book(follower, built, book):
    key = load(book).design.units[1].key

    delete_for_good(book)
    send(follower, "books:add-unit", built, troop_type=f"{book.slug}:{key}")

    assert len(roster_of(built).cards) == 2


def test_deleting_the_authors_account_breaks_no_army(built, book):
    before = roster_of(built)
    user = User.objects.create_user("author")
    Owner.objects.filter(pk=book.owner_id).update(user=user)

    delete_account(user, with_frozen=True)

    assert roster_of(built) == before


def test_a_deleted_book_that_nobody_follows_leaves_nothing(book):
    rows = book.published.editions.get().rows

    delete_for_good(book)

    assert not PublishedBook.objects.filter(is_starter=False).exists()
    assert not Army.objects.filter(pk=rows.pk).exists()


# The library


def listed(client, query="fen"):
    return [(str(tile.book.title), tile.book.provenance.edition) for tile in library(client, query)]


def library(client, query):
    tiles = client.get("/lists/", {"q": query}).context["library"]
    return [tile for tile in tiles if not tile.book.provenance.starter]


def act(admin_client, action, book):
    address = reverse("admin:armybuilder_publishedbook_changelist")
    assert "The Fen" in admin_client.get(address).text
    admin_client.post(address, {"action": action, "_selected_action": book.published.pk})


@pytest.fixture
def approved(owner, admin_client, book):
    owner.post(url("books:offer", book))
    act(admin_client, "approve", book)
    return book


def test_an_offered_book_waits_for_the_admin(owner, stranger, book):
    owner.post(url("books:offer", book))

    assert listed(stranger) == []


@pytest.mark.parametrize("query", ["FEN", "newts", "tusk fury"])
def test_an_approved_book_is_found(stranger, approved, query):
    assert listed(stranger, query) == [("The Fen", 1)]


def test_a_later_edition_waits_for_approval_too(owner, stranger, approved):
    correct(owner, approved)

    assert listed(stranger) == [("The Fen", 1)]


@pytest.mark.parametrize("how", ["books:withdraw", "armies:delete"])
def test_its_author_can_take_it_out(owner, stranger, approved, how):
    owner.post(url(how, approved))

    assert listed(stranger) == []


def test_the_admin_can_take_it_out(admin_client, stranger, approved):
    act(admin_client, "decline", approved)

    assert listed(stranger) == []


def test_the_printed_book_has_contents_inventions_and_its_edition(stranger, book):
    page = stranger.get(f"/r/{book.share_token}/print/").text

    assert all(words in page for words in ("Contents", "Edition 1.", "Mv 7, Cs 3, A 2"))


def test_every_starter_book_has_an_edition(db):
    assert Edition.objects.filter(book__is_starter=True).count() == Army.objects.exclude(starter=None).count()


def test_a_followed_book_is_among_the_odds_sources(follower, built):
    assert "The Fen" in follower.get("/odds/").text
