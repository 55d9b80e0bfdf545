import os
import secrets

import pytest
from playwright.sync_api import sync_playwright

from armybuilder.armies.services import create_army
from armybuilder.core import guests
from scripts.chromium import launch
from tests.browser.actions import DESKTOP, PATIENCE_MS
from tests.browser.network import Network
from tests.helpers import owner_for, read

# Playwright runs an event loop in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium, live_server, transactional_db):
    """Opens a page in a browser of its own. A script error or a blocked resource fails the test."""
    contexts = []
    complaints = []

    def note_if_blocked(message):
        if "Content Security Policy" in message.text:
            complaints.append(f"{message.location}: {message.text}")

    def open_page(**options):
        context = chromium.new_context(**{"base_url": live_server.url, **DESKTOP, **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        context.on("console", note_if_blocked)
        context.add_cookies([{"name": guests.COOKIE, "value": secrets.token_hex(24), "url": live_server.url}])
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def network(live_server, new_page):
    """It asks for `new_page` so that it is closed first, while the database is still there."""
    with Network(live_server.url) as network:
        yield network


@pytest.fixture
def army_for():
    """Stores an army for the guest whose browser has this page open. Units are written as in the army file."""

    def make(page, *units, **fields):
        cookie = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == guests.COOKIE)
        return create_army(owner_for(cookie), read(*units, live=True, **fields))

    return make
