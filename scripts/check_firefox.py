"""Tries saving, printing and offline play in Firefox, which the browser tests cannot drive.

python -m scripts.check_firefox [--port N] [--keep FOLDER]

Run it with the Python in .venv. It needs Firefox and geckodriver on the PATH. It serves a throwaway site, and stops and
starts it as a lost signal would. Each check runs at a phone's width and at a desktop's.
"""

import argparse
import base64
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pypdf import PdfReader
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from scripts.harness import LAUNCHER, ROOT, clean_environment

SCREENS = {"phone": {"width": 360, "height": 640}, "desktop": {"width": 1440, "height": 900}}
PATIENCE_SECONDS = 40  # the outbox waits for up to 15 between tries
A4_CENTIMETRES = (21.0, 29.7)

IS_ALL_HELD = """return (async () => {
  const versions = async (reply) => (await reply.json()).entries.map((entry) => entry.address + entry.version).sort();
  const record = await caches.match("/device/record");
  if (!record || !navigator.serviceWorker.controller) return false;
  return String(await versions(record)) === String(await versions(await fetch("/device/list.json")));
})()"""


class CheckError(Exception):
    """Firefox did not do what a player would expect."""


class Site:
    """A real server, which comes back at the same address after it is stopped."""

    def __init__(self, folder: Path, port: int) -> None:
        self.address = f"http://127.0.0.1:{port}"
        self.command = [*LAUNCHER, "--no-browser", "--host", "127.0.0.1", "--port", str(port)]
        self.environment = clean_environment({"MUSTER_DATA_DIR": folder})

    def start(self) -> None:
        self.process = subprocess.Popen(self.command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, text=True)
        if not any(f"running at {self.address}" in line for line in self.process.stdout or ()):
            sys.exit(f"Muster did not start at {self.address}. If that port is taken, give another with --port.")

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self.stop()
        try:
            yield
        finally:
            self.start()


class Player:
    """One guest's Firefox. What it downloads and prints goes into `folder`."""

    def __init__(self, browser: webdriver.Firefox, site: Site, folder: Path) -> None:
        self.browser = browser
        self.site = site
        self.folder = folder

    def wait_until(self, is_so: Callable[[], object], what: str) -> None:
        """A page may be drawn again at any moment, so an element that is missing or stale is only a "not yet"."""
        wait = WebDriverWait(self.browser, PATIENCE_SECONDS, 0.1, ignored_exceptions=[WebDriverException])
        wait.until(lambda _: is_so(), f"Expected {what}.")

    def open(self, path: str) -> None:
        self.browser.get(self.site.address + path)

    def reload(self) -> None:
        """As F5 does. WebDriver's refresh is a forced one, which passes by the service worker and restores no form."""
        old_page = self.find("html")
        self.browser.execute_script("location.reload()")
        self.wait_until(lambda: self.find("html") != old_page, "the page to load again")

    def path(self) -> str:
        return str(self.browser.execute_script("return location.pathname"))

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector: str, by: str = By.CSS_SELECTOR) -> None:
        def has_clicked() -> bool:
            for element in self.browser.find_elements(by, selector):
                if element.is_displayed():
                    self.browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
                    element.click()
                    return True
            return False

        self.wait_until(has_clicked, f"to click {selector}")

    def press(self, name: str) -> None:
        """The button or link that has this name."""
        self.click(f'(//button | //a)[normalize-space() = "{name}" or @aria-label = "{name}"]', By.XPATH)

    def type(self, selector: str, text: str) -> None:
        """In place of what the box holds."""
        self.click(selector)
        self.find(selector).send_keys(Keys.COMMAND if sys.platform == "darwin" else Keys.CONTROL, "a")
        self.find(selector).send_keys(text)

    def sees(self, selector: str, text: str, where: str = "textContent") -> None:
        """`where` is a property of the element."""
        self.wait_until(lambda: text in str(self.find(selector).get_property(where)), f"{text!r} in {selector}")

    def print(self, name: str) -> list[str]:
        """The text of each page."""
        options = PrintOptions()
        options.page_width, options.page_height = A4_CENTIMETRES
        file = self.folder / f"{name}.pdf"
        file.write_bytes(base64.b64decode(self.browser.print_page(options)))
        return [" ".join(page.extract_text().split()) for page in PdfReader(file).pages]


@contextmanager
def new_player(site: Site, screen: str, folder: Path) -> Iterator[Player]:
    """An error in any of Muster's scripts fails the check."""
    folder.mkdir(parents=True)
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.enable_bidi = True  # for script errors, and for a page that is narrower than a window can be
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)  # the folder below
    options.set_preference("browser.download.dir", str(folder))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        errors: list[str] = []
        browser.script.add_javascript_error_handler(lambda error: errors.append(error.text))
        browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=SCREENS[screen])
        try:
            yield Player(browser, site, folder)
        finally:
            browser.save_screenshot(folder / "last.png")
        # Now and then Firefox reports the tab's icon, when it fails to load through the service worker.
        script_errors = [error for error in errors if "/static/icon." not in error]
        need(not script_errors, f"no script to fail, but got {script_errors}")


