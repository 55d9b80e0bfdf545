"""The armies and requests that the benchmark times."""

import json
import re
from collections.abc import Callable
from itertools import count, cycle, islice

from scripts.harness import ROOT, Player, Reply, Tab

Case = Callable[[], Reply]
EXPORTS = ("text", "markdown", "chat", "json", "csv")


def _shipped_units(folder: str) -> list[dict[str, object]]:
    """Those of three of the "samples", or of the "lists"."""
    units = []
    for name in ("dwarf-holds", "elven-courts", "orc-warhost"):
        units += json.loads((ROOT / f"rules/data/{folder}/{name}.json").read_bytes())["units"]
    return units


def army_of(size: int) -> dict[str, object]:
    """Units of the sample armies, each named apart so that no two are the same document."""
    units = islice(cycle(_shipped_units("samples")[:12]), size)
    named_apart = [{**unit, "name": f"{unit['name']} {number}"} for number, unit in enumerate(units)]
    return {"points_limit": 700 * size, "units": named_apart}


def book_of(size: int) -> dict[str, object]:
    """A book with so many inventions: The Tidewrack's, over and over."""
    homebrew = json.loads((ROOT / "rules/data/lists/the-tidewrack.json").read_bytes())["homebrew"]
    originals = [(section, row) for section in homebrew.keys() - {"realms", "spells"} for row in homebrew[section]]
    inventions: dict[str, list[object]] = {}
    for number, (section, row) in enumerate(islice(cycle(sorted(originals, key=str)), size)):
        inventions.setdefault(section, []).append({**row, "key": None, "name": f"{row['name']} no. {number}"})
    return {"type": "list", "homebrew": inventions}


class Clicking:
    """Clicks of four kinds in turn, on a unit of troops. No design comes twice in the first 500 clicks."""

    MENUS: dict[str, list[dict[str, object]]] = {
        "traits": [{"key": key, "off": off} for off in ("", "on") for key in ("drilled", "fanatic")],
        "stats.might": [{"text": might} for might in range(2, 9)],
        "weapons": [
            {"key": "spear"},
            {"key": "hand-weapon", "off": "on"},
            {"key": "hand-weapon"},
            {"key": "spear", "off": "on"},
        ],
        "mount": [{"key": key} for key in ("boar", "", "horse", "wolf", "warhorse")],
    }

    def __init__(self, player: Player, army: str) -> None:
        self.tab = Tab(player, player.units_of(army)[2])
        self.clicks = count()

    def __call__(self) -> Reply:
        lap, kind = divmod(next(self.clicks), len(self.MENUS))
        field, values = list(self.MENUS.items())[kind]
        return self.tab.send(field=field, **values[lap % len(values)])


def pages(player: Player, army: str) -> dict[str, str]:
    """Every page whose work could grow with an army."""
    player.ask(f"{army}freeze/", {})
    share_page = player.ask(f"{army}share/").text
    shared = re.findall(r'href="(/r/\w+/)"', share_page)[0]
    frozen = re.findall(r'href="(/f/\w+/)"', share_page)[0]
    slug = _slug(army)
    unit = player.units_of(army)[2]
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
    army_list = player.import_army({"type": "list", "units": _shipped_units("lists")[:30]})
    army = player.import_army({"points_limit": 20_000})
    return f"{army}finish/?list={_slug(army_list)}"


def _slug(army: str) -> str:
    return army.split("/")[2]
