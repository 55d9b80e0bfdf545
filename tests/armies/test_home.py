import pytest
from django.urls import reverse

from armybuilder.models import Army
from rules.models import Trait
from tests.commands import type_in
from tests.helpers import WARRIORS, give_army, players_armies, roster_of, url


@pytest.mark.parametrize("text", ["The Deep Hold", "2,924 of 6,000 points", ">Legal<"])
def test_it_lists_your_armies_with_their_points_and_legality(owner, army, text):
    assert text in owner.get("/").text


def test_it_lists_nobody_elses(stranger, army):
    assert "The Deep Hold" not in stranger.get("/").text


def test_a_new_army_is_one_click(owner):
    response = owner.post(reverse("armies:new"))

    assert response.url == url("builder:army", players_armies().get())


def test_price_a_unit_opens_the_designer(owner):
    response = owner.post(reverse("armies:new-with-unit"))

    assert response.url == url("builder:unit", players_armies().get().units.get())


def test_pricing_a_unit_shows_no_problem_of_its_army(owner):
    owner.post(reverse("armies:new-with-unit"))

    assert roster_of(players_armies().get()).legal


ARMY_MATTERS = ['id="unit-list"', 'id="verdict"', 'id="finish"', "data-meter-status", ">Play<"]


def test_pricing_a_unit_shows_nothing_of_the_armys_rules(owner):
    page = owner.post(reverse("armies:new-with-unit"), follow=True).text

    assert [part for part in ARMY_MATTERS if part in page] == []


@pytest.mark.parametrize(("units", "fields"), [(2, {}), (1, {"name": "The Deep Hold"}), (1, {"points_limit": 2000})])
def test_a_second_unit_a_name_or_a_limit_makes_an_army_of_it(owner, units, fields):
    army = give_army(owner, *[WARRIORS] * units, **{"points_limit": None, **fields})

    page = owner.get(url("builder:unit", army.units.first())).text

    assert [part for part in ARMY_MATTERS if part not in page] == []


def test_a_priced_unit_is_found_by_its_name_and_not_judged_as_an_army(owner):
    give_army(owner, {"name": "Iron Guard", "race": "Dwarf", "kind": "character"}, points_limit=None)

    page = owner.get("/", {"q": "iron"}).text

    assert "<b>Iron Guard</b>" in page
    assert "Not legal" not in page


def test_finish_asks_for_a_limit_before_it_asks_for_a_book(owner):
    page = owner.get(url("books:finish", give_army(owner, WARRIORS, points_limit=None))).text

    assert "has no points limit to fill" in page
    assert "Which book" not in page


def test_a_second_tap_on_price_a_unit_opens_the_same_unit(owner):
    addresses = {owner.post(reverse("armies:new-with-unit"), {"command_id": "1"}).url for _tap in range(2)}

    assert len(addresses) == 1


def test_a_duplicate_is_whole_and_says_that_it_is_a_copy(owner, army):
    owner.post(url("armies:duplicate", army))

    copy = roster_of(players_armies().exclude(pk=army.pk).get())
    assert copy.name == "The Deep Hold (copy)"
    assert copy.total == 2924


def test_a_duplicate_outlives_its_original(owner, army):
    copy_address = owner.post(url("armies:duplicate", army)).url

    owner.post(url("armies:delete", army))

    assert owner.get(copy_address).status_code == 200


def listed(client, **query):
    return [str(summary.name) for _army, summary in client.get("/", query).context["armies"]]


@pytest.fixture
def three_armies(owner):
    give_army(owner, WARRIORS, name="Éowyn’s Riders")
    give_army(owner, WARRIORS, WARRIORS, name="zealots", notes="For the winter league")
    give_army(owner, name="Bjørn", game="mathain")


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("EOWYN'S", "Éowyn’s Riders"),
        ("bjorn", "Bjørn"),
        ("zéalots", "zealots"),
        ("winter", "zealots"),
        ("mathain", "Bjørn"),
    ],
)
def test_search_is_blind_to_case_and_accents(owner, three_armies, query, name):
    assert listed(owner, q=query) == [name]


@pytest.mark.parametrize(
    ("order", "names"),
    [
        ("changed", ["Bjørn", "zealots", "Éowyn’s Riders"]),
        ("name", ["Bjørn", "Éowyn’s Riders", "zealots"]),
        ("points", ["zealots", "Éowyn’s Riders", "Bjørn"]),
        ("unknown", ["Bjørn", "zealots", "Éowyn’s Riders"]),
    ],
)
def test_armies_can_be_sorted(owner, three_armies, order, names):
    assert listed(owner, sort=order) == names


def test_a_tile_follows_an_edit(owner, unit):
    type_in(owner, unit, copies=9)

    assert ">Not legal<" in owner.get("/").text


def test_a_tile_follows_a_change_of_rules(owner, army):
    steadfast = Trait.objects.get(key="steadfast")
    steadfast.points = 26
    steadfast.save()

    page = owner.get("/").text

    assert "3,052 of 6,000 points" in page
    assert "The rules changed" in page


def test_it_reads_no_units_once_it_has_an_armys_summary(owner, army, django_assert_max_num_queries):
    Army.objects.update(summary={})  # as an upgrade leaves it
    owner.get("/")

    with django_assert_max_num_queries(10) as captured:
        owner.get("/")

    assert not [query for query in captured if "armybuilder_unit" in query["sql"]]
