import json

import pytest
from django.urls import reverse

from tests.commands import refusal, send, undo
from tests.events.club import Club
from tests.helpers import give_army, roster_of, url
from tests.made_up_language import unmarked_words

pytestmark = pytest.mark.django_db

FOOT = {"race": "Human", "armour": ["Light Armour", "Shield"]}
BOWS = {"race": "Elf", "weapons": ["Bow"]}
MANY_ATTACKS = {"race": "Elf", "stats": {"attacks": 99}}
MORE_MIGHT = "stats/might/5"


def ask(client, **keys):
    return client.post("/api/odds", json.dumps({"type": "value", **keys}), content_type="application/json")


def matchup(client, yours, theirs):
    return client.get(reverse("odds:armies"), {"a": yours.slug, "b": theirs.slug})


def test_the_api_agrees_with_the_designer(owner):
    unit = {**FOOT, "traits": ["Drilled"]}
    army = give_army(owner, unit)
    shown = owner.get(url("odds:unit-value", army.units.get())).context["unit"]

    assert ask(owner, unit=unit).json() == {
        "points": roster_of(army).cards[0].points,
        "fair_points": shown.fair_points,
        "role": "melee",
        "verdict": shown.verdict,
        "not_modelled": ["Drilled"],
    }


@pytest.mark.parametrize("keys", [{}, {"unit": {"race": "Humn"}}, {"unit": MANY_ATTACKS, "lift_caps": True}])
def test_the_api_refuses_what_it_cannot_rate(client, keys):
    assert ask(client, **keys).status_code == 400


def test_the_designer_says_when_there_are_too_many_dice(owner):
    army = give_army(owner, MANY_ATTACKS, lift_caps=True)

    assert "at most 200 a side" in owner.get(url("odds:unit-value", army.units.get())).text


@pytest.mark.usefixtures("made_up_language")
def test_a_books_charts_are_marked_for_translation(owner):
    army_book = give_army(owner, {**BOWS, "name": "X"}, type="list")

    page = owner.get(url("odds:own-value", army_book)).text

    assert "<svg viewBox" in page
    assert unmarked_words(page) == []


def test_an_army_counts_every_copy_and_a_unit_that_cannot_be_rated(owner):
    army = give_army(owner, {**FOOT, "copies": 3}, MANY_ATTACKS, lift_caps=True)

    value = owner.get(url("odds:own-value", army)).context["value"]

    assert value.points == sum(card.total for card in roster_of(army).cards)
    assert value.fair_points == 3 * ask(owner, unit=FOOT).json()["fair_points"] + roster_of(army).cards[1].total


def test_a_dear_troop_type_is_drawn_above_its_twin(owner):
    gilded = {**FOOT, "name": "Gilded", "extras": [{"name": "Gilding", "points": 60}]}
    army_book = give_army(owner, {**FOOT, "name": "Plain"}, gilded, type="list")

    (chart,) = owner.get(url("odds:own-value", army_book)).context["charts"]

    plain, dear = chart.troops
    assert dear.x == plain.x
    assert dear.y < plain.y


def test_a_list_of_units_gives_causes_and_no_comparisons(owner):
    army = give_army(owner, FOOT, {**FOOT, "extras": [{"name": "Gilding", "points": 60}]})

    page = owner.get(url("odds:own-value", army)).text

    assert "for what is not modelled: Gilding" in page
    assert "starter nearest" not in page


def test_an_armys_page_links_to_its_fair_prices(owner):
    army = give_army(owner, FOOT)

    assert url("odds:own-value", army) in owner.get(army.get_absolute_url()).text


def test_the_top_of_a_roster_is_sent_the_verdict_alone(owner):
    headers = {"HX-Request": "true", "HX-Target": "army-verdict"}

    reply = owner.get(url("odds:own-value", give_army(owner, FOOT)), headers=headers).text

    assert "This army fights like" in reply
    assert "<table" not in reply


def test_the_workings_are_in_per_cents_that_can_pass_a_hundred(owner):
    unit = give_army(owner, {**BOWS, "stats": {"missile_attacks": 8, "might": 8}}).units.get()

    page = owner.get(url("odds:unit-value", unit))

    most = max(bout.dealt.total for bout in page.context["unit"].bouts.values())
    assert most > 1
    assert f"{most:.0%}" in page.text


# Best buys


def test_applying_a_buy_twice_applies_it_once(owner):
    unit = give_army(owner, {**FOOT, "stats": {"might": 4}}).units.get()

    send(owner, "odds:apply-buy", unit, buy=MORE_MIGHT)
    send(owner, "odds:apply-buy", unit, buy=MORE_MIGHT)

    unit.refresh_from_db()
    assert unit.document["stats"] == {"might": 5}


def test_one_undo_takes_a_buy_back(owner):
    unit = give_army(owner, {**FOOT, "stats": {"might": 4}}).units.get()
    send(owner, "odds:apply-buy", unit, buy=MORE_MIGHT)

    undo(owner, unit.army)

    unit.refresh_from_db()
    assert unit.document["stats"] == {"might": 4}


