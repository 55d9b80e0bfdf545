"""A unit as it stands on the table, and the steps that melee and shooting share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.engine.legions.entries import Item, MeleeWeapon
from rules.engine.legions.odds.dice import Distribution, Modifier, Roll, add, coin, comparison, compounded, mean
from rules.engine.legions.pricing import scroll_name
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS

_ITEM_EFFECTS = (
    *("protection", "traits", "mage_levels", "combat_skill", "might", "to_hit", "to_wound", "shooting_to_hit"),
    *("shot_at", "steady", "great_weapon", "against_race"),
)


@dataclass(frozen=True, eq=False)
class Fighter:
    stand: Stand
    column: bool = False
    wounds_taken: int = 0
    fighting: int | None = None  # stands, if the player overrides the usual number
    magic_weapon: str | None = None  # its key; None for the first listed
    horde: int | None = None  # friendly Horde units within 1"
    leader: int = 0  # the T&L of a character within 1"

    @property
    def left(self) -> int:
        return self.stand.total_wounds - self.wounds_taken

    @property
    def in_column(self) -> bool:
        return self.column and self.stand.design.kind == "multi"

    def unsteady_with(self, left: int) -> bool:
        return left <= (self.stand.unsteady_at or 0)

    @cached_property
    def items(self) -> list[Item]:
        """Those in use: one magic weapon at a time (p. 54)."""
        weapons = [item for item in self.stand.items if item.kind == "weapon"]
        wielded = [item for item in weapons if item.key == self.magic_weapon] or weapons[:1]
        return wielded + [item for item in self.stand.items if item.kind != "weapon"]

    def trait(self, key: str) -> str:
        """Its name, if the unit has it."""
        return self.stand.traits[key].name if key in self.stand.traits else ""

    def level(self, key: str) -> int:
        return int(self.stand.traits[key].level.rstrip("+")) if key in self.stand.traits else 0

    def from_items(self, field: str) -> list[tuple[str, int]]:
        return [(item.name, getattr(item, field)) for item in self.items]

    def best_weapon(self, field: str) -> tuple[str, int]:
        """A stand strikes with one weapon, so like bonuses do not add up."""
        return max(
            ((weapon.name, getattr(weapon, field)) for weapon in self.stand.melee), key=lambda w: w[1], default=("", 0)
        )

    def raised(self, key: str, bonus: int) -> int:
        """A stat of 0 stays 0, and no bonus passes the cap."""
        value = self.stand.line[key]
        if not value or self.stand.lift_caps:
            return value and value + bonus
        return max(value, min(value + bonus, STATS[key].cap))

    def not_modelled(self) -> Iterator[str]:
        stand = self.stand
        yield from (grade.name for grade in stand.traits.values() if grade.trait.custom)
        if self.horde is None and "horde" in stand.traits:
            yield self.trait("horde")
        yield from (weapon.name for weapon in stand.melee if weapon.custom and not _has_effect(weapon))
        for item in self.items:
            if item.kind == "potion" or not (item.break_dice > 2 or any(getattr(item, f) for f in _ITEM_EFFECTS)):
                yield item.name
        yield from (str(scroll_name(stand, scroll)) for scroll in stand.design.scrolls)
        yield from (extra.name for extra in stand.design.extras)
        if stand.design.mage:
            yield "Spells"


def _has_effect(weapon: MeleeWeapon) -> bool:
    return bool(weapon.braces or weapon.attacks or weapon.to_wound or weapon.charging_to_wound)


class Attack(NamedTuple):
    """What one side rolls, and what comes of it."""

    dice: int
    sources: Sequence[Modifier]  # of the dice
    rolls: Sequence[Roll]
    wounds: Distribution
    notes: Sequence[str] = ()

    @property
    def mean_wounds(self) -> float:
        return mean(self.wounds)


def wound_roll(might: int, protection: int, bonuses: Sequence[Modifier] = ()) -> Roll:
    basis = f"Mt {might} against Pr {protection}"
    if not might or not protection:
        return Roll("To wound", basis, 1 if might else 7, modified=False)
    return Roll("To wound", basis, comparison(might, protection), bonuses)


def after_hitting(wound: Roll, striker: Fighter, target: Fighter) -> tuple[list[Roll], Distribution]:
    """The rolls that follow a hit, and the wounds that one hit deals."""
    rolls, each = [wound], coin(wound.chance)
    if name := striker.trait("poisoned-attacks"):
        rolls.append(Roll("One more wound", name, striker.level("poisoned-attacks"), modified=False))
        each = compounded(each, add((0.0, 1.0), coin(rolls[-1].chance)))
    if name := target.trait("regeneration"):
        rolls.append(Roll("Wound cancelled", f"The enemy's {name}", target.level("regeneration"), modified=False))
        each = compounded(each, coin(1 - rolls[-1].chance))
    return rolls, each


def turns_unsteady(fighter: Fighter, taken: Distribution) -> float:
    """The chance of being left Unsteady and not destroyed."""
    return sum(
        (chance for n, chance in enumerate(taken[: fighter.left]) if fighter.unsteady_with(fighter.left - n)), 0.0
    )
