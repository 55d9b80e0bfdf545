import html
import re

import pytest
from django.http import QueryDict
from django.urls import reverse

from armybuilder.models import Unit
from armybuilder.odds.filters import percent
from tests.helpers import RUNECALLER, give_army, url
from tests.made_up_language import unmarked_words

HTMX = {"HX-Request": "true", "HX-Target": "results"}
BOWS = {"race": "Elf", "weapons": ["Bow"]}
MANY_ATTACKS = {"race": "Elf", "stats": {"attacks": 99}}


def odds(client, page, headers=None, **query):
    return client.get(reverse(f"odds:{page}"), query, headers=headers)


def unalike(count):
    return [{**BOWS, "name": str(number), "extras": [{"name": "Paint", "points": number}]} for number in range(count)]


def query_of(address):
    return QueryDict(address.partition("?")[2]).dict()


def filled_menus(side):
    return [menu.html_name for menu in side.menus() if menu.field.options]


# Melee


@pytest.mark.parametrize(
    "words",
    [
        "Trample 1: +4.",
        "Cs 6 against Cs 5: 3+.",
        "Shock 2 +2.",
        "Enemy uphill −1.",
        "Lance +1.",
        "Steadfast cancels the +1",
    ],
)
def test_each_modifier_is_named(owner, army, words):
    warriors, tuskers = army.units.all()

    page = odds(owner, "melee", a=army.slug, a_unit=tuskers.pk, b=army.slug, b_unit=warriors.pk, position="uphill")

    assert words in page.text


def test_a_value_that_a_menu_does_not_offer_gives_way_to_its_first(owner, army):
    form = odds(owner, "melee", a=army.slug, a_wounds=99).context["form"]

    assert form.query()["a_wounds"] == "0"


def test_a_character_is_asked_only_what_applies_to_it(owner):
    army = give_army(owner, RUNECALLER)

    form = odds(owner, "melee", a=army.slug).context["form"]

    assert filled_menus(form.attacker) == ["a_unit", "a_wounds"]


def test_swapping_sides_takes_each_sides_settings_along(owner, army):
    page = odds(owner, "melee", a=army.slug, a_wounds=3, b="orc-warhost")

    swapped = query_of(page.context["swapped_address"])

    assert swapped.items() >= {"a": "orc-warhost", "b": army.slug, "b_wounds": "3"}.items()


def test_an_army_with_no_units_gets_a_message(owner):
    army = give_army(owner, name="Nobody")

    assert "Nobody has no units yet." in odds(owner, "melee", a=army.slug).text


def test_too_many_dice_get_a_message(owner):
    army = give_army(owner, MANY_ATTACKS, lift_caps=True)

    assert "at most 200 a side" in odds(owner, "melee", a=army.slug).text


def test_too_many_wounds_still_leave_one_round(owner):
    army = give_army(owner, {"race": "Elf", "stats": {"wounds": 99}})

    page = odds(owner, "melee", a=army.slug, b=army.slug).text

    assert "too many wounds for a fight to the end" in page
    assert "This round" in page


# Whose armies


def test_a_stranger_cannot_name_an_army_by_its_address(stranger, army):
    page = odds(stranger, "melee", a="orc-warhost", b=army.slug).text

    assert "Dwarf Tuskers</option>" not in page
    assert "One of those armies is not yours" in page


def test_a_share_link_offers_its_units(stranger, army):
    page = odds(stranger, "melee", a="orc-warhost", link=f"https://elsewhere/r/{army.share_token}/").text

    assert "Dwarf Tuskers</option>" in page


def test_a_share_link_does_not_give_away_the_armys_own_address(stranger, army):
    assert army.slug not in odds(stranger, "melee", link=army.share_token).text


@pytest.mark.parametrize("link", ["nonsense here", "\x00"])
def test_text_that_is_no_link_gets_a_message(stranger, link):
    assert "That is not the read-only link" in odds(stranger, "melee", link=link).text


