"""The odds form. Each control is a menu of just the values that fit, so a stale value falls back to the first."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.http import QueryDict

from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.stand import Stand


class Control(NamedTuple):
    name: str
    label: str
    options: Mapping[str, str]
    value: str


class Controls(list[Control]):
    def __init__(self, query: QueryDict, prefix: str = "") -> None:
        self.query, self.prefix = query, prefix

    def ask(self, name: str, label: str, options: Mapping[str, str]) -> str:
        """Adds a menu, unless it would have one option, and returns the chosen value."""
        name = self.prefix + name
        value = given if (given := self.query.get(name, "")) in options else next(iter(options), "")
        if len(options) > 1 or label == "Unit":
            self.append(Control(name, label, options, value))
        return value

    def ask_number(self, name: str, label: str, numbers: Iterable[int], blank: str = "") -> int:
        return int(self.ask(name, label, {**({"": blank} if blank else {}), **{str(n): str(n) for n in numbers}}) or 0)


def ask_fighter(controls: Controls, stand: Stand, role: str) -> Fighter:
    """`role` is "melee", "shooter" or "target"."""
    is_multi, in_melee, stands = stand.design.kind == "multi", role == "melee", stand.design.stands
    formations = {"line": "Line", "column": "Column"} if is_multi and in_melee else {}
    column = controls.ask("formation", "Formation", formations) == "column"
    wounds = controls.ask_number("wounds", "Wounds taken", range(stand.total_wounds))
    fighting = horde = leader = 0
    if is_multi and role != "target":
        fighting = controls.ask_number(
            "stands", f"Stands {'fighting' if in_melee else 'shooting'}", range(1, stands + 1), "As usual"
        )
    weapons = {item.key: item.name for item in stand.items if item.kind == "weapon" and role != "target"}
    weapon = controls.ask("magic", "Magic weapon", weapons)
    if in_melee and "horde" in stand.traits:
        horde = controls.ask_number("horde", 'Horde units within 1"', range(7))
    if in_melee and stand.design.kind != "character" and not stand.traits.keys() & {"swarm", "unbreakable"}:
        leader = controls.ask_number("leader", "T&L lent to it", range(stand.line["leadership"] + 1, 13), "None")
    return Fighter(stand, column, wounds, fighting or None, weapon or None, horde, leader)
