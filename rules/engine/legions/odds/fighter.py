"""A unit as it stands on the table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property

from rules.engine.legions.effects import Effect, On
from rules.engine.legions.entries import Item, MeleeWeapon
from rules.engine.legions.odds.dice import Distribution, Modifier
from rules.engine.legions.pricing import scroll_name
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text
from rules.engine.text import fold

USUAL_BREAK_DICE = 2
_NO_BONUS = Modifier("", 0)

# The fields of an item that the odds take into account, besides `break_dice`.
_ITEM_EFFECTS = (
    "protection",
    "traits",
    "mage_levels",
    "combat_skill",
    "might",
    "to_hit",
    "to_wound",
    "shooting_to_hit",
    "shot_at",
    "steady",
    "great_weapon",
    "against_race",
    "effects",
)


@dataclass(frozen=True, eq=False)
class Fighter:
    stand: Stand
    column: bool = False
    wounds_taken: int = 0
    stands_fighting: int | None = None  # None for the usual number
    magic_weapon: str | None = None  # its key; None for the first that works in this kind of combat
    horde: int | None = None  # friendly Horde units within 1"; None if nobody has said
    leader: int = 0  # the T&L of a character within 1"
    is_shooting: bool = False

    @cached_property
    def fingerprint(self) -> tuple[object, ...]:
        """Equal for two that fight alike, so that what was worked out for one can be remembered for the other."""
        stand = self.stand
        situation = [getattr(self, field.name) for field in fields(self) if field.name != "stand"]
        entries = (stand.race, *self.race_names, *stand.weapons, *stand.items, *stand.traits.values())
        return (stand.design.kind, stand.design.stands, stand.lift_caps, *stand.line.items(), *entries, *situation)

    @property
    def wounds_left(self) -> int:
        return self.stand.total_wounds - self.wounds_taken

    @property
    def in_column(self) -> bool:
        return self.column and self.stand.design.kind == "multi"

    @property
    def is_unsteady(self) -> bool:
        return self.is_unsteady_with(self.wounds_left)

    def is_unsteady_with(self, wounds_left: int) -> bool:
        return wounds_left <= (self.stand.unsteady_at or 0)

    def unsteady_chance(self, taken: Distribution) -> float:
        """The chance of being left Unsteady and not destroyed."""
        survived = enumerate(taken[: self.wounds_left])
        return sum((chance for wounds, chance in survived if self.is_unsteady_with(self.wounds_left - wounds)), 0.0)

    @cached_property
    def items(self) -> list[Item]:
        """Those in use: one magic weapon at a time (p. 54)."""
        weapons = magic_weapons(self.stand, shooting=self.is_shooting)
        wielded = [item for item in weapons if item.key == self.magic_weapon] or weapons[:1]
        return wielded + [item for item in self.stand.items if item.kind != "weapon"]

    @cached_property
    def race_names(self) -> frozenset[str]:
        """Folded. An effect knows its enemy by name."""
        race = self.stand.race
        return frozenset(map(fold, (race.name, *race.former_names)))

    @cached_property
    def effects(self) -> list[tuple[str, Effect]]:
        """Each with the name of the trait or the item that has it."""
        of_traits = [(grade.name, effect) for grade in self.stand.traits_by_name for effect in grade.trait.effects]
        return of_traits + [(item.name, effect) for item in self.items for effect in item.effects]

    def effect_modifiers(
        self, on: On, enemy: "Fighter", *, charging: bool = False, charged: bool = False
    ) -> list[Modifier]:
        """What its effects add to one roll or figure."""
        holds = {"always": True, "charging": charging, "charged": charged, "against": False}
        return [
            Modifier(name, effect.amount)
            for name, effect in self.effects
            if effect.on == on and (holds[effect.when] or fold(effect.race) in enemy.race_names)
        ]

    def has(self, trait_key: str) -> bool:
        return trait_key in self.stand.traits

    def trait_name(self, trait_key: str) -> str:
        return self.stand.traits[trait_key].name

    def trait_level(self, trait_key: str) -> int:
        """The 2 of Shock 2, or the 4 of Regeneration 4+."""
        return int(self.stand.traits[trait_key].level.rstrip("+"))

    def item_modifiers(self, field: str) -> list[Modifier]:
        """What each item in use adds by one of its fields."""
        return [Modifier(item.name, int(getattr(item, field))) for item in self.items if getattr(item, field)]

    def weapon_modifiers(self, field: str) -> list[Modifier]:
        """What the best melee weapon adds by one of its fields. A stand strikes with one, so they do not add up."""
        return best_of(Modifier(weapon.name, getattr(weapon, field)) for weapon in self.stand.melee)

    def raised(self, stat_key: str, bonus: int) -> int:
        """A stat with a bonus. A stat of 0 stays 0, and no bonus passes the cap."""
        value = self.stand.line[stat_key]
        if value == 0:
            return 0
        if self.stand.lift_caps:
            return value + bonus
        return max(value, min(value + bonus, STATS[stat_key].cap))

    def not_modelled(self, *, in_melee: bool = True) -> Iterator[Text]:
        """The names of what it has that could matter, and that the odds leave out."""
        stand = self.stand
        yield from (grade.name for grade in stand.traits.values() if grade.trait.custom and not grade.trait.effects)
        if in_melee and self.has("horde") and self.horde is None:
            yield self.trait_name("horde")
        yield from (weapon.name for weapon in stand.melee if weapon.custom and not _weapon_is_modelled(weapon))
        yield from (item.name for item in self.items if not _item_is_modelled(item))
        yield from (scroll_name(stand, scroll) for scroll in stand.design.scrolls)
        yield from (extra.name for extra in stand.design.extras)
        if stand.design.mage:
            yield Message("Spells")


def magic_weapons(stand: Stand, *, shooting: bool = False) -> list[Item]:
    """Those that work in this kind of combat come first."""
    weapons = [item for item in stand.items if item.kind == "weapon"]
    return sorted(weapons, key=lambda item: not (item.works_in_shooting if shooting else item.works_in_melee))


def best_of(modifiers: Iterable[Modifier]) -> list[Modifier]:
    """Just the largest, or none if it adds nothing."""
    best = max(modifiers, key=lambda modifier: modifier.amount, default=_NO_BONUS)
    return [best] if best.amount else []


def not_modelled_among(stands: Iterable[Stand]) -> list[Text]:
    """What any fight between these would leave out, each named once."""
    return list(dict.fromkeys(name for stand in stands for name in Fighter(stand).not_modelled()))


def _weapon_is_modelled(weapon: MeleeWeapon) -> bool:
    return bool(weapon.braces or weapon.attacks or weapon.to_wound or weapon.charging_to_wound)


def _item_is_modelled(item: Item) -> bool:
    if item.kind == "potion":
        return False
    return item.break_dice > USUAL_BREAK_DICE or any(getattr(item, field) for field in _ITEM_EFFECTS)
