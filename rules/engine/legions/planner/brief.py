"""What the planner is asked for, and whether an army needs mending."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.figures import Stock
from rules.engine.legions.army import army_roster, price_unit, spending
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.limits import Limits
from rules.engine.legions.pack_limits import UNIT_SHARE
from rules.engine.roster import Roster

USUAL_COPIES = 3  # of one troop type
MOST_COPIES = 12
NEAR_ENOUGH = 1  # per cent of the limit


class Blocked(Exception):
    """Nothing can be proposed, with the reason in a player's words."""


@dataclass(frozen=True)
class Brief:
    army: ArmyDesign
    catalogue: Catalogue
    recruits: Sequence[Design] = ()  # a new unit of each troop type that can be added
    copies: int | None = USUAL_COPIES  # no troop type is added beyond so many units
    locked: frozenset[int] = frozenset()  # the places of the units that stay as they are
    stock: Stock | None = None  # the figures to keep within, if the player asks
    keeps_every_unit: bool = False

    def priced(self, units: Sequence[Design]) -> Roster:
        """The army with these units in place of its own."""
        army = self.army.model_copy(update={"units": tuple(units)})
        cards = tuple(price_unit(unit, army, self.catalogue) for unit in units)
        return army_roster(army, cards, self.catalogue)


def slack(limit: int) -> int:
    """The points that an army can leave unspent and still be finished."""
    return limit * NEAR_ENOUGH // 100


def needs_mending(army: ArmyDesign, roster: Roster) -> bool:
    """Whether more units alone cannot make the army legal."""
    codes = {problem.code for problem in roster.problems}
    codes |= {problem.code for card in roster.cards for problem in card.problems}
    if roster.limit is None:
        return bool(codes - {"common-min", UNIT_SHARE})
    common_lacking = Limits.of(army).excess("common", spending(roster.cards))
    return bool(codes - {"common-min"}) or roster.total + common_lacking > roster.limit
