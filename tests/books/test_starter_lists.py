"""The lists that Muster ships, and what an admin can do with them."""

import pytest
from django.urls import reverse

from armybuilder.armies.loading import load
from armybuilder.armies.samples import samples
from armybuilder.armies.services import create_army
from armybuilder.books.starters import seed_starter_books
from armybuilder.models import Army, Owner
from rules.catalogue import current_revision
from rules.engine import DATA
from rules.engine.legions.catalogue import book
from tests.commands import type_in
from tests.helpers import WARRIORS, codes, read

pytestmark = pytest.mark.django_db

KEYS = [path.stem for path in sorted(DATA.glob("lists/*.json"))]
each_list = pytest.mark.parametrize("key", KEYS)
each_sample = pytest.mark.parametrize("key", [key for key in KEYS if (DATA / f"samples/{key}.json").exists()])


def shipped(key):
    return load(Army.objects.get(starter=key))


def sample(key):
    return samples(current_revision())[key]


def titles_on_offer(client):
    return [tile.summary.name for tile in client.get(reverse("books:index")).context["library"]]


def act(admin_client, action, starter):
    address = reverse("admin:armybuilder_starterlist_changelist")
    admin_client.post(address, {"action": action, "_selected_action": starter.pk})


def test_there_are_nine():
    assert len(KEYS) >= 9


def test_between_them_they_use_every_race():
    assert {troop.race for key in KEYS for troop in shipped(key).design.units} >= set(book().races)


@each_list
def test_a_list_has_ten_troop_types(key):
    assert len(shipped(key).units) >= 10


@each_list
def test_a_list_has_troop_types_in_every_category(key):
    assert all(cards for _meter, cards in shipped(key).roster.sections)


@each_list
def test_a_list_has_a_mage_and_a_character_who_is_none(key):
    characters = [troop for troop in shipped(key).design.units if troop.kind == "character"]

    assert {bool(troop.mage) for troop in characters} == {True, False}


@each_list
def test_every_troop_type_is_legal(key):
    assert shipped(key).roster.legal


@each_list
def test_every_upgrade_is_legal_by_itself(key):
    assert [card.name for card in shipped(key).roster.cards if "upgrade-not-legal" in codes(card.advice)] == []


@each_list
def test_a_lists_page_says_that_it_is_not_playtested(client, key):
    assert "not playtested" in client.get(reverse("sharing:roster", args=[key])).text


@each_sample
def test_a_copy_of_its_sample_is_legal_and_near_the_limit(owner, key):
    roster = owner.post(reverse("armies:copy-sample", args=[key]), follow=True).context["roster"]

    assert str(roster.verdict) == "Legal"
    assert 5900 <= roster.total <= 6000


@each_sample
def test_its_sample_declares_that_it_keeps_to_the_list(key):
    fact = sample(key).roster.facts[0]

    assert str(fact.text) == (
        f"{shipped(key).roster.name} (a starter book, edition 1). "
        "The site has checked that every unit is as its book offers it."
    )


@each_sample
def test_its_sample_holds_the_troop_types_as_they_are_shipped(key):
    offered = {troop.name: troop.changed(notes="") for troop in shipped(key).design.units}

    assert all(unit.from_list.troop_type == offered[unit.name] for unit in sample(key).design.units)


def test_a_player_cannot_edit_one(owner, starter):
    assert type_in(owner, starter.units.first(), name="Mine").status_code == 404


def test_the_admin_opens_one_in_the_builder(admin_client, starter):
    response = admin_client.get(reverse("admin:armybuilder_starterlist_change", args=[starter.pk]))

    assert response.url == starter.get_absolute_url()


def test_an_admins_edit_survives_an_upgrade(owner, admin_client, starter):
    type_in(admin_client, starter.units.first(), name="Gate Keeper")
    admin_client.post(reverse("books:editions", args=[starter.slug]))

    seed_starter_books()

    assert "Gate Keeper" in owner.get(reverse("sharing:roster", args=[starter.starter])).text


@pytest.fixture
def admins_list(admin_user):
    return create_army(Owner.objects.create(user=admin_user), read(WARRIORS, type="list", name="Club"))


def test_an_admin_is_offered_their_own_lists_to_publish(admin_client, admins_list):
    page = admin_client.get(reverse("admin:armybuilder_starterlist_add"))

    assert f'<option value="{admins_list.slug}">Club</option>' in page.text


def test_a_published_list_is_offered_to_everyone(owner, admin_client, admins_list):
    admin_client.post(reverse("admin:armybuilder_starterlist_add"), {"list": admins_list.slug})

    assert titles_on_offer(owner)[-1] == "Club"


def test_a_retired_list_stays_retired_after_an_upgrade(owner, admin_client, starter):
    act(admin_client, "retire", starter)

    seed_starter_books()

    assert "Dwarfs of the Mountain Holds" not in titles_on_offer(owner)


def test_a_retired_list_can_be_offered_again(owner, admin_client, starter):
    act(admin_client, "retire", starter)

    act(admin_client, "bring_back", starter)

    assert "Dwarfs of the Mountain Holds" in titles_on_offer(owner)


def test_an_admins_edit_reaches_nobody_until_it_is_published(owner, admin_client, starter):
    type_in(admin_client, starter.units.first(), name="Gate Keeper")

    seed_starter_books()

    assert "Gate Keeper" not in owner.get(reverse("sharing:roster", args=[starter.starter])).text


def test_a_retired_books_link_says_so(owner, admin_client, starter):
    act(admin_client, "retire", starter)

    assert "has been retired" in owner.get(reverse("sharing:roster", args=[starter.starter])).text
