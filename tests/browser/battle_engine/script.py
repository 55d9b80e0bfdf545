"""Runs the page's battle engine in Chromium, with no server and no battle page."""

import json
from contextlib import contextmanager
from urllib.parse import urlsplit

from armybuilder.battles.page_data import rules_data, side_data
from armybuilder.games.registry import GAMES
from armybuilder.sharing.snapshots import snapshot_of
from tests.helpers import ROOT, read

ORIGIN = "http://muster.test"  # every request is answered from the repository's files
DRIVER = "/tests/browser/battle_engine/driver.js"


def stored_army(*units, **fields):
    """As a battle stores it. Units are written as in the army file, and are Humans unless they say otherwise."""
    design = read(*({"race": "Human", **unit} for unit in units), **fields)
    game = GAMES[design.game]
    catalogue = game.catalogue(None)
    return snapshot_of(game, design, game.price(design, catalogue), catalogue)


def sides_of(*stored_sides):
    return [side_data(stored) for stored in stored_sides]


def _answer(route):
    path = urlsplit(route.request.url).path
    if path == "/":
        route.fulfill(content_type="text/html", body="<!doctype html>")
    else:
        route.fulfill(content_type="text/javascript", path=ROOT / path.lstrip("/"))


class Script:
    def __init__(self, page):
        self.page = page

    def call(self, function, *arguments):
        """Calls a function of driver.js. Playwright passes one string much faster than many objects."""
        answer = self.page.evaluate(
            "([name, json]) => JSON.stringify(driver[name](...JSON.parse(json)))", [function, json.dumps(arguments)]
        )
        return json.loads(answer)


@contextmanager
def script_in(chromium):
    with chromium.new_context() as context:
        context.route("**/*", _answer)
        page = context.new_page()
        page.goto(ORIGIN)
        page.evaluate("async (address) => { window.driver = await import(address); }", DRIVER)
        script = Script(page)
        script.call("useRules", rules_data("en"))
        yield script
