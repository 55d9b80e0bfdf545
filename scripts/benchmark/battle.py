"""How soon a tap shows on the battle page, at the start of a battle and after thousands of taps."""

import json
import sys
from statistics import median

from playwright.sync_api import Browser

from scripts.benchmark.browser import opened
from scripts.harness import Player

_TAP = """(round) => {
  const live = document.querySelectorAll('.wound:not([aria-disabled="true"])');
  const button = live[round % live.length];
  const woundsLeft = button.parentElement.querySelector(".wounds-left");
  const before = woundsLeft.textContent;
  const start = performance.now();
  button.click();
  document.body.offsetHeight;  // the layout counts too
  const time = performance.now() - start;
  if (woundsLeft.textContent === before) throw new Error("The tap did not show.");
  return time;
}"""


def battle_after(player: Player, army: str, taps: int) -> str:
    """The address of a battle against a sample, in which a unit has been wounded and healed by turns."""
    player.connect(player.connection.port)  # the server drops an idle connection
    address = player.ask(f"{army}play/", {"opponent": "sample-orc-warhost"}).headers["Location"]
    for number in range(taps):
        tap = {"id": f"tap{number}", "do": "wound", "side": 1, "unit": 2, "amount": -1 if number % 2 else 1}
        reply = player.ask(f"{address}taps/", {"tap": json.dumps(tap)})
        if reply.status >= 300:
            sys.exit(f"Tap {number} answered {reply.status}")
    return address


def time_taps(browser: Browser, player: Player, cases: list[tuple[str, int]], rounds: int) -> list[float]:
    """The median milliseconds of each case, which is a battle's address and how much its processor is slowed."""
    pages = [opened(browser, player, address) for address, _slowdown in cases]
    for page, (_address, slowdown) in zip(pages, cases, strict=True):
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

    times: list[list[float]] = [[] for _case in cases]
    for round_number in range(rounds):
        for page, measured in zip(pages, times, strict=True):
            measured.append(page.evaluate(_TAP, round_number))
            page.wait_for_timeout(150)
    for page in pages:
        page.close()
    return [median(measured) for measured in times]
