"""The armies and requests that the benchmark times."""

import json
import re
from collections.abc import Callable
from itertools import count, cycle, islice
from typing import Any

from scripts.harness import ROOT, Player, Reply, Tab

Case = Callable[[], Reply]
EXPORTS = ("text", "markdown", "chat", "json", "csv")


def _units(folder: str) -> list[dict[str, Any]]:
    keys = ("dwarf-holds", "elven-courts", "orc-warhost")
    return [
        unit for key in keys for unit in json.loads((ROOT / f"rules/data/{folder}/{key}.json").read_bytes())["units"]
    ]


def army_of(size: int) -> dict[str, Any]:
    """Units of the sample armies, each named apart so that no two are the same document."""
    units = islice(cycle(_units("samples")[:12]), size)
    return {"points_limit": 700 * size, "units": [{**u, "name": f"{u['name']} {n}"} for n, u in enumerate(units)]}


class Clicking:
    """Clicks of four kinds in turn, on a unit of troops. No design comes twice in the first 3,000 clicks."""

    MENUS: dict[str, list[Any]] = {
        "traits": [["steadfast"], ["steadfast", "drilled"], ["drilled"], ["drilled", "fanatic"], ["fanatic"]],
        "might": [2, 3, 4, 5, 6, 7, 8],
        "weapons": [["hand-weapon"], ["hand-weapon", "spear"], ["spear"]],
        "mount": ["boar", "", "horse", "wolf", "warhorse", "giant-rat", "great-lizard", "giant-spider"],
    }

    def __init__(self, player: Player, army: str) -> None:
        self.tab, self.clicks = Tab(player, player.units_of(army)[2]), count()

    def __call__(self) -> Reply:
        lap, kind = divmod(next(self.clicks), len(self.MENUS))
        field, values = list(self.MENUS.items())[kind]
        return self.tab.save(**{field: values[lap % len(values)]})


def pages(player: Player, army: str) -> dict[str, str]:
    """Every page whose work could grow with an army."""
    player.ask(f"{army}freeze/", {})
    shared, frozen = (re.findall(rf'href="(/{kind}/\w+/)"', player.ask(f"{army}share/").text)[0] for kind in "rf")
    slug, unit = army.split("/")[2], player.units_of(army)[2]
    return {
        "home": "/",
        "army": army,
        "designer": unit,
        "shared roster": shared,
        "frozen roster": frozen,
        "share": f"{army}share/",
        "add": f"{army}add/common/",
        "finish": f"{army}finish/",
        "odds": f"/odds/?a={slug}",
        "how it fares": f"{unit}worth/",
        "battle": player.ask(f"{army}play/", {}).headers["Location"],
        "sheet": f"{army}print/",
        "cards": f"{army}print/?layout=cards",
        **{f"export {kind}": f"{army}export/?format={kind}&download" for kind in EXPORTS},
        "download everything": "/account/download/",
        "lists": "/lists/",
        "bin": "/bin/",
    }


def finishing(player: Player) -> str:
    """The address of Finish my army for 20,000 points from 30 troop types."""
    army_list = player.import_army({"type": "list", "units": _units("lists")[:30]})
    return f"{player.import_army({'points_limit': 20_000})}finish/?list={army_list.split('/')[2]}"
