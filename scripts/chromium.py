"""Finds and starts Chromium for the tests. Run as a module, it exits 0 if that works."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, Error, Playwright, sync_playwright

# The headless shell, which is what Playwright itself would download, needs a third less time than the whole browser.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
USUAL_PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)


def launch(playwright: Playwright) -> Browser:
    installed = [*map(shutil.which, NAMES), *(place for place in USUAL_PLACES if Path(place).exists())]
    # With no path, Playwright looks for its own download.
    path = os.environ.get("MUSTER_CHROMIUM") or next(filter(None, installed), None)
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic", "--disable-gpu"])


if __name__ == "__main__":
    with sync_playwright() as playwright:
        try:
            launch(playwright).close()
        except Error as error:
            sys.exit(error.message.splitlines()[0])
