"""What a player's browser sees: the bytes of a first load, and the times from a click to its total and its reply."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from scripts.chromium import launch
from scripts.harness import Player

_CLICK = """async (selector) => {
  const total = () => document.getElementById("total").textContent;
  const before = total();
  const start = performance.now();
  const timeUntil = (hasHappened) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error("Nothing came of the click.")), 10000);
    const watcher = new MutationObserver(() => {
      if (!hasHappened()) return;
      watcher.disconnect();
      document.body.offsetHeight;  // the layout counts too
      done(performance.now() - start);
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  });
  const times = [timeUntil(() => total() !== before), timeUntil(() => !document.body.matches(".provisional"))];
  document.querySelector(selector).click();
  return Promise.all(times);
}"""
_BYTES = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""
_TRAITS = ("#traits-terror", "#traits-stubborn", "#traits-stakes")


class Conditions(NamedTuple):
    slowdown: int = 1  # of the processor
    latency: int = 0  # milliseconds


class Times(NamedTuple):
    """Medians, in milliseconds from the click."""

    total: float
    reply: float


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright)


def opened(browser: Browser, player: Player, address: str) -> Page:
    """With nothing cached."""
    origin = f"http://127.0.0.1:{player.connection.port}"
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.context.add_cookies([{"name": "muster_guest", "value": player.cookies["muster_guest"], "url": origin}])
    page.goto(origin + address, wait_until="networkidle")
    return page


def first_load(browser: Browser, player: Player, address: str) -> int:
    page = opened(browser, player, address)
    size: int = page.evaluate(_BYTES)
    page.close()
    return size


def time_clicks(browser: Browser, player: Player, unit: str, cases: list[Conditions], rounds: int) -> list[Times]:
    """Each round has one click under each of the conditions."""
    page = opened(browser, player, f"{unit}#traits")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    measured: dict[Conditions, list[Times]] = {conditions: [] for conditions in cases}
    for selector in islice(cycle(_TRAITS), rounds):
        for conditions in cases:
            network = {
                "offline": False,
                "latency": conditions.latency,
                "downloadThroughput": -1,
                "uploadThroughput": -1,
            }
            devtools.send("Network.emulateNetworkConditions", network)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": conditions.slowdown})
            page.wait_for_timeout(150)
            measured[conditions].append(Times(*page.evaluate(_CLICK, selector)))
    return [Times(*map(median, zip(*times, strict=True))) for times in measured.values()]