def program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    sys.exit(f"This check needs Firefox and geckodriver, and {names[-1]} is not on the PATH.")


def need(holds: object, what: str) -> None:
    if not holds:
        raise CheckError(f"Expected {what}.")


# What a player does


def copy_sample(player: Player) -> str:
    """Returns the new army's path."""
    player.open("/")
    player.click("[formaction*=dwarf-holds]")
    player.sees("#save-state", "Saved")
    return player.path()


def open_first_unit(player: Player) -> None:
    player.click("a[data-visit][href*='/units/']:not([href*=new])")
    player.sees("#name", "Hold Warden", "value")


def open_section(player: Player, key: str) -> None:
    if not player.find("#summary").is_displayed():
        player.click("#done")
    player.click(f"#open-{key}")


def tick(player: Player, section: str, option: str) -> None:
    open_section(player, section)
    player.click(f"#option-{section}-{option} > label")


def stored_unit(player: Player, army: str) -> dict[str, object]:
    """The army's first unit, as the server has it."""
    fetch = "return fetch(arguments[0]).then((reply) => reply.json())"
    return dict(player.browser.execute_script(fetch, f"{army}export/?format=json&download")["units"][0])


def expect_stored(player: Player, army: str, **expected: object) -> None:
    """Once the builder says that all is saved."""
    player.sees("#save-state", "Saved")
    unit = stored_unit(player, army)
    stored = {field: unit.get(field) for field in expected}
    need(stored == expected, f"the server to have {expected}, but it has {stored}")


def start_battle(player: Player, army: str) -> None:
    player.open(f"{army}play/")
    Select(player.find("#opponent")).select_by_value("sample-orc-warhost")
    player.press("Start the battle")
    player.press("Draw initiative")


def wait_until_held(player: Player) -> None:
    player.wait_until(lambda: player.browser.execute_script(IS_ALL_HELD), "the service worker to hold every page")


# The checks


def edits_are_saved_and_undone(player: Player) -> None:
    army = copy_sample(player)
    open_first_unit(player)
    player.type("#name", "Þórr the Old")
    open_section(player, "stats")
    for _ in range(2):
        player.click("#stepper-stats-attacks [data-by='-1']")
    player.click("#stats-might")
    player.find("#stats-might").send_keys("6")  # the click has selected the 5
    tick(player, "traits", "terror")
    stats = {"combat_skill": 7, "attacks": 2, "might": 6, "leadership": 10}
    expect_stored(player, army, name="Þórr the Old", stats=stats, traits=["Terror"])

    player.click("#undo")
    player.sees("#traits-terror", "False", "checked")
    expect_stored(player, army, name="Þórr the Old", stats=stats, traits=None)


def reloading_and_going_back_restore_no_old_value(player: Player) -> None:
    """Firefox puts back what a form held, which the builder would send as if the player had just entered it."""
    army = copy_sample(player)
    open_first_unit(player)
    unit = player.path()

    def go_away_and_back() -> None:
        player.open("/reference/")
        player.browser.back()

    for number, come_again in enumerate([player.reload, go_away_and_back]):
        player.open(unit)
        player.type("#name", "Typed here")
        expect_stored(player, army, name="Typed here")
        first_tab = player.browser.current_window_handle
        player.browser.switch_to.new_window("tab")
        player.open(unit)
        player.type("#name", f"Typed elsewhere {number}")
        expect_stored(player, army, name=f"Typed elsewhere {number}")
        player.browser.close()
        player.browser.switch_to.window(first_tab)

        come_again()

        player.sees("#name", f"Typed elsewhere {number}", "value")
        expect_stored(player, army, name=f"Typed elsewhere {number}")


def edits_wait_for_the_server(player: Player) -> None:
    army = copy_sample(player)
    open_first_unit(player)
    wait_until_held(player)
    with player.site.stopped():
        player.type("#name", "Out of reach")
        tick(player, "traits", "terror")
        player.sees("#save-state", "No connection")
        player.reload()
        player.sees("h1", "This page needs a connection")
    player.wait_until(lambda: stored_unit(player, army).get("traits") == ["Terror"], "the trait to be sent")
    need(stored_unit(player, army)["name"] == "Out of reach", "the name to be sent")


