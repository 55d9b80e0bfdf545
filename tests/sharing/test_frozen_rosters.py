"""Freezing, and what a frozen link shows. test_snapshots.py checks what is stored."""

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from armybuilder.models import FrozenRoster
from armybuilder.sharing import services
from rules.catalogue import mark_changed
from rules.models import Race
from tests.commands import type_in
from tests.helpers import in_words, roster_of, url
from tests.made_up_language import widened


@pytest.fixture
def frozen(owner, army):
    owner.post(url("sharing:freeze", army))
    return army.frozen.get()


def link_to(frozen, route="sharing:frozen"):
    return reverse(route, args=[frozen.token])


def test_a_frozen_link_shows_the_roster_as_it_was(stranger, army, frozen):
    shown = stranger.get(link_to(frozen)).context["roster"]

    assert in_words(shown) == roster_of(army)


@pytest.mark.parametrize("route", ["sharing:frozen", "sharing:print-frozen"])
def test_a_frozen_roster_is_dated(stranger, frozen, route):
    FrozenRoster.objects.update(created="2031-03-04 05:06Z")

    assert "Frozen on 4 March 2031, 05:06 UTC." in strip_tags(stranger.get(link_to(frozen, route)).text)


@pytest.mark.parametrize("route", ["sharing:frozen", "sharing:print-frozen"])
def test_a_frozen_roster_outlives_every_change(owner, stranger, army, unit, frozen, route):
    def page():
        return stranger.get(link_to(frozen, route)).text.partition("<footer>")[
            0
        ]  # whose form has a new token each time

    before = page()

    type_in(owner, unit, copies=9)
    Race.objects.filter(key="dwarf").update(name="Duergar", might=9)
    mark_changed()
    army.delete()

    assert page() == before


def test_the_share_page_lists_a_frozen_roster_at_its_old_points(owner, army, unit, frozen):
    type_in(owner, unit, copies=2)

    page = owner.get(url("sharing:share", army)).text

    assert link_to(frozen) in page
    assert "2,924 of 6,000 points · Legal" in page


def test_a_roster_frozen_in_english_shows_in_its_readers_language(stranger, frozen, made_up_language):
    assert widened("4 stands") in stranger.get(link_to(frozen)).text


def test_an_army_can_be_frozen_only_so_often(owner, army, frozen, monkeypatch):
    monkeypatch.setattr(services, "MAX_FROZEN", 1)

    response = owner.post(url("sharing:freeze", army))

    assert response.status_code == 409
    assert army.frozen.count() == 1
