"""A club's day, on the organiser's laptop and the players' phones."""

import io
import re
from collections import Counter

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from armybuilder.device import listing
from armybuilder.events.services.entrants import add_players
from armybuilder.models import Battle, Event, Match, new_slug
from tests.browser.actions import PHONE, follow, press, slow_replies
from tests.browser.club import (
    confirm_score,
    go_to,
    hand_in,
    join,
    make_event,
    report,
    shown_games,
    shown_points,
    start_round,
    type_scores,
    wake,
)
from tests.browser.holding import wait_until_held
from tests.browser.table import BOYS, HERO, all_saved, apply, tap, tap_anyway
from tests.helpers import TUSKERS, WARRIORS

pytestmark = pytest.mark.browser

WITH_PHONES = ["Anvils", "Boars", "Crows", "Drakes", "Elms", "Fens"]
NO_PHONE = "Gulls"


@pytest.fixture(autouse=True)
def no_reference_to_hold(monkeypatch):
    """Fetching it would be most of a test's time."""
    monkeypatch.setattr(listing, "reference_entries", lambda revision: [])


class Day:
    """It keeps its own count of the points, to hold Muster's against."""

    def __init__(self, desk, phones):
        self.desk = desk
        self.phones = phones
        self.points = Counter(dict.fromkeys([*phones, NO_PHONE], 0))
        self.rounds = []

    def start(self, number):
        """Returns its games, with any that the organiser has to enter last."""
        start_round(self.desk, number)
        self.rounds.append(shown_games(self.desk))
        for phone in self.phones.values():
            wake(phone)
        self.points.update({game[0]: 3 for game in self.rounds[-1] if len(game) == 1})
        return sorted((game for game in self.rounds[-1] if len(game) == 2), key=lambda game: NO_PHONE in game)

    def win(self, winner, loser):
        scores = {winner: "2,400.5", loser: 1_500}
        if NO_PHONE in scores:
            self.overrule("Enter", scores)
        else:
            report(self.phones[loser], scores)
            confirm_score(self.phones[winner])
        self.points[winner] += 3

    def overrule(self, button, scores, reason=""):
        wake(self.desk)
        self.desk.locator(".games tr", has_text=next(iter(scores))).get_by_role("link", name=button).click()
        self.desk.wait_for_load_state()
        type_scores(self.desk, scores)
        self.desk.get_by_label("Why").fill(reason)
        press(self.desk, "Save the result")
        expect(self.desk.locator(".standings")).to_be_visible()


@pytest.mark.slow
def test_a_day_of_seven_players_with_a_bye_a_dispute_a_correction_and_a_drop(new_page, army_for):
    desk = new_page(service_workers="block")
    link = make_event(desk)
    phones = {name: new_page(**PHONE, service_workers="block") for name in WITH_PHONES}
    for name, phone in phones.items():
        army_for(phone, {**WARRIORS, "copies": 2}, TUSKERS, name=f"Host of the {name}")
        join(phone, link, name)
        hand_in(phone)
    go_to(desk, "Players")
    desk.get_by_label("Name").fill(NO_PHONE)
    press(desk, "Add")
    expect(desk.get_by_text("Armies ready: 6 of 7")).to_be_visible()
    day = Day(desk, phones)

    # Round 1 has a bye, and a score that its players differ on.
    (one, other), *others = day.start(1)
    expect(phones[one].locator("#own-game")).to_contain_text(f"Host of the {other}")
    expect(phones[one].get_by_role("timer")).to_contain_text("2:2")
    report(phones[one], {one: 900, other: 800})
    wake(phones[other])
    report(phones[other], {one: 800, other: 900}, button="That is wrong")
    expect(phones[other].locator("#own-game")).to_contain_text("the organiser decides")
    day.overrule("Decide", {one: 850, other: 850})
    day.points.update([one, other])
    for game in others:
        day.win(*game)

    # In round 2 a result of round 1 is corrected, and then a player leaves.
    for game in day.start(2):
        day.win(*game)
    go_to(desk, "Rounds")
    follow(desk, "Round 1")
    winner, loser = others[0]
    day.overrule("Correct", {winner: 100, loser: 200}, reason="The boxes were mixed up")
    day.points.update({winner: -3, loser: 3})
    go_to(desk, "Players")
    follow(desk, "Fens")
    press(desk, "Drop them")
    expect(desk.get_by_role("button", name="Bring them back")).to_be_visible()

    for game in day.start(3):
        day.win(*game)

    assert [len(games[-1]) for games in day.rounds] == [1, 1, 2]
    assert "Fens" not in str(day.rounds[2])
    assert len({frozenset(game) for games in day.rounds for game in games}) == 11  # no rematch, no second bye
    for page in (desk, phones["Anvils"]):
        wake(page)
        expect(page.get_by_role("heading", name="Final standings")).to_be_visible()
        assert shown_points(page) == {name: str(points) for name, points in day.points.items()}
    go_to(phones["Anvils"], "Rounds")
    follow(phones["Anvils"], "Round 1")
    expect(phones["Anvils"].locator("#record")).to_contain_text("The boxes were mixed up")

    with desk.expect_download() as download:
        desk.get_by_role("link", name="Event file").click()
    elsewhere = new_page(service_workers="block")
    elsewhere.goto("/events/import/")
    elsewhere.get_by_label("Event file").set_input_files(download.value.path())
    press(elsewhere, "Import it")
    expect(elsewhere.get_by_role("heading", name="Final standings")).to_be_visible()
    assert shown_points(elsewhere) == shown_points(desk)


