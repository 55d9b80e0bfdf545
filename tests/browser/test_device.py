"""The service worker and the device's pages, with the server stopped, hanging and restarted."""

import json
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from armybuilder.armies.services import put_in_bin
from armybuilder.device import context, listing, views
from armybuilder.device.entries import Entry, Fallback
from armybuilder.models import Army
from tests.browser.actions import PHONE, follow, press, saved
from tests.browser.holding import cache_names, held_copy, wait_until, wait_until_held
from tests.browser.network import Network
from tests.helpers import WARRIORS, url

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PASSWORD = "a long pass phrase"
FEW_FILES = (  # enough for the notice of a copy's age, and for the links to what is held
    *(f"/static/css/{name}.css" for name in ("base", "pages", "device")),
    *(f"/static/js/{name}.js" for name in ("outbox", "requests", "words")),
    *(f"/static/js/device/{name}.js" for name in ("ages", "held_copy", "held_links", "holdings")),
)
AS_ON_IOS_15 = "delete AbortSignal.timeout; delete Array.prototype.at; delete window.structuredClone"
AS_OVER_PLAIN_HTTP = "delete Navigator.prototype.serviceWorker; delete window.caches"
UNSENT = {
    "muster.outbox.1": json.dumps({"id": "1", "owner": "somebody", "order": 1}),
    "muster /battles/abc/tap/": json.dumps([{"id": "2"}, {"id": "3"}]),
    "muster.battle.abc": "{}",
}


def serve_release(monkeypatch, **changes):
    served = replace(views.current_release(), **changes)
    for module in (context, listing, views):
        monkeypatch.setattr(module, "current_release", lambda: served)


@pytest.fixture(autouse=True)
def little_to_hold(request, monkeypatch):
    """Fetching every file and all of the reference would be most of each test's time."""
    if "everything_to_hold" not in request.fixturenames:
        serve_release(monkeypatch, files=FEW_FILES)
        monkeypatch.setattr(listing, "reference_entries", lambda revision: [])


@pytest.fixture
def everything_to_hold():
    """Turns `little_to_hold` off."""


@pytest.fixture
def page(new_page, network):
    page = new_page(base_url=network.url, service_workers="allow", **PHONE)
    page.add_init_script(AS_ON_IOS_15)
    return page


@pytest.fixture
def army(page, army_for):
    """One that the device holds. The home page is open."""
    army = army_for(page, WARRIORS, name="The Deep Hold")
    page.goto("/")
    wait_until_held(page)
    return army


def heading(page):
    return page.get_by_role("heading", level=1)


def sign_in(page):
    User.objects.create_user("borri", password=PASSWORD)
    page.goto("/account/sign-in/")
    page.get_by_label("Username").fill("borri")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("link", name="Account")).to_be_visible()


def leave_unsent(page):
    page.evaluate("(items) => Object.assign(localStorage, items)", UNSENT)


def own_keys(page):
    return {key for key in page.evaluate("Object.keys(localStorage)") if key.startswith("muster")}


# With no server


def test_with_the_server_stopped_a_player_goes_from_home_to_play_and_searches_the_reference(
    everything_to_hold, page, army, network
):
    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))
    network.stop()

    page.goto("/")
    expect(page.locator("#held-notice")).to_contain_text("ago")
    follow(page, "The Deep Hold")
    expect(page.locator(".unit-card")).to_contain_text("Dwarf Warriors")
    follow(page, "Play")
    expect(heading(page)).to_have_text("Start a battle")
    follow(page, "Reference")
    page.get_by_role("searchbox").fill("Térrors")
    expect(page.locator("#results h3")).to_have_text(["Fearless", "Terror"])
    assert failed == []


def test_with_the_server_stopped_a_search_gives_a_words_meaning_first(everything_to_hold, page, army, network):
    network.stop()

    page.goto("/reference/?q=stands")

    expect(page.locator("#results h3").first).to_have_text("Stand")


def test_a_copy_says_how_long_ago_it_was_last_up_to_date(page, army, network):
    network.stop()
    page.clock.set_fixed_time(page.evaluate("Date.now() / 1000") + 3.5 * 60 * 60)

    page.goto("/")

    expect(page.locator("#held-notice")).to_contain_text("3 hours ago")


@pytest.mark.parametrize("fail", [Network.stop, Network.hang], ids=["stopped", "hanging"])
def test_a_page_that_needs_the_server_says_so_and_offers_what_is_held(page, army, network, fail):
    fail(network)

    page.goto("/odds/")

    expect(heading(page)).to_have_text("This page needs a connection")
    expect(page.get_by_role("link", name="The Deep Hold")).to_be_visible()


def test_a_gateways_fault_counts_as_no_server_until_the_server_is_back(page, army, network):
    network.answer_with(502)
    page.goto(url("builder:army", army))
    expect(page.locator("#held-notice")).to_be_visible()

    network.restart()
    follow(page, "Try again")

    expect(page.locator("#save-state")).to_have_text("Saved")


def test_with_the_server_hanging_a_held_page_opens_and_its_files_do_not_wait_again(page, army, network):
    network.hang()
    network.requests.clear()

    page.goto(url("builder:army", army), wait_until="commit")

    expect(page.locator(".unit-card")).to_contain_text("Dwarf Warriors")
    page.wait_for_function("() => getComputedStyle(document.body).display === 'flex'")
    assert "GET /static/css/base.css" not in network.requests


def test_a_reply_that_takes_two_seconds_still_comes_from_the_server(page, army, network):
    network.delay("/", seconds=2)

    page.goto("/")

    expect(page.locator("#held-notice")).to_have_count(0)


