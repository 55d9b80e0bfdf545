"""What a read-only link shows, and copying from it."""

import pytest
from django.urls import reverse

from armybuilder.models import Army
from rules.catalogue import mark_changed
from rules.models import Race
from tests.commands import type_in
from tests.helpers import AWKWARD, RUNECALLER, WARRIORS, give_army, roster_of, url
from tests.made_up_language import as_an_english_reader, widened


def shared(army, route="sharing:roster"):
    return reverse(route, args=[army.share_token])


@pytest.mark.parametrize("text", ["Dwarf Tuskers", "4 × 331", "2,924 of 6,000 points"])
def test_a_visitor_sees_the_roster(stranger, army, text):
    assert text in stranger.get(shared(army)).text


@pytest.mark.parametrize("secret", ["slug", "edit_token"])
@pytest.mark.parametrize("route", ["sharing:roster", "sharing:print-shared"])
def test_a_visitor_sees_no_way_into_the_army(stranger, army, route, secret):
    assert getattr(army, secret) not in stranger.get(shared(army, route)).text


def test_the_owner_is_offered_a_way_back_to_editing(owner, army):
    assert f'href="{army.get_absolute_url()}"' in owner.get(shared(army)).text


def test_a_card_that_was_drawn_follows_the_army(owner, stranger, army, unit):
    stranger.get(shared(army))

    type_in(owner, unit, notes="Hold the ford")

    assert "Hold the ford" in stranger.get(shared(army)).text


def test_a_card_that_was_drawn_follows_the_rules(stranger, army):
    stranger.get(shared(army))

    Race.objects.filter(key="dwarf").update(name="Duergar")
    mark_changed()

    assert "Duergar" in stranger.get(shared(army)).text


def test_a_card_that_was_drawn_follows_its_readers_language(stranger, army, made_up_language):
    with as_an_english_reader():
        stranger.get(shared(army))

    assert widened("4 stands") in stranger.get(shared(army)).text


@pytest.mark.parametrize("text", ["Legal, with house rules", "Oathbound (10)", "Suggested item prices"])
def test_the_roster_declares_house_rules(owner, stranger, text):
    army = give_army(owner, {**WARRIORS, "copies": 2}, RUNECALLER)

    assert text in stranger.get(shared(army)).text


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/r/{army.share_token}/",
        "/r/{army.share_token}/print/",
        "/r/{army.share_token}/print/?layout=cards",
        "/armies/{army.slug}/",
        "/armies/{army.slug}/share/",
        "/armies/{army.slug}/units/{unit.pk}/",
    ],
)
def test_names_stay_text(owner, address):
    extras = [{"name": AWKWARD, "text": AWKWARD}]
    unit = {"race": "Orc", "name": AWKWARD, "notes": AWKWARD, "extras": extras, "copies": 2}
    army = give_army(owner, unit, unit, name=AWKWARD, notes=AWKWARD)

    page = owner.get(address.format(army=army, unit=army.units.first())).text

    assert "50% &lt;b&gt; åäö" in page
    assert "50% <b>" not in page
    assert "&amp;lt;" not in page


@pytest.mark.parametrize("content", ["The Deep Hold", "2,924 of 6,000 points · Legal · Legions of Battle"])
def test_a_links_preview_gives_the_name_points_and_legality(stranger, army, content):
    assert f'content="{content}"' in stranger.get(shared(army)).text


@pytest.fixture
def copy(stranger, army):
    stranger.post(shared(army, "sharing:copy-shared"))
    return Army.objects.last()


def test_a_visitors_copy_has_the_same_roster(army, copy):
    assert roster_of(copy) == roster_of(army)


def test_a_visitors_copy_has_a_link_of_its_own(army, copy):
    assert copy.share_token != army.share_token


def test_changing_a_copy_leaves_the_original(stranger, army, copy):
    type_in(stranger, copy.units.last(), copies=3)

    assert roster_of(copy).total == 5572
    assert roster_of(army).total == 2924


def test_the_originals_owner_cannot_open_a_visitors_copy(owner, copy):
    assert owner.get(url("builder:army", copy)).status_code == 404
