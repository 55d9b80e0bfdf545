"""Times Muster against a real server, with its cases interleaved. Exits 1 if a target is missed.

.venv/bin/python -m scripts.benchmark [--rounds 300] [--stored 100000] [--books 10000]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from typing import TypeVar

from playwright.sync_api import Browser

from scripts.benchmark import battle, browser, crowding, event
from scripts.benchmark.cases import Case, Clicking, army_of, book_of, finishing, pages
from scripts.harness import LAUNCHER, ROOT, Player, clean_environment, serving

Name = TypeVar("Name")

ADMIN = {"username": "benchmark", "password": "only on loopback"}
ADMIN_LISTS = ("rules/race", "rules/trait", "armybuilder/starterlist")
missed: list[str] = []


class Subject:
    """A player with one army, and the address of each page that shows it."""

    def __init__(self, port: int, units: int) -> None:
        self.player = Player(port)
        self.army = self.player.import_army(army_of(units))
        self.pages = pages(self.player, self.army)

    def cases(self, port: int | None = None) -> dict[str, Case]:
        """A click and every page, on the player's own server or on one with a copy of its data."""
        player = Player(port or self.player.connection.port)
        player.cookies = dict(self.player.cookies)
        visits = {name: partial(player.ask, path) for name, path in self.pages.items()}
        return {"click": Clicking(player, self.army), **visits}