def test_a_costly_page_is_waited_for_while_the_server_is_alive(page, army, network):
    network.delay("/bin/", seconds=3.5)

    page.goto("/bin/")

    expect(page.get_by_text("The bin is empty.")).to_be_visible()


def test_a_page_that_matches_a_fallback_is_answered_by_the_held_page_that_it_names(page, army, network, monkeypatch):
    monkeypatch.setattr(listing, "battle_fallbacks", lambda: [Fallback(r"^/battles/[\w-]+/$", "/")])
    monkeypatch.setattr(listing, "reference_entries", lambda revision: [Entry("/bin/")])  # to tell when it has come
    page.reload()
    wait_until_held(page)
    network.stop()

    page.goto("/battles/unheard-of/")

    expect(heading(page)).to_have_text("Your armies")


@pytest.mark.parametrize(("headers", "is_answered"), [({}, True), ({"HX-Request": "true"}, False)])
def test_a_copy_answers_a_scripts_fetch_but_never_htmx(page, army, network, headers, is_answered):
    network.stop()

    fetch = "(headers) => fetch('/', { headers }).then((reply) => reply.headers.has('Muster-Held-At'), () => false)"

    assert page.evaluate(fetch, headers) == is_answered


def test_a_form_on_a_copy_waits_for_the_server_to_be_back(page, army, network):
    network.stop()
    page.goto("/")
    press(page, "New army")
    expect(page.get_by_text("That needs a connection to Muster.")).to_be_visible()

    network.restart()
    press(page, "New army")

    expect(page.locator("#save-state")).to_have_text("Saved")
    assert Army.objects.filter(owner=army.owner).count() == 2


# Keeping up to date


def test_an_edit_in_the_builder_is_held_with_no_page_load_and_only_what_changed_is_fetched(page, army, network):
    page.goto(url("builder:unit", army.units.get()))
    network.requests.clear()

    page.get_by_label("Unit name").fill("Longbeards")
    saved(page)

    wait_until(lambda: "Longbeards" in held_copy(page, url("builder:army", army)))
    assert "GET /device/offline/" not in network.requests


def test_an_army_that_is_no_longer_listed_is_dropped(page, army):
    put_in_bin(army)

    page.reload()

    wait_until(lambda: held_copy(page, url("builder:army", army)) == "")


def test_an_older_releases_files_go_only_once_its_last_page_is_closed(page, army, monkeypatch):
    older = f"muster-files-{views.current_release().name}"
    serve_release(monkeypatch, name="next")
    newer_page = page.context.new_page()
    newer_page.goto("/")
    wait_until_held(newer_page)
    assert older in cache_names(newer_page)

    page.close()
    newer_page.reload()

    wait_until(lambda: sorted(cache_names(newer_page)) == ["muster-files-next", "muster-pages"])


# One owner


def test_another_visitor_clears_what_was_held_even_if_their_list_never_comes(page, army, network):
    network.delay("/device/list.json", seconds=60)
    page.context.clear_cookies()

    page.goto("/")

    wait_until(lambda: held_copy(page, url("builder:army", army)) == "")


def test_signing_out_clears_the_device(page, army, network):
    sign_in(page)
    wait_until_held(page)
    page.goto("/account/")
    other_tab = page.context.new_page()
    other_tab.goto("/healthz")  # it has no scripts, so it only looks
    network.delay("/account/sign-out/", seconds=60)  # or the next page would clear it for being another visitor's

    page.get_by_role("button", name="Sign out").click(no_wait_after=True)

    wait_until(lambda: "POST /account/sign-out/" in network.requests)
    assert cache_names(other_tab) == []


@pytest.fixture
def plain_page(new_page):
    """As at a laptop's Wi-Fi address."""
    page = new_page(service_workers="block")
    page.add_init_script(AS_OVER_PLAIN_HTTP)
    return page


def test_with_no_worker_signing_out_counts_what_is_unsent_and_clears_it_on_a_yes(plain_page):
    sign_in(plain_page)
    plain_page.goto("/account/")
    leave_unsent(plain_page)

    press(plain_page, "Sign out")
    expect(plain_page.locator("#unsent-warning")).to_contain_text("not yet sent: 3")
    press(plain_page, "Lose them and sign out")

    expect(plain_page.get_by_text("Signed out.")).to_be_visible()
    assert own_keys(plain_page) == set()


def test_a_no_to_the_warning_keeps_what_is_unsent(plain_page):
    plain_page.goto("/device/")
    leave_unsent(plain_page)

    press(plain_page, "Forget this device")
    press(plain_page, "Keep them")

    assert own_keys(plain_page) == set(UNSENT)


def test_deleting_the_account_clears_the_device(plain_page):
    sign_in(plain_page)
    plain_page.goto("/account/delete/")
    leave_unsent(plain_page)

    plain_page.get_by_label("Password").fill(PASSWORD)
    press(plain_page, "Delete my account")

    expect(plain_page.get_by_text("Your account is deleted.")).to_be_visible()
    wait_until(lambda: own_keys(plain_page) == set())


def forget(page):
    follow(page, "This device")
    expect(page.get_by_role("link", name="The Deep Hold")).to_be_visible()
    press(page, "Forget this device")
    wait_until(lambda: not has_a_worker(page))


def has_a_worker(page):
    return page.evaluate("navigator.serviceWorker.getRegistration().then(Boolean)")


def test_a_forgotten_device_stays_empty(page, army):
    forget(page)

    page.goto("/")
    follow(page, "This device")

    assert not has_a_worker(page)
    assert cache_names(page) == []


def test_a_forgotten_device_fills_again_when_the_player_asks(page, army):
    forget(page)

    press(page, "Keep pages on this device")

    expect(page.get_by_role("link", name="The Deep Hold")).to_be_visible()
    wait_until(lambda: has_a_worker(page))