def test_a_lone_units_buys_heed_no_share_of_an_army(owner):
    unit = give_army(owner, {**FOOT, "stats": {"might": 4}, "category": "rare"}, points_limit=None).units.get()
    assert "Best buy" in owner.get(url("odds:worth", unit)).text

    send(owner, "odds:apply-buy", unit, buy=MORE_MIGHT)

    unit.refresh_from_db()
    assert unit.document["stats"] == {"might": 5}


@pytest.fixture
def unit_at_the_limit(owner):
    unit = {**FOOT, "stats": {"might": 4}}
    return give_army(owner, unit, points_limit=ask(owner, unit=unit).json()["points"] + 20).units.get()


def test_no_buy_takes_the_army_over_its_limit(owner, unit_at_the_limit):
    buys = owner.get(url("odds:worth", unit_at_the_limit)).context["worth"].buys

    assert buys
    assert max(buy.offer.points for buy in buys) <= 20


def test_a_buy_that_no_longer_fits_is_refused(owner, unit_at_the_limit):
    assert "would now break" in refusal(send(owner, "odds:apply-buy", unit_at_the_limit, buy=MORE_MIGHT))


@pytest.fixture(params=["over-limit", "rare-max"])
def unit_past_a_limit(owner, request):
    unit = {**FOOT, "stats": {"might": 4}}
    points = ask(owner, unit=unit).json()["points"]
    if request.param == "over-limit":
        army = give_army(owner, unit, points_limit=points - 1)
    else:
        army = give_army(owner, {**unit, "category": "rare"}, points_limit=2 * points)
    assert request.param in [problem.code for problem in roster_of(army).problems]
    return army.units.get()


def test_no_buy_is_offered_past_a_limit_that_is_broken_already(owner, unit_past_a_limit):
    buys = owner.get(url("odds:worth", unit_past_a_limit)).context["worth"].buys

    assert [buy for buy in buys if buy.offer.points > 0] == []


def test_no_buy_is_applied_past_a_limit_that_is_broken_already(owner, unit_past_a_limit):
    assert "would now break" in refusal(send(owner, "odds:apply-buy", unit_past_a_limit, buy=MORE_MIGHT))


@pytest.mark.parametrize(("spare", "words"), [(0, "No points are left"), (1, "1 point is left")])
def test_a_full_army_is_told_why_it_has_no_buys(owner, spare, words):
    plain = {"race": "Human"}
    army = give_army(owner, plain, points_limit=ask(owner, unit=plain).json()["points"] + spare)

    assert words in owner.get(url("odds:worth", army.units.get())).text


def test_buys_say_that_their_worth_is_not_the_change_in_fair_price(owner):
    assert "by more or by less" in owner.get(url("odds:worth", give_army(owner, FOOT).units.get())).text


# Army against army


@pytest.mark.parametrize(("copies", "verdict"), [(1, "Theirs is the"), (2, "An even match"), (3, "Yours is the")])
def test_the_grid_leads_with_a_verdict(owner, copies, verdict):
    page = matchup(owner, give_army(owner, {**FOOT, "copies": copies}), give_army(owner, FOOT, FOOT))

    assert verdict in page.text


def test_the_verdict_comes_before_the_pickers(owner):
    army = give_army(owner, FOOT)

    page = matchup(owner, army, army).text

    assert page.index("An even match") < page.index('id="sides"')


def test_the_grid_names_what_the_fair_prices_leave_out(owner):
    page = matchup(owner, give_army(owner, {**FOOT, "traits": ["Drilled"]}), give_army(owner, FOOT))

    assert "Drilled." in page.text


def test_alike_units_share_a_row(owner):
    army = give_army(owner, {**FOOT, "name": "Left", "copies": 2}, BOWS, {**FOOT, "name": "Right"})

    foot, _bows = matchup(owner, army, army).context["grid"].rows

    assert str(foot.heading.name) == "Left and Right"
    assert foot.heading.count == 3


def test_a_cell_has_the_volley_of_the_side_that_shoots(owner):
    archers, foot = give_army(owner, BOWS), give_army(owner, FOOT)
    volley = owner.get(reverse("odds:shooting"), {"a": archers.slug, "b": foot.slug}).context["shooting"]

    (cell,) = matchup(owner, archers, foot).context["grid"].rows[0].cells

    assert cell.shoots == volley.strike.attack.mean_wounds
    assert cell.is_shot == 0


# An event


@pytest.fixture
def club():
    club = Club("Ann Bo Cy")
    club["Ann"].hand_in(FOOT)
    club["Bo"].hand_in(FOOT, BOWS)
    return club


def test_an_organiser_sees_the_strongest_army_first(club):
    rated = club.organiser.get(club.url("fair-prices")).context["rated"]

    assert [entrant.name for entrant, _value in rated] == ["Bo", "Ann"]


def test_a_player_cannot_see_the_fair_prices_of_an_event(club):
    assert club["Ann"].client.get(club.url("fair-prices")).status_code == 404
