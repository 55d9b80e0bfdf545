"""Inventing from the designer, and what becomes of an invention."""

from html import unescape

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.html import strip_tags

from armybuilder.armies.loading import load
from armybuilder.models import Army
from rules.models import Trait
from rules.usage import units_using
from tests.commands import choose, refusal, send, take_off, undo
from tests.helpers import WARRIORS, give_army, players_armies, roster_of, url

FURY = {"name": "Tusk Fury", "effects-0-on": "to_wound", "effects-0-amount": "1", "effects-0-when": "charging"}
KINDS = {
    "race": {},
    "mount": {},
    "armour": {},
    "melee-weapon": {"to_wound": "1"},
    "missile-weapon": {"might": "3", "close": "6"},
    "war-machine": {"might": "6", "long": "30", "long_hits": "d6 - 1"},
    "breath-weapon": {"might": "6", "long": "8", "long_hits": "D6-1"},
    "trait": {},
    "item": {},
    "realm": {f"{part}{level}": "Bog" for part in ("name", "summary") for level in range(1, 6)},
}


def the_book():
    return players_armies().get(game__endswith="/list")


def the_key(name="Tusk Fury"):
    return next(key for key, invention in the_book().inventions.items() if invention["name"] == name)


def card(army):
    return roster_of(army).cards[-1]


def price_shown(invent, kind, **fields):
    reply = invent(kind, headers={"HX-Request": "true", "HX-Target": "price"}, **fields)
    figure, reason, *_the_rest = filter(None, unescape(strip_tags(reply.text)).splitlines())
    return f"{figure}. {reason}"


def edit(client, address, **fields):
    form = client.get(address).context["form"]
    return client.post(address, {"name": form["name"].value(), "was": form.digest_seen, **fields})


def edit_from_the_designer(client, unit, key, **fields):
    return edit(client, reverse("inventing:edit-for-unit", args=[unit.army.slug, unit.pk, key]), **fields)


@pytest.mark.parametrize("kind", KINDS)
def test_the_unit_gets_what_was_invented_for_it(invent, army, unit, kind):
    reply = invent(kind, name="Novelty", **KINDS[kind])

    assert reply.url == url("builder:unit", unit)
    assert card(army).inventions[0].label.startswith("Novelty (")


def test_a_first_invention_makes_a_book_and_the_next_joins_it(invent):
    invent("trait", name="One")
    invent("mount", name="Two")

    assert len(the_book().inventions) == 2


def test_a_second_tap_invents_nothing_more(invent, army):
    replies = [invent("trait", **FURY, book="new", command_id="same") for _tap in range(2)]

    assert replies[1].status_code == 302
    assert len(the_book().inventions) == 1


def test_a_form_that_is_mended_after_a_lost_reply_is_what_is_stored(invent, army):
    invent("trait", name="Frist", book="new", command_id="same")

    invent("trait", name="First", book="new", command_id="same")

    assert [each["name"] for each in the_book().inventions.values()] == ["First"]
    assert "First" in card(army).gear


def test_an_invention_that_names_another_books_takes_a_copy(invent, army):
    invent("trait", **FURY)
    first_book, fury = the_book(), the_key()

    invent("race", name="Newt", traits=[fury], book="new")

    second_book = players_armies().filter(game__endswith="/list").exclude(pk=first_book.pk).get()
    assert len(second_book.inventions.keys() - {fury}) == 2


def test_undo_in_a_book_cannot_take_an_invention_from_an_army(owner, invent):
    invent("trait", **FURY)

    assert "is in use" in refusal(undo(owner, the_book()))


def test_asking_for_a_price_saves_nothing(invent):
    price_shown(invent, "trait", **FURY)

    assert players_armies().count() == 1