@pytest.fixture
def game(new_page, army_for, network):
    """The desk, and the phones of two players who can see their table. Only the second one's network can fail."""
    desk = new_page(service_workers="block")
    link = make_event(desk)
    holds = new_page(**PHONE, service_workers="block")
    raiders = new_page(**PHONE, base_url=network.url, service_workers="allow")
    for phone, name, unit in ((holds, "Holds", HERO), (raiders, "Raiders", BOYS)):
        army_for(phone, unit, name=f"The {name}")
        join(phone, link[link.index("/join/") :], name)
        hand_in(phone)
    wake(desk)
    start_round(desk, 1)
    wake(holds)
    wake(raiders)
    return desk, holds, raiders


def end_the_battle(phone):
    tap(phone, "Table")
    tap(phone, "End the battle")
    apply(phone, "End the battle")


@pytest.mark.slow
@pytest.mark.parametrize("side", ["first", "second"])
def test_a_game_that_is_begun_and_ended_with_no_signal_fills_in_its_score(game, network, side):
    _desk, holds, raiders = game
    players = {entrant.name: entrant for entrant in Event.objects.get().entrants.all()}
    Match.objects.update(**{"first": players["Holds"], "second": players["Holds"], side: players["Raiders"]})
    Event.objects.update(revision=new_slug())
    raiders.reload()
    wait_until_held(raiders)
    network.stop()

    raiders.reload()
    press(raiders, "Play")
    tap(raiders, "Theirs")
    tap_anyway(raiders, "Wound Thane", times=4)
    end_the_battle(raiders)
    own, enemy = raiders.locator("#score").inner_text().split(" to ")
    network.restart()
    all_saved(raiders)

    wake(holds)
    expect(holds.locator("#own-game")).to_contain_text(f"Raiders says that you scored {enemy}, and they scored {own}.")
    confirm_score(holds)
    follow(raiders, "Back to the event")
    expect(raiders.locator("#own-game .notice.success")).to_contain_text(f"{own} – {enemy}")


def test_play_opens_one_battle_on_both_phones(game):
    _desk, holds, raiders = game
    press(holds, "Play")
    press(raiders, "Play")

    tap(holds, "Wound Thane")

    tap(raiders, "Theirs")
    expect(raiders.locator(".wounds-left")).to_have_text("3")
    assert Battle.objects.count() == 1


def test_a_score_that_is_typed_with_no_signal_stays_in_its_boxes(game, network):
    _desk, _holds, raiders = game
    follow(raiders, "Enter the score")
    type_scores(raiders, {"Raiders": 700, "Holds": 300})
    network.stop()

    press(raiders, "Send the score")

    expect(raiders.get_by_role("alert")).to_contain_text("did not confirm")
    network.restart()
    press(raiders, "Send the score")
    expect(raiders.locator("#own-game")).to_contain_text("You scored 700, and they scored 300.")


def test_the_standings_update_by_themselves(game, new_page):
    desk, _holds, _raiders = game
    wall = new_page(service_workers="block")
    wall.clock.install()
    wall.goto(f"/t/{Event.objects.get().share_token}/projector/")
    Day(desk, {}).overrule("Enter", {"Holds": 5, "Raiders": 1})

    wall.clock.run_for(16_000)

    expect(wall.locator(".standings tbody tr").first).to_contain_text("1–0–0")


def test_news_does_not_take_what_the_organiser_is_typing(page, new_page):
    link = make_event(page)
    go_to(page, "Players")
    page.get_by_label("Name").fill("Half a na")
    join(new_page(), link, "Holds")

    wake(page)

    expect(page.get_by_role("link", name="Holds")).to_be_visible()
    expect(page.get_by_label("Name")).to_have_value("Half a na")


def test_two_clicks_on_a_slow_line_make_one_round(page):
    make_event(page)
    Event.objects.get().entrants.create(name="Holds")
    Event.objects.get().entrants.create(name="Raiders")
    page.reload()
    slow_replies(page, 500)

    page.get_by_role("button", name="Draw round 1").dblclick()

    expect(page.get_by_role("button", name="Publish the round")).to_be_visible()
    assert Event.objects.get().rounds.count() == 1


def test_a_pile_of_slips_is_typed_without_the_mouse(page):
    make_event(page)
    add_players(Event.objects.get(), "ABCDEF")
    start_round(page, 1)
    page.locator(".games").get_by_role("link", name="Enter").first.click()

    for table in "123":
        expect(page.get_by_role("heading", name=f"table {table}")).to_be_visible()
        expect(page.locator("#id_first")).to_be_focused()
        for key in (table, "Tab", "0", "Enter"):
            page.keyboard.press(key)

    expect(page.get_by_role("heading", name="Round 1 is complete")).to_be_visible()
    assert [match.scores for match in Match.objects.order_by("table")] == [[1, 0], [2, 0], [3, 0]]


def test_a_new_event_is_in_the_browsers_time_zone(new_page):
    page = new_page(timezone_id="Pacific/Auckland")

    make_event(page)

    assert Event.objects.get().time_zone == "Pacific/Auckland"


def test_each_army_starts_a_page_of_its_own(game):
    desk, _holds, _raiders = game
    go_to(desk, "Players")
    follow(desk, "Print them all")
    expect(desk.get_by_role("heading", name="2 armies")).to_be_visible()

    expect(desk.locator(".paper").first).to_have_css("background-color", "rgb(255, 255, 255)")  # print.css is there
    pages = PdfReader(io.BytesIO(desk.pdf(format="A4"))).pages

    assert [re.findall(r"(\w+) · The", page.extract_text()) for page in pages] == [["Holds"], ["Raiders"]]
