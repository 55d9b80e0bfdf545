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
AS_ON_IOS_15 = """
    for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed"]) delete Array.prototype[name];
    delete String.prototype.at;
    delete Object.hasOwn;
    delete Object.groupBy;
    delete window.structuredClone;
"""


def stored_army(*units, **fields):
    """As a battle stores it. Units are written as in the army file, and are Humans unless they say otherwise."""
    design = read(*({"race": "Human", **unit} for unit in units), **fields)
    game = GAMES[design.game]
    catalogue = game.catalogue(None)
    roster = game.price(design, catalogue)
    return snapshot_of(game, design, roster, game.with_inventions(catalogue, design.inventions))


def sides_of(*stored_sides):
    return [side_data(stored) for stored in stored_sides]


def armies(own_units, enemy_units):
    """The keys of their pieces are 0-0, 0-1 and so on, and 1-0, 1-1 and so on."""
    return [_side_in_order(own_units), _side_in_order(enemy_units)]


def _side_in_order(units):
    """A roster sorts its units by category, which would make a test's keys hard to follow."""
    side = side_data(stored_army(*({**unit, "name": f"Unit {number}"} for number, unit in enumerate(units))))
    in_order = sorted(zip(side["pieces"], side["card_places"], strict=True), key=lambda pair: pair[0]["name"])
    return {**side, "pieces": [piece for piece, _place in in_order], "card_places": [place for _, place in in_order]}


def wounding(key, wounds):
    side, unit = key.split("-")
    return {"do": "wound", "side": int(side), "unit": int(unit), "amount": wounds}


def casting(spell, piece=None, **marker):
    """By side 0, unless the marker says otherwise. With no piece it covers the army."""
    return {"do": "cast", "marker": {"spell": spell, "piece": piece, **marker}}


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

    def ask(self, sides, what, **question):
        """One of driver.js's QUESTIONS."""
        (answer,) = self.call("ask", sides, [{"what": what, **question}])
        return answer


@contextmanager
def script_in(chromium):
    with chromium.new_context() as context:
        context.route("**/*", _answer)
        context.add_init_script(AS_ON_IOS_15)
        page = context.new_page()
        page.goto(ORIGIN)
        page.evaluate("async (address) => { window.driver = await import(address); }", DRIVER)
        script = Script(page)
        script.call("useRules", rules_data("en"))
        yield script