@pytest.mark.parametrize(
    ("kind", "fields", "shown"),
    [
        ("missile-weapon", {"might": "4", "close": "12", "long": "24"}, "14 points a stand. By the book's formula"),
        ("breath-weapon", KINDS["breath-weapon"], "50 points a stand. By the book's formula"),
        ("trait", FURY, "7 points a stand. We suggest 7. That price keeps a unit of human foot as fair"),
        ("trait", {**FURY, "points": "8"}, "8 points a stand. We suggest 7."),
        ("trait", {**FURY, "effects-0-amount": "-1"}, "0 points a stand. We suggest 0. A drawback costs 0"),
        ("trait", {"summary": "Shrugs off a spell on 4+."}, "20 points a stand. We suggest 20. The book charges 20"),
        ("melee-weapon", {"attacks": "1", "braces": "on"}, "16 points a stand. We suggest 16. That price keeps"),
        ("item", {"to_hit": "1", "to_wound": "1"}, "42 points. We suggest 42. That price keeps a human hero as fair"),
    ],
)
def test_the_price_says_where_it_comes_from(invent, kind, fields, shown):
    assert price_shown(invent, kind, **fields).startswith(shown)


def test_a_plural_race_is_read_as_the_race(invent):
    invent("trait", **{**FURY, "effects-0-when": "against", "effects-0-race": "elves"})

    assert the_book().inventions[the_key()]["effects"][0]["race"] == "Elf"


def test_a_race_that_nobody_here_has_gets_a_warning(invent):
    shown = price_shown(invent, "trait", **{**FURY, "effects-0-when": "against", "effects-0-race": "Yeti"})

    assert 'None of your races is called "Yeti"' in shown


def test_a_copy_starts_with_the_originals_figures(invent, army):
    invent("mount", "?like=boar", name="War Pig")

    assert card(army).points == 1324


def test_an_extra_becomes_a_trait(owner, invent, army, unit):
    send(owner, "builder:add-row", unit, rows="extras", row="a")
    send(owner, "builder:set-field", unit, rows="extras", row="a", field="points", text="7")
    before = card(army).points

    invent("trait", "?extra=a")

    assert load(army).design.units[-1].extras == ()
    assert card(army).points == before


def test_the_calculators_weapon_can_be_saved(owner):
    address = owner.get("/reference/weapons/?might=5&close=10").context["calculator"].address_to_save()

    assert owner.get(address).context["form"]["close"].value() == "10"


@pytest.mark.parametrize(
    ("kind", "fields", "field", "fault"),
    [
        ("trait", {"name": "tusk  FURY"}, "name", "already has an invention called"),
        ("race", {"name": "Goblin"}, "name", "Every player has an entry called"),
        ("trait", {"name": ""}, "name", "Give it a name."),
        ("trait", {"points": "-1"}, "points", "The least is 0."),
        ("trait", {"includes": ["gone"]}, "includes", "not one of the available choices"),
        ("trait", {**FURY, "name": "B", "effects-0-when": "against"}, "effects", "Name the race"),
        ("war-machine", {**KINDS["war-machine"], "long_hits": "D0"}, "long_hits", '"D0" is not a roll.'),
        ("missile-weapon", {"might": "4"}, "close", "Give a close range"),
        ("realm", {**KINDS["realm"], "summary3": "x" * 1001}, "summary3", "at most 1,000 characters"),
    ],
)
def test_a_fault_is_refused_beside_its_field_and_the_rest_is_kept(invent, kind, fields, field, fault):
    invent("trait", **FURY)

    page = invent(kind, **{"name": "Novelty", "summary": "Typed with care.", **fields})

    assert fault in page.context["form"].errors[field][0]
    assert "Typed with care." in page.text


def test_a_loop_of_included_traits_is_refused(owner, invent, unit):
    invent("trait", name="Inner")
    invent("trait", name="Outer", includes=[the_key("Inner")])

    page = edit_from_the_designer(owner, unit, the_key("Inner"), includes=[the_key("Outer")])

    assert "makes a loop" in page.context["form"].errors["includes"][0]


def test_it_is_offered_in_its_owners_other_armies(owner, invent):
    invent("trait", **FURY)
    other = give_army(owner, WARRIORS)

    choose(owner, other.units.get(), "traits", the_key())

    assert "Tusk Fury" in card(other).gear


def test_it_is_offered_to_nobody_else(stranger, invent):
    invent("trait", **FURY)
    unit = give_army(stranger, WARRIORS).units.get()

    assert "Tusk Fury" not in stranger.get(url("builder:unit", unit)).text
    assert refusal(choose(stranger, unit, "traits", the_key())) == "That is no longer on offer."


def test_it_follows_a_guest_into_their_account(owner, invent):
    invent("trait", **FURY)
    unit = give_army(owner, WARRIORS).units.get()
    User.objects.create_user("borri", password="secret")

    owner.post("/account/sign-in/", {"username": "borri", "password": "secret"})

    assert "Tusk Fury" in owner.get(url("builder:unit", unit)).text