# Replies to htmx


@pytest.mark.parametrize("page", ["melee", "shooting", "magic", "armies"])
def test_a_reply_to_htmx_holds_no_form_or_box(stranger, page):
    reply = odds(stranger, page, HTMX).text

    assert "<form" not in reply
    assert reply.count("<input") == reply.count('<input type="hidden"')


def test_a_page_left_open_from_an_earlier_release_is_loaded_again_with_its_choices(stranger):
    reply = odds(stranger, "melee", {"HX-Request": "true", "HX-Target": "odds"}, facing="rear")

    assert "facing=rear" in reply["HX-Redirect"]


def test_a_cache_tells_a_reply_from_the_page(stranger):
    assert "HX-Request" in odds(stranger, "melee")["Vary"]


def test_a_reply_puts_a_pasted_links_army_in_the_address(stranger, army):
    reply = odds(stranger, "melee", HTMX, b="orc-warhost", link=f"https://elsewhere/r/{army.share_token}/")

    query = query_of(reply["HX-Replace-Url"])

    assert query["b"] == army.share_token
    assert "link" not in query


# Shooting


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("12,5", "Long range −1."),
        (' 30" ', "Out of range"),
        ("far", "Give the range as a number of inches"),
    ],
)
def test_the_range_as_a_player_types_it(owner, typed, words):
    army = give_army(owner, BOWS)

    assert words in odds(owner, "shooting", a=army.slug, range=typed).text


def test_a_blank_range_is_close_range(owner):
    army = give_army(owner, BOWS)

    page = odds(owner, "shooting", a=army.slug).text

    assert "under fire" in page
    assert "Long range" not in page


def test_a_unit_that_cannot_shoot_gets_a_message(owner, army):
    assert "Dwarf Warriors has no missile weapon" in odds(owner, "shooting", a=army.slug).text


# Magic


@pytest.fixture
def mages_army(owner):
    return give_army(owner, {**RUNECALLER, "items": ["Staff of Magus"]})


def test_a_mages_chance_for_each_amount_of_mana(owner, mages_army):
    fourth_level = odds(owner, "magic", a=mages_army.slug).context["casting"].levels[3]

    assert fourth_level.chances == pytest.approx([0, 0, 10 / 216, 72 / 216], abs=0.003)


def test_a_scrolls_chance(owner, mages_army):
    assert "Scroll of Order 2: <b>42%</b>" in odds(owner, "magic", a=mages_army.slug).text


def test_a_unit_that_is_no_mage_gets_a_message(owner, army):
    assert "Dwarf Warriors is not a mage." in odds(owner, "magic", a=army.slug).text


# Army against army


@pytest.mark.parametrize(("charging", "row_units_chance"), [("", "wins"), ("a", "wins"), ("b", "loses")])
def test_a_cell_of_the_grid_opens_the_same_fight(owner, army, charging, row_units_chance):
    grid = odds(owner, "armies", a=army.slug, b="sample-wild-herds", charging=charging).context["grid"]
    cell = grid.rows[1].cells[2]

    ending = owner.get(reverse("odds:melee"), QueryDict(cell.melee_query)).context["melee"].ending

    assert getattr(ending, row_units_chance) == cell.wins


def test_too_many_units_for_the_grid_get_a_message(owner):
    army = give_army(owner, *unalike(26))

    assert "at most 25 different units" in odds(owner, "armies", a=army.slug).text


# How it fares


def test_the_panel_has_a_mages_chances(owner, mages_army):
    panel = owner.get(url("odds:worth", mages_army.units.get()))

    assert panel.context["worth"].casting == odds(owner, "magic", a=mages_army.slug).context["casting"]


def test_the_panel_says_when_there_are_too_many_dice(owner):
    army = give_army(owner, MANY_ATTACKS, lift_caps=True)

    assert "at most 200 a side" in owner.get(url("odds:worth", army.units.get())).text


