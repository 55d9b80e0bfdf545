from typing import Any

from armybuilder.games.regions import Region
from rules.engine.roster import Roster


def side_pane(army: Any, index: int, roster: Roster, catalogue: Any) -> list[Region]:
    """All that is derived from a unit, and what it adds up to in the army."""
    return [
        Region("members", "builder/regions/members.html", roster.cards[index]),
        Region(
            "bill",
            "builder/regions/derived.html",
            {"card": roster.cards[index], "facts": roster.facts, "problems": roster.problems},
        ),
    ]
