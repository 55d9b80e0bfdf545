"""Times Muster against a real server, with its cases interleaved. Exits 1 if a target is missed.

.venv/bin/python -m scripts.benchmark [--rounds 300] [--stored 100000]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from scripts.benchmark import browser
from scripts.benchmark.cases import Case, Clicking, army_of, finishing, pages
from scripts.harness import LAUNCHER, ROOT, Player, clean_environment, serving

ADMIN = {"username": "benchmark", "password": "only on loopback"}
missed: list[str] = []


def interleaved(cases: Mapping[Any, Case], rounds: int) -> dict[Any, list[float]]:
    """Milliseconds for each case. Each round takes them in a new order, after some that warm up."""
    times: dict[Any, list[float]] = {name: [] for name in cases}
    dice, warm_up = Random(0), max(4, rounds // 10)
    for _ in range(warm_up + rounds):
        for name, case in dice.sample(list(cases.items()), len(cases)):
            start = time.perf_counter()
            reply = case()
            times[name].append(1000 * (time.perf_counter() - start))
            if reply.status != 200:
                sys.exit(f"{name} answered {reply.status}")
            if isinstance(case, Clicking):
                case.tab.take_in(reply.text)
    return {name: found[warm_up:] for name, found in times.items()}


def report(what: str, figure: float, target: float | None, detail: str = "") -> None:
    missed.extend([what] if target and figure > target else [])
    print(f"{what:<52}{figure:>8.2f}  {f'at most {target:g}' if target else '':<12} {detail}", flush=True)


def inside(folder: Path, job: str, *arguments: object) -> Any:
    command = [sys.executable, "-m", "scripts.benchmark.inside", job, json.dumps(arguments)]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=clean_environment({"MUSTER_DATA_DIR": folder})))


def latency(player: Player, army: str, paths: dict[str, str], rounds: int) -> None:
    with serving({}, [sys.executable, "-m", "scripts.benchmark.baseline"]) as yardstick:
        cases: dict[str, Case] = {
            "empty": partial(Player(yardstick.port).ask, "/", {}),
            "click": Clicking(player, army),
        }
        times = interleaved(cases | {"roster": partial(player.ask, paths["shared roster"])}, rounds)
    empty, click, roster = (median(times[name]) for name in ("empty", "click", "roster"))
    report("Empty POST view, ms", empty, None)
    report("Designer click / empty view", click / empty, 15, f"{click:.2f} ms")
    report("Its p95 / its median", quantiles(times["click"], n=20)[-1] / click, 2)
    report("Shared roster / empty view", roster / empty, 10, f"{roster:.2f} ms")
    author = Player(player.connection.port)
    times = interleaved(
        {"finish": partial(author.ask, finishing(author)), "page": partial(player.ask, paths["designer"])}, 30
    )
    report(
        "Finish 20,000 points / a designer page",
        median(times["finish"]) / median(times["page"]),
        None,
        f"{median(times['finish']):.0f} ms",
    )


def compare(what: str, sides: list[dict[str, Case]], rounds: int, target: float) -> None:
    times = interleaved(
        {(side, name): case for side, cases in enumerate(sides) for name, case in cases.items()}, rounds
    )
    worst_of(what, *({name: median(times[side, name]) for name in sides[0]} for side in (0, 1)), target=target)


def worst_of(what: str, *sides: Mapping[str, float], target: float) -> None:
    ratios = sorted(((sides[1][name] / small, name) for name, small in sides[0].items()), reverse=True)
    report(f"{what}, worst of {len(ratios)}", ratios[0][0], target, ", ".join(f"{n} {r:.2f}" for r, n in ratios[:3]))


def every_case(player: Player, army: str, paths: dict[str, str]) -> dict[str, Case]:
    return {"click": Clicking(player, army), **{name: partial(player.ask, path) for name, path in paths.items()}}


def crowded(folder: Path, player: Player, army: str, paths: dict[str, str], stored: int, rounds: int) -> None:
    """Two copies of the site, of which one is then filled."""
    environment = clean_environment({"MUSTER_DATA_DIR": folder, "DJANGO_SUPERUSER_PASSWORD": ADMIN["password"]})
    make_admin = [*LAUNCHER, "createsuperuser", "--noinput", f"--username={ADMIN['username']}", "--email=a@example.org"]
    subprocess.check_output(make_admin, cwd=ROOT, env=environment)
    copies = [shutil.copytree(folder, folder.with_name(name)) for name in ("empty", "full")]
    inside(copies[1], "fill", stored)  # before anyone connects, since the server drops an idle connection
    with ExitStack() as stack:
        sides: list[dict[str, Case]] = []
        for copy in copies:
            port = stack.enter_context(serving({"MUSTER_DATA_DIR": copy})).port
            twin, admin = Player(port), Player(port)
            twin.cookies = dict(player.cookies)
            admin.ask("/admin/login/", ADMIN)
            lists = {
                f"admin {name}": partial(admin.ask, f"/admin/{name}/")
                for name in ("rules/race", "rules/trait", "armybuilder/starterlist")
            }
            sides.append({**every_case(twin, army, paths), **lists})
        compare(f"With {stored:,} armies stored / without", sides, rounds, 1.2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--stored", type=int, default=100_000, help="0 skips that part")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        with serving({"MUSTER_DATA_DIR": (folder := Path(scratch, "site"))}) as server:
            players = [Player(server.port), Player(server.port)]
            armies = [player.import_army(army_of(size)) for player, size in zip(players, (12, 120), strict=True)]
            paths = list(map(pages, players, armies))
            latency(players[0], armies[0], paths[0], options.rounds)
            compare("120 units / 12, in time", list(map(every_case, players, armies, paths)), options.rounds // 10, 10)
            peaks = [
                inside(folder, "peak_memory", p.cookies["muster_guest"], own)
                for p, own in zip(players, paths, strict=True)
            ]
            worst_of("120 units / 12, in memory", *peaks, target=10)
            size, click = browser.measure(players[0], paths[0]["designer"], 45)
            report("The builder's first load, KB", size / 1000, 70)
            report("Click to changed total in Chromium, ms", click, None)
        if options.stored:
            crowded(folder, players[0], armies[0], paths[0], options.stored, options.rounds // 5)
    print(f"Missed: {'; '.join(missed)}" if missed else "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
