from django.urls import reverse
from django.utils.html import escape

from armybuilder.core import guests
from armybuilder.models import Army, EntryUse
from tests.helpers import AWKWARD, RUNECALLER, WARRIORS, faults, give_army, players_armies, roster_of, save, url


def names(army):
    return [card.name for card in roster_of(army).cards]


def test_a_new_army_is_one_click_and_its_first_unit_one_more(owner):
    owner.post(reverse("armies:new"))
    page = owner.post(url("builder:add-unit", players_armies().get()), {"category": "common"}, follow=True)
    assert '<span id="unit-points">564</span>' in page.text


def test_the_cookie_lasts_400_days_is_renewed_and_is_not_stored(owner, army):
    value = owner.cookies[guests.COOKIE].value
    cookie = owner.get("/reference/").cookies[guests.COOKIE]
    assert (cookie.value, cookie["max-age"], cookie["httponly"]) == (value, 400 * 86400, True)
    assert value != army.owner.cookie_hash


def test_another_sites_form_cannot_replace_the_cookie(stranger):
    response = stranger.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"})
    assert guests.COOKIE not in response.cookies


def test_home_lists_only_your_armies_with_points_and_legality(owner, stranger, army):
    page = owner.get("/").text
    assert all(text in page for text in ("The Deep Hold", "2,924 of 6,000 points", ">Legal<"))
    assert "The Deep Hold" not in stranger.get("/").text


def test_settings(owner, army):
    save(owner, army, name=AWKWARD, points_limit="2,500", lift_caps="on", notes="a\r\nb")
    assert army.document == {"name": AWKWARD, "points_limit": 2500, "lift_caps": True, "notes": "a\nb"}
    assert escape(AWKWARD) in owner.get(url("builder:army", army)).text
    save(owner, army, ["points_limit", "lift_caps"], points_limit=" ")
    assert (army.document["points_limit"], army.document["lift_caps"]) == (None, False)
    assert faults(save(owner, army, points_limit="6k")) == {
        "points_limit": 'The points limit must be a whole number, not "6k".'
    }


def test_a_new_unit_takes_its_category_and_the_last_race(owner, army):
    owner.post(url("builder:add-unit", army), {"category": "heroes"})
    document = army.units.last().document
    assert (document["kind"], document["category"], document["race"]) == ("character", "heroes", "dwarf")


def test_a_duplicate_is_whole_follows_its_original_and_is_apart_from_it(owner):
    army = give_army(owner, RUNECALLER, WARRIORS)
    owner.post(url("builder:duplicate-unit", army.units.first()))
    original, copy, _ = army.units.all()
    assert copy.document == original.document
    save(owner, copy, name="Apprentice")
    assert names(army) == ["Runecaller", "Apprentice", "Dwarf Warriors"]


def test_units_move_within_their_category(owner):
    army = give_army(owner, {**WARRIORS, "name": "A"}, RUNECALLER, {**WARRIORS, "name": "B"})
    last = army.units.last()
    for _ in range(2):
        owner.post(url("builder:move-unit", last), {"direction": "up"})
        assert names(army) == ["B", "Runecaller", "A"]


def test_removing_a_unit(owner, army, unit):
    owner.post(url("builder:remove-unit", unit))
    assert names(army) == ["Dwarf Warriors"]
    assert not EntryUse.objects.filter(key="boar", unit__army=army).exists()


def test_a_full_army_refuses_another_unit(owner):
    army = give_army(owner, *[{"race": "Elf"}] * 500)
    assert "at most 500 units" in owner.post(url("builder:add-unit", army), {"category": "rare"}, follow=True).text
    assert army.units.count() == 500


def test_duplicating_and_deleting_an_army(owner, army):
    owner.post(url("armies:duplicate", army))
    owner.post(url("armies:delete", army))
    assert owner.get(url("builder:army", army)).status_code == 404
    copy = roster_of(Army.objects.last())
    assert (copy.name, copy.total) == ("The Deep Hold (copy)", 2924)
