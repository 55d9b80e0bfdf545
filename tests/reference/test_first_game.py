import re

import pytest
from django.urls import reverse

from armybuilder.armies.samples import FIRST_GAME_SAMPLES, samples
from rules.catalogue import current_revision
from tests.helpers import players_armies
from tests.made_up_language import unmarked_words

pytestmark = pytest.mark.django_db

ADDRESS = "/reference/first-game/"


def sample(key):
    return samples(current_revision())[key]


@pytest.fixture(params=FIRST_GAME_SAMPLES)
def starter(request):
    return sample(request.param)


def test_a_starter_army_is_legal_with_no_house_rules(starter):
    assert str(starter.roster.verdict) == "Legal"


def test_a_starter_army_is_small(starter):
    assert 1_500 <= starter.roster.total <= 2_000


def test_a_starter_army_is_the_ten_stands_that_the_page_says(starter):
    assert sum(unit.stands * unit.copies for unit in starter.design.units) == 10


def test_a_starter_army_has_the_four_units_that_the_page_is_laid_out_for(starter):
    assert len(starter.roster.cards) == 4


@pytest.mark.parametrize("magic", ["mage", "scrolls", "items"])
def test_a_starter_army_has_no_magic(starter, magic):
    assert [unit.name for unit in starter.design.units if getattr(unit, magic)] == []


def test_a_starter_army_keeps_to_its_book(starter):
    assert "every unit is as its book offers it" in str(starter.roster.facts[0].text)


def test_the_two_cost_the_same():
    humans, orcs = map(sample, FIRST_GAME_SAMPLES)

    assert humans.roster.total == orcs.roster.total


def test_each_button_copies_its_army(owner):
    for address in re.findall(r'action="(/samples/[^"]+)"', owner.get(ADDRESS).text):
        owner.post(address)

    names = [army.document["name"] for army in players_armies().order_by("pk")]

    assert names == ["The Ford Guard", "The Ford Raiders"]


def test_the_link_to_the_odds_sets_one_against_the_other(client):
    (link,) = re.findall(r'href="(/odds/armies/[^"]+)"', client.get(ADDRESS).text)

    sources = client.get(link.replace("&amp;", "&")).context["form"].sources

    assert [sources.first.key, sources.second.key] == [f"sample-{key}" for key in FIRST_GAME_SAMPLES]


@pytest.mark.parametrize("words", ["The rulebook is free.", "published by Crusader Publishing"])
def test_the_page_says_how_to_get_the_rules(client, words):
    assert words in client.get(ADDRESS).text


@pytest.mark.parametrize("route", ["armies:home", "reference:rulebook", "reference:quick"])
def test_the_page_is_linked_from(client, route):
    assert f'href="{ADDRESS}"' in client.get(reverse(route)).text


def test_the_page_is_marked_for_translation(client, made_up_language):
    assert unmarked_words(client.get(ADDRESS).text) == []