def test_the_panel_says_how_many_foes_it_left_out(owner, unit):
    enemy = give_army(owner, *[BOWS] * 9)

    assert "and 1 more is left out" in owner.get(url("odds:worth", unit), {"b": enemy.slug}).text


def test_a_wrong_link_leaves_the_panels_chosen_enemy(owner, unit):
    panel = owner.get(url("odds:worth", unit), {"b": "human-kingdom", "link": "not a link"})

    assert "That is not the read-only link" in panel.text
    assert "Sworn Knights" in panel.text


def test_a_good_link_is_taken_though_the_enemy_before_it_is_gone(owner, unit, army):
    sources = owner.get(url("odds:worth", unit), {"b": "no-such-army", "link": army.share_token}).context["sources"]

    assert (sources.faults, sources.link_was_taken) == ([], True)


def test_the_standard_foes_stand_in_for_an_enemy_that_is_gone(owner, unit):
    panel = owner.get(url("odds:worth", unit), {"b": "no-such-army"})

    assert "another stands in for it" in panel.text
    assert "Human spears" in panel.text


@pytest.mark.usefixtures("made_up_language")
def test_the_panel_is_marked_for_translation(owner):
    army = give_army(owner, {**RUNECALLER, "name": "", "notes": "", "extras": []})

    assert unmarked_words(owner.get(url("odds:worth", army.units.get())).text) == []


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "<1%"), (0.5, "50%"), (0.999, ">99%"), (1 - 1e-15, "100%")]
)
def test_only_a_certainty_is_shown_as_one(chance, shown):
    assert percent(chance) == shown


# What the form keeps from one change to the next


def test_swapping_sides_keeps_the_situation(stranger):
    page = odds(stranger, "melee", charge="0", position="uphill")

    assert query_of(page.context["swapped_address"]).items() >= {"charge": "0", "position": "uphill"}.items()


@pytest.mark.parametrize(("unit", "wounds"), [("2", "3"), ("3", "0")])
def test_wounds_stay_with_the_unit_that_took_them(stranger, unit, wounds):
    page = odds(stranger, "melee", a="sample-dwarf-holds", a_shown="sample-dwarf-holds/2", a_unit=unit, a_wounds=3)

    assert page.context["form"].query()["a_wounds"] == wounds


def test_a_pasted_army_stays_in_the_menu(stranger, army):
    pasted = odds(stranger, "melee", link=f"/r/{army.share_token}/").context["form"].sources

    page = odds(stranger, "melee", HTMX, b="human-kingdom", links=pasted.links)

    assert f'<option value="{army.share_token}"' in page.text


def test_a_frozen_link_has_the_odds_of_the_army_as_it_stood(owner, stranger, army):
    owner.post(url("sharing:freeze", army))
    link = f"http://testserver/f/{army.frozen.get().token}/"
    army.delete()

    assert odds(stranger, "melee", link=link).context["melee"].cards[1].name == "Dwarf Warriors"


# The grid in parts


@pytest.fixture
def first_part(owner):
    army = give_army(owner, *unalike(15))
    return odds(owner, "armies", a=army.slug, b=army.slug)


def test_the_parts_of_a_grid_hold_each_row_once(owner, first_part):
    parts = [first_part.text]
    while more := re.search(r'hx-get="([^"]*row=[^"]*)"', parts[-1]):
        parts.append(owner.get(html.unescape(more[1]), headers=HTMX).text)

    names = [re.findall(r'<th scope="row">\s*(\d+)', part) for part in parts]
    assert list(map(len, names)) == [7, 7, 1]
    assert [name for part in names for name in part] == list(map(str, range(15)))


def test_a_part_is_not_added_to_the_grid_of_an_army_that_has_changed(owner, first_part):
    Unit.objects.exclude(army__owner=None).first().delete()

    assert "has just been changed" in owner.get(first_part.context["next_part"], headers=HTMX).text