def test_an_edit_reaches_the_open_army_at_once_and_another_only_when_asked(owner, invent, army, unit):
    invent("trait", **FURY)
    other = give_army(owner, WARRIORS)
    choose(owner, other.units.get(), "traits", the_key())
    before = [card(each).points for each in (army, other)]

    edit_from_the_designer(owner, unit, the_key(), points="15")

    assert [card(each).points for each in (army, other)] == [before[0] + 32, before[1]]
    assert owner.get(url("builder:army", other)).context["updates"][0].after.total == before[1] + 32


def test_an_edit_never_overwrites_another_unseen(owner, invent):
    invent("trait", **FURY)
    address = reverse("inventing:edit", args=[the_book().slug, the_key()])
    seen = owner.get(address).context["form"].digest_seen
    edit(owner, address, points="30")

    page = owner.post(address, {"name": "Tusk Fury", "points": "1", "was": seen})

    assert "changed elsewhere" in page.text
    assert the_book().inventions[the_key()]["points"] == 30


def test_undo_takes_it_off_the_unit_and_leaves_it_in_the_book(owner, invent, army):
    invent("trait", **FURY)

    undo(owner, army)

    assert card(army).inventions == ()
    assert len(the_book().inventions) == 1


def test_undo_in_a_book_cannot_take_an_invention_from_a_troop_type(owner, stranger):
    book = give_army(owner, WARRIORS, type="list")
    owner.post(reverse("inventing:for-book", args=[book.slug, "trait"]), FURY)
    stranger.post(f"/e/{book.edit_token}/")
    choose(stranger, book.units.get(), "traits", the_key())

    assert "is in use" in refusal(undo(owner, book))
    assert "Tusk Fury" in card(book).gear


def remove(client):
    client.post(reverse("inventing:remove", args=[the_book().slug, the_key()]))


def test_one_in_use_is_retired(owner, invent):
    invent("trait", **FURY)

    remove(owner)

    assert the_book().inventions[the_key()]["retired"]
    assert the_key() not in owner.get(url("builder:unit", give_army(owner, WARRIORS).units.get())).text


def test_one_that_nothing_uses_is_deleted_and_undo_brings_it_back(owner, invent, unit):
    invent("trait", **FURY)
    take_off(owner, unit, "traits", the_key())

    remove(owner)
    assert the_book().inventions == {}

    undo(owner, the_book())
    assert len(the_book().inventions) == 1


def test_deleting_the_book_leaves_the_army_whole(invent, army):
    invent("trait", **FURY)
    before = roster_of(army)

    the_book().delete()

    assert roster_of(army) == before


def test_a_sites_entry_that_an_invention_names_counts_as_used(invent):
    slimy = Trait.objects.create(name="Slimy")

    invent("race", name="Newt", traits=[slimy.key])

    assert units_using("grades", slimy.key) == 2  # the book's, and the army's copy


@pytest.mark.parametrize("link", ["shared", "frozen", "printed", "cards"])
def test_a_reader_needs_no_book(owner, stranger, invent, army, link):
    invent("trait", **FURY)
    owner.post(url("sharing:freeze", army))
    the_book().delete()
    shared = f"/r/{army.share_token}/"
    addresses = {"shared": shared, "frozen": f"/f/{army.frozen.get().token}/", "printed": f"{shared}print/"}

    page = stranger.get(addresses.get(link, f"{shared}print/?layout=cards")).text

    assert "+1 to wound in melee, in the turn it charges. 7 points a stand." in page


def test_a_copy_has_no_invention_that_the_army_has_given_up(owner, stranger, invent, army, unit):
    invent("trait", **FURY)
    take_off(owner, unit, "traits", the_key())

    copy = stranger.post(f"/r/{army.share_token}/copy/")

    assert Army.objects.get(slug=copy.url.split("/")[2]).inventions == {}


def test_a_book_refuses_its_501st_invention(owner):
    book = give_army(owner, type="list", homebrew={"traits": [{"name": f"T{number}"} for number in range(500)]})

    page = owner.post(reverse("inventing:for-book", args=[book.slug, "trait"]), FURY)

    assert "at most 500 inventions" in page.text
