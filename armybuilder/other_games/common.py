from collections.abc import Mapping
from typing import Any

from armybuilder.reference import Row, Table
from armybuilder.regions import Region
from rules.roster import Roster


def side_pane(army: Any, index: int, roster: Roster, catalogue: Any) -> list[Region]:
    """All that is derived from a unit, and what it adds up to in the army."""
    return [
        Region("members", "members", roster.cards[index]),
        Region("bill", "derived", {"card": roster.cards[index], "facts": roster.facts, "problems": roster.problems}),
    ]


def reminders(title: str, rules: Mapping[str, str], note: str = "") -> Table:
    return Table(title, (), [Row("", name, (), text) for name, text in rules.items()], note)
