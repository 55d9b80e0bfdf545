"""What a player's browser sees: the bytes of the builder's first load, and the time from a click to the new total."""

from statistics import median

from playwright.sync_api import sync_playwright

from scripts.chromium import launch
from scripts.harness import Player

_CLICK = """async (id) => {
  const total = () => document.getElementById("total").textContent, before = total(), start = performance.now();
  await new Promise((done, fail) => {
    setTimeout(() => fail(new Error("The total did not change.")), 5000);
    const watcher = new MutationObserver(() => total() !== before && (watcher.disconnect(), done()));
    watcher.observe(document.body, { subtree: true, characterData: true, childList: true });
    document.getElementById(id).click();
  });
  document.body.offsetHeight;  // the layout counts too
  return performance.now() - start;
}"""
_BYTES = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def measure(player: Player, unit: str, clicks: int) -> tuple[int, float]:
    with sync_playwright() as playwright:
        origin = f"http://127.0.0.1:{player.connection.port}"
        page = launch(playwright).new_page(viewport={"width": 1440, "height": 900})
        page.context.add_cookies([{"name": "muster_guest", "value": player.cookies["muster_guest"], "url": origin}])
        page.goto(origin + unit, wait_until="networkidle")
        size = page.evaluate(_BYTES)
        times = []
        for click in range(clicks):
            times.append(page.evaluate(_CLICK, ("traits-terror", "weapons-lance", "traits-stubborn")[click % 3]))
            page.wait_for_timeout(100)
        return size, median(times)