def an_army_file_downloads(player: Player) -> None:
    copy_sample(player)
    wait_until_held(player)  # so that the download goes through the service worker
    player.click("#more summary")
    player.press("Export")
    player.click("[href='?format=json']")
    player.click("[href='?format=json&download']")

    def downloaded() -> list[str]:
        return [file.read_text(encoding="utf-8") for file in player.folder.glob("*.json") if file.stat().st_size]

    player.wait_until(downloaded, "a file to be downloaded")
    need(json.loads(downloaded()[0])["name"] == "The Gate Watch", "the file to hold the army")


def an_army_prints(player: Player) -> None:
    army = copy_sample(player)
    for layout in ("sheet", "cards"):
        player.open(f"{army}print/?layout={layout}")
        names = player.browser.find_elements(By.CSS_SELECTOR, ".unit-head .name")
        headings = tuple(heading.text for heading in player.browser.find_elements(By.CSS_SELECTOR, ".paper h2"))
        pages = player.print(layout)
        need(not any(page.endswith(headings) for page in pages), f"no page of the {layout} to end with a heading")
        need(names and all(name.text in " ".join(pages) for name in names), f"every unit on the {layout}")
        need(all(pages), f"no blank page of the {layout}")
        need("Sign in" not in pages[0], "the site's header to stay off the paper")

    player.open(f"{army}print/")
    without = player.print("sheet")
    player.open(f"{army}print/?quick_reference=1")
    need(len(player.print("quick-reference")) == len(without) + 1, "the quick reference to take one more page")


def an_events_papers_print(player: Player) -> None:
    names = [f"Player {number:02}" for number in range(16)]
    player.open("/events/new/")
    player.type("#id_name", "Winter Open")
    player.browser.execute_script("arguments[0].value = '2030-01-05'", player.find("#id_date"))
    player.type("#id_points_limit", "6000")
    player.press("Make the event")
    player.click("nav [href$='/players/']")
    player.type("#id_names", "\n".join(names))
    player.press("Add")
    player.sees(".rows", names[-1])
    player.press("Desk")
    player.press("Draw round 1")
    player.press("Publish the round")
    player.sees("#status", "Round 1 of")
    player.click("[href*='/rounds/1/print/']")
    player.sees(".paper", names[0])
    papers = player.path()

    for layout in ("pairings", "slips"):
        player.open(f"{papers}?layout={layout}")
        pages = player.print(layout)
        need(all(name in " ".join(pages) for name in names), f"every player on the {layout}")
        players_on_each_page = [sum(name in page for name in names) for page in pages]
        need(all(count and count % 2 == 0 for count in players_on_each_page), f"whole games on each page of {layout}")


def battles_go_on_and_begin_with_no_server(player: Player) -> None:
    army = copy_sample(player)
    start_battle(player, army)
    player.sees("#saving", "Saved")
    first_battle = player.path()
    wait_until_held(player)

    with player.site.stopped():
        player.press("Wound Hold Warden")
        player.reload()
        player.sees("#saving", "Offline · 1 to send")
        wounds_left = {first_battle: player.find(".wounds-left").text}
        start_battle(player, army)
        for _ in range(2):
            player.press("Wound Hold Warden")
        wounds_left[player.path()] = player.find(".wounds-left").text
    player.sees("#saving", "Saved")
    need(len(set(wounds_left.values())) == 2, f"two battles with different wounds, but got {wounds_left}")

    player.open("/reference/")
    player.browser.execute_script("localStorage.clear()")  # so that only the server knows the taps
    for battle, left in wounds_left.items():
        player.open(battle)
        player.sees(".wounds-left", left)


CHECKS = [
    edits_are_saved_and_undone,
    reloading_and_going_back_restore_no_old_value,
    edits_wait_for_the_server,
    an_army_file_downloads,
    an_army_prints,
    an_events_papers_print,
    battles_go_on_and_begin_with_no_server,
]


def passes(check: Callable[[Player], None], site: Site, screen: str, folder: Path) -> bool:
    title = f"{screen}: {check.__name__.replace('_', ' ')}"
    try:
        with new_player(site, screen, folder / f"{screen}-{check.__name__}") as player:
            check(player)
    except (CheckError, WebDriverException) as error:
        print(f"FAILED {title}\n       {str(error).splitlines()[0]}", flush=True)
        return False
    print(f"ok     {title}", flush=True)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--port", type=int, default=8150, help="default: 8150")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the PDFs and the last screens")
    arguments = parser.parse_args()
    if arguments.keep and arguments.keep.exists():
        parser.error(f"{arguments.keep} is there already")
    for path in (program("firefox-esr", "firefox"), program("geckodriver")):
        print(subprocess.check_output([path, "--version"], text=True).splitlines()[0])

    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        site = Site(Path(scratch, "site"), arguments.port)
        site.start()
        try:
            results = [passes(check, site, screen, folder) for screen in SCREENS for check in CHECKS]
        finally:
            site.stop()
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
