"""A unit that a player only wants to price is kept in an army, whose rules should not get in the way."""

from armybuilder.armies.loading import LoadedArmy
from armybuilder.games.registry import DEFAULT
from rules.engine.packs import pack_of


def holds_a_lone_unit(loaded: LoadedArmy) -> bool:
    """Whether it is still as "Price a unit" made it: one unit, and nothing that would make an army of it."""
    design = loaded.design
    is_bare = not design.name and loaded.roster.limit is None and pack_of(design) is None
    return loaded.game is DEFAULT and len(design.units) == 1 and is_bare
