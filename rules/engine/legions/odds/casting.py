"""The chance of casting a spell."""

from rules.engine.legions.odds.dice import at_least, roll_of
from rules.engine.legions.stand import Stand
from rules.engine.legions.weapon_price import Hits

SPELL_LEVELS = range(1, 6)


def casting_score(spell_level: int) -> int:
    return 4 * spell_level


def casting_chance(dice: int, spell_level: int) -> float:
    totals = roll_of(Hits(dice=dice, sides=6, modifier=0))
    return min(1.0, at_least(totals, casting_score(spell_level)))


def scroll_chance(scroll_level: int) -> float:
    """A scroll rolls a die for each of its levels."""
    return casting_chance(dice=scroll_level, spell_level=scroll_level)


def most_casting_dice(mage: Stand) -> int:
    """A mage rolls a die for each mana that it spends, up to one more than its level."""
    return mage.mage_level + 1