def interleaved(cases: Mapping[Name, Case], rounds: int) -> dict[Name, list[float]]:
    """Milliseconds for each case. Each round takes them in a new order, after some that warm up."""
    times: dict[Name, list[float]] = {name: [] for name in cases}
    dice = Random(0)
    warm_up = max(4, rounds // 10)
    for _ in range(warm_up + rounds):
        for name, case in dice.sample(list(cases.items()), len(cases)):
            start = time.perf_counter()
            reply = case()
            times[name].append(1000 * (time.perf_counter() - start))
            if reply.status != 200:
                sys.exit(f"{name} answered {reply.status}")
    return {name: found[warm_up:] for name, found in times.items()}


def report(what: str, figure: float, target: float | None = None, detail: str = "") -> None:
    if target and figure > target:
        missed.append(what)
    goal = f"at most {target:g}" if target else ""
    print(f"{what:<52}{figure:>8.2f}  {goal:<12} {detail}", flush=True)


def report_worst_ratio(what: str, ratio_by_name: Mapping[str, float], target: float) -> None:
    ratios = sorted(((ratio, name) for name, ratio in ratio_by_name.items()), reverse=True)
    worst_three = ", ".join(f"{name} {ratio:.2f}" for ratio, name in ratios[:3])
    report(f"{what}, worst of {len(ratios)}", ratios[0][0], target, worst_three)


def compare_times(what: str, small: dict[str, Case], large: dict[str, Case], rounds: int, target: float) -> None:
    both = {("small", name): case for name, case in small.items()}
    both |= {("large", name): case for name, case in large.items()}
    times = interleaved(both, rounds)
    ratios = {}
    for name in small:
        # A shared machine's speed drifts from round to round, so each time is set against its own round's.
        pairs = zip(times["small", name], times["large", name], strict=True)
        ratios[name] = median(large_time / small_time for small_time, large_time in pairs)
    report_worst_ratio(what, ratios, target)


def run_inside_django(folder: Path, *arguments: str) -> bytes:
    command = [sys.executable, "-m", "scripts.benchmark.inside", *arguments]
    return subprocess.check_output(command, cwd=ROOT, env=clean_environment({"MUSTER_DATA_DIR": folder}))


def peak_memory(folder: Path, subject: Subject) -> dict[str, int]:
    cookie = subject.player.cookies["muster_guest"]
    peaks: dict[str, int] = json.loads(run_inside_django(folder, "peak_memory", cookie, json.dumps(subject.pages)))
    return peaks


def compare_memory(what: str, folder: Path, small: Subject, large: Subject, target: float) -> None:
    small_peaks = peak_memory(folder, small)
    large_peaks = peak_memory(folder, large)
    report_worst_ratio(what, {name: large_peaks[name] / peak for name, peak in small_peaks.items()}, target)


def time_a_click(subject: Subject, rounds: int) -> None:
    own = subject.cases()
    with serving({}, [sys.executable, "-m", "scripts.benchmark.baseline"]) as yardstick:
        empty_view: Case = partial(Player(yardstick.port).ask, "/", {})
        times = interleaved({"empty": empty_view, "click": own["click"], "roster": own["shared roster"]}, rounds)
    empty = median(times["empty"])
    click = median(times["click"])
    roster = median(times["roster"])
    report("Empty POST view, ms", empty)
    report("Designer click / empty view", click / empty, target=25, detail=f"{click:.2f} ms")
    report("Its p95 / its median", quantiles(times["click"], n=20)[-1] / click, target=2)
    report("Shared roster / empty view", roster / empty, target=10, detail=f"{roster:.2f} ms")


def time_behind_costly_work(folder: Path, subject: Subject) -> None:
    click = subject.cases()["click"]
    idle = median(interleaved({"click": click}, rounds=60)["click"])
    times, seconds = crowding.clicks_behind_grids(subject.player.connection.port, click)
    detail = f"{len(times)} clicks, the slowest {max(times) / idle:.1f}; the grids took {seconds:.1f} s"
    report("A click behind four 25 by 25 grids / idle", median(times) / idle, target=5, detail=detail)

    copy = shutil.copytree(folder, folder.with_name("importing"))
    lock = float(run_inside_django(copy, "import_lock"))
    report("The lock of importing 2,000 entries / a click", lock / idle, target=50, detail=f"{lock:.0f} ms")


def time_finishing(subject: Subject) -> None:
    author = Player(subject.player.connection.port)
    finish_page: Case = partial(author.ask, finishing(author))
    times = interleaved({"finish": finish_page, "designer": subject.cases()["designer"]}, rounds=30)
    finish = median(times["finish"])
    in_designer_pages = finish / median(times["designer"])
    report("Finish 20,000 points / a designer page", in_designer_pages, target=20, detail=f"{finish:.0f} ms")


def time_an_event(subject: Subject) -> None:
    largest = event.LargestEvent(subject.player.connection.port)
    report("Importing an event of 128 armies, s", largest.seconds_to_import)
    click = subject.cases()["click"]
    idle_times: list[float] = []
    draws = []
    for _ in range(9):
        idle_times += event.clicks_for(1, click)
        draws.append(largest.milliseconds_to_draw())
    idle = median(idle_times)
    report("Pairing 128 players / a click", median(draws) / idle, target=50, detail=f"{median(draws):.0f} ms")

    with largest.in_its_last_round() as statuses:
        times = event.clicks_for(3 * event.ASKING_SECONDS, click)
    if set(statuses) != {200}:
        sys.exit(f"Every phone should have found news, but they were answered {set(statuses)}")
    detail = f"{len(statuses)} asks; the mean click {mean(times) / mean(idle_times):.2f}"
    report("A click among 128 phones / idle", median(times) / idle, target=2, detail=detail)


def time_a_battle(chromium: Browser, subject: Subject, plain: browser.Times, slowed: browser.Times) -> None:
    """`plain` and `slowed` are the designer's times, on loopback and with the processor slowed four times."""
    first, first_slowed, long = (battle.battle_after(subject.player, subject.army, taps) for taps in (0, 0, 2_999))
    cases = [(first, 1), (long, 1)]
    early, late = battle.time_taps(chromium, subject.player, cases, rounds=45)
    (early_slowed,) = battle.time_taps(chromium, subject.player, [(first_slowed, 4)], rounds=45)
    for what, tap, reply in (("on loopback", early, plain.reply), ("4 times slower", early_slowed, slowed.reply)):
        report(f"Tap shown / designer reply drawn, {what}", tap / reply, 0.5, detail=f"{tap:.1f} ms / {reply:.1f} ms")
    report("Tap 3,000 / tap 1", late / early, target=1.5, detail=f"{late:.1f} ms / {early:.1f} ms")


def time_in_chromium(subject: Subject) -> None:
    cases = [browser.Conditions(), browser.Conditions(slowdown=4), browser.Conditions(latency=400)]
    with browser.chromium() as chromium:
        for page in ("army", "designer"):
            size = browser.first_load(chromium, subject.player, subject.pages[page])
            report(f"First load of the {page} page, KB", size / 1000, target=80)
        plain, slowed, distant = browser.time_clicks(chromium, subject.player, subject.pages["designer"], cases, 45)
        time_a_battle(chromium, subject, plain, slowed)
    for what, times in {"on loopback": plain, "4 times slower": slowed}.items():
        detail = f"{times.total:.1f} ms / {times.reply:.1f} ms"
        report(f"Total shown / reply drawn, {what}", times.total / times.reply, target=0.2, detail=detail)
    # The two should be equal. The target's margin is for the noise in so short a time.
    detail = f"{distant.total:.1f} ms, its reply {distant.reply:.0f} ms"
    report("Total shown, with 400 ms replies / on loopback", distant.total / plain.total, target=1.1, detail=detail)


def time_a_large_home(subject: Subject, rounds: int) -> None:
    hoarder = Player(subject.player.connection.port)
    army = hoarder.import_army(army_of(500))
    for _copy in range(23):
        hoarder.ask(f"{army}duplicate/", {})
    times = interleaved({"large": partial(hoarder.ask, "/"), "small": subject.cases()["home"]}, rounds)
    report(
        "Home with 24 armies of 500 units, ms",
        median(times["large"]),
        detail=f"{median(times['small']):.1f} ms with one",
    )


def time_a_full_site(folder: Path, subject: Subject, stored: int, rounds: int) -> None:
    """Two copies of the site, of which one is then filled."""
    environment = clean_environment({"MUSTER_DATA_DIR": folder, "DJANGO_SUPERUSER_PASSWORD": ADMIN["password"]})
    make_admin = [*LAUNCHER, "createsuperuser", "--noinput", f"--username={ADMIN['username']}", "--email=a@example.org"]
    subprocess.check_output(make_admin, cwd=ROOT, env=environment)
    empty_site = shutil.copytree(folder, folder.with_name("empty"))
    full_site = shutil.copytree(folder, folder.with_name("full"))
    run_inside_django(full_site, "fill", str(stored))  # before anyone connects: the server drops an idle connection

    def cases_at(port: int) -> dict[str, Case]:
        admin = Player(port)
        admin.ask("/admin/login/", ADMIN)
        admin_lists = {f"admin {name}": partial(admin.ask, f"/admin/{name}/") for name in ADMIN_LISTS}
        return {**subject.cases(port), **admin_lists}

    with serving({"MUSTER_DATA_DIR": empty_site}) as empty, serving({"MUSTER_DATA_DIR": full_site}) as full:
        what = f"With {stored:,} armies stored / without"
        compare_times(what, cases_at(empty.port), cases_at(full.port), rounds, target=1.2)


def time_inventions(subject: Subject, rounds: int) -> None:
    """The designer of a player who has the book offers, and so prices, every invention in it."""
    inventor = Subject(subject.player.connection.port, units=12)
    inventor.player.import_army(book_of(200))
    plain, inventing = ({"click": each.cases()["click"]} for each in (subject, inventor))
    compare_times("With a book of 200 inventions / without", plain, inventing, rounds, target=2)


def time_many_books(folder: Path, subject: Subject, books: int, rounds: int) -> None:
    """For a player who has a book too, and so whose click has to look for theirs among them all."""
    empty_site = shutil.copytree(folder, folder.with_name("no-books"))
    full_site = shutil.copytree(folder, folder.with_name("books"))
    run_inside_django(full_site, "fill_books", str(books))
    with serving({"MUSTER_DATA_DIR": empty_site}) as empty, serving({"MUSTER_DATA_DIR": full_site}) as full:
        without, among = (
            {name: subject.cases(site.port)[name] for name in ("click", "home")} for site in (empty, full)
        )
        compare_times(f"With {books:,} books stored / without", without, among, rounds, target=1.2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--stored", type=int, default=100_000, help="0 skips that part")
    parser.add_argument("--books", type=int, default=10_000, help="0 skips that part")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "site")
        with serving({"MUSTER_DATA_DIR": folder}) as server:
            small = Subject(server.port, units=12)
            large = Subject(server.port, units=120)
            author = Subject(server.port, units=12)
            author.player.import_army(book_of(30))
            time_a_click(small, options.rounds)
            time_inventions(small, options.rounds // 3)
            time_behind_costly_work(folder, small)
            time_finishing(small)
            compare_times("120 units / 12, in time", small.cases(), large.cases(), options.rounds // 10, target=10)
            compare_memory("120 units / 12, in memory", folder, small, large, target=10)
            time_in_chromium(small)
            time_a_large_home(small, options.rounds // 10)
            time_an_event(small)
        if options.books:
            time_many_books(folder, author, options.books, options.rounds // 3)
        if options.stored:
            time_a_full_site(folder, small, options.stored, options.rounds // 5)
    print(f"Missed: {'; '.join(missed)}" if missed else "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
