"""The pane beside a unit's form, which the smaller games share."""

from armybuilder.games.regions import Region
from rules.engine.roster import Roster


def side_pane(roster: Roster, index: int) -> list[Region]:
    """All that is derived from the unit at `index`, and what it adds up to in the army."""
    card = roster.cards[index]
    derived = {"card": card, "facts": roster.facts, "problems": roster.problems}
    return [
        Region("members", "builder/regions/members.html", card),
        Region("bill", "builder/regions/derived.html", derived),
    ]
