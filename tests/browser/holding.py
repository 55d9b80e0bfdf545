"""What the service worker holds, for the browser tests."""

import time

from tests.browser.actions import PATIENCE_MS

PAUSE_SECONDS = 0.05
LOOKS = round(PATIENCE_MS / 1000 / PAUSE_SECONDS)

_RECORD = """async () => {
  const record = await caches.match("/device/record", { cacheName: "muster-pages" });
  return record ? (await record.json()).entries : [];
}"""
_COPY = """async (address) => (await caches.match(address, { cacheName: "muster-pages" }))?.text() ?? ''"""


def wait_until(is_so):
    """For what a worker does in the background, which no locator can see."""
    for _ in range(LOOKS):
        if is_so():
            return
        time.sleep(PAUSE_SECONDS)
    raise AssertionError("It never came about.")


def wait_until_held(page):
    """Until the worker is in charge of the page, and holds all that the server now lists."""
    listed = _versions(page.request.get("/device/list.json").json()["entries"])
    wait_until(lambda: _versions(page.evaluate(_RECORD)) == listed)
    wait_until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))


def _versions(entries):
    return {entry["address"]: entry["version"] for entry in entries}


def held_copy(page, address):
    """Its text, or "" if there is none."""
    return page.evaluate(_COPY, address)


def cache_names(page):
    return page.evaluate("caches.keys()")
