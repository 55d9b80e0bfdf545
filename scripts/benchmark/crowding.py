"""Costly work of other players, for a click to be timed behind."""

import html
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product

from scripts.benchmark.cases import Case
from scripts.harness import Player

GRIDS = 4
UNITS = 25


def _varied_army(number: int) -> dict[str, object]:
    """No two units fight alike, here or in another army, so nothing is remembered from an earlier grid."""
    lines = product(range(2, 10), range(2, 10), range(2, 10))
    names = ("protection", "combat_skill", "might")
    own = islice(lines, UNITS * number, UNITS * (number + 1))
    return {"units": [{"race": "Orc", "stats": dict(zip(names, line, strict=True))} for line in own]}


def _whole_grid(player: Player, address: str) -> float:
    """Fetches each part as the page does. Returns the seconds that it took."""
    started = time.perf_counter()
    reply = player.ask(address)
    while more := re.search(r'hx-get="([^"]*row=[^"]*)"', reply.text):
        reply = player.ask(html.unescape(more[1]), headers={"HX-Request": "true"})
    if reply.status != 200 or "<td>" not in reply.text:
        raise RuntimeError(f"A part of the grid answered {reply.status}, or with no cells.")
    return time.perf_counter() - started


def clicks_behind_grids(port: int, click: Case) -> tuple[list[float], float]:
    """The milliseconds of each click while four grids are worked out, and the seconds that the last grid took."""
    players = [Player(port) for _ in range(GRIDS)]
    addresses = []
    for number, player in enumerate(players):
        first, second = (player.import_army(_varied_army(2 * number + side)).split("/")[2] for side in (0, 1))
        addresses.append(f"/odds/armies/?a={first}&b={second}&charging=a")

    times = []
    with ThreadPoolExecutor(GRIDS) as pool:
        grids = [pool.submit(_whole_grid, *work) for work in zip(players, addresses, strict=True)]
        while not all(grid.done() for grid in grids):
            started = time.perf_counter()
            click()
            times.append(1000 * (time.perf_counter() - started))
    return times, max(grid.result() for grid in grids)
