"""From choices to the stat line: one stand, with its entries looked up and its traits gathered."""

from dataclasses import dataclass

from rules.documents import MAX_NAME
from rules.legions.catalogue import Catalogue
from rules.legions.design import Design
from rules.legions.entries import Armour, Grade, Item, MeleeWeapon, MissileWeapon, Mount, Race, WarMachine, Weapon
from rules.legions.stats import STATS

MAX_MAGE_LEVEL = 6


@dataclass(slots=True)
class Stand:
    design: Design
    catalogue: Catalogue
    lift_caps: bool
    race: Race
    mount: Mount | None
    armour: list[Armour]
    weapons: list[Weapon]
    items: list[Item]
    base: dict[str, int]  # before bonuses; a blank stat is absent
    bonuses: dict[str, int]
    line: dict[str, int]
    traits: dict[str, Grade]  # by trait key, each at its dearest level
    free_traits: set[str]  # those that another trait includes

    @property
    def name(self) -> str:
        return self.design.name or f"{self.race.name} {self._role()}"[:MAX_NAME].strip()

    def _role(self) -> str:
        """What tells an unnamed unit from others of its race."""
        if self.design.mage or self.design.kind == "character":
            return "mage" if self.design.mage else "hero"
        if machines := [machine.name for machine in self.machines if not machine.breath]:
            return min(machines)
        if self.design.kind == "single":
            return ""
        return "riders" if self.mount else "shooters" if self.missiles else "troops"

    @property
    def melee(self) -> list[MeleeWeapon]:
        return [weapon for weapon in self.weapons if isinstance(weapon, MeleeWeapon)]

    @property
    def missiles(self) -> list[MissileWeapon]:
        return [weapon for weapon in self.weapons if isinstance(weapon, MissileWeapon)]

    @property
    def machines(self) -> list[WarMachine]:
        """War machines and breath weapons."""
        return [weapon for weapon in self.weapons if isinstance(weapon, WarMachine)]

    @property
    def mage_level(self) -> int:
        if not self.design.mage:
            return 0
        return min(self.design.mage.level + sum(item.mage_levels for item in self.items), MAX_MAGE_LEVEL)

    @property
    def mana_cap(self) -> int:
        return (self.mage_level + 1) * 8

    @property
    def total_wounds(self) -> int:
        return self.design.stands * self.line["wounds"]

    @property
    def unsteady_at(self) -> int | None:
        """The wounds left at which it turns Unsteady, if it ever does."""
        if self.design.kind != "multi" or "fanatic" in self.traits or any(item.steady for item in self.items):
            return None
        return self.total_wounds // 2

    @property
    def target_size(self) -> str:
        width = self.design.base
        return "small" if width < 40 else "large" if width > 50 else "medium"

    def guideline(self, key: str) -> int:
        """What a stat is before bonuses when the player has set no own value."""
        return self.mount.move if key == "move" and self.mount else self.race.line[key]

    def trait_sources(self) -> list[str]:
        return _trait_sources(self.design, self.race, self.weapons, self.items)


def build_stand(design: Design, catalogue: Catalogue, lift_caps: bool = False) -> Stand:
    race = catalogue.races[design.race]
    mount = catalogue.mounts[design.mount] if design.mount else None
    armour = [catalogue.armour[key] for key in design.armour]
    weapons = [catalogue.weapons[key] for key in design.weapons]
    items = [catalogue.items[key] for key in design.items]

    base = {**race.line, **({"move": mount.move} if mount else {}), **design.stats}
    if not any(isinstance(weapon, MissileWeapon) for weapon in weapons):
        del base["missile_skill"], base["missile_attacks"]

    bonuses = dict(mount.bonuses) if mount else {}
    if worn := sum([piece.protection for piece in armour]) + sum([item.protection for item in items]):
        bonuses["protection"] = bonuses.get("protection", 0) + worn

    line = dict(base)
    for key, bonus in bonuses.items():
        raised = base[key] + bonus
        line[key] = raised if lift_caps else max(base[key], min(raised, STATS[key].cap))

    traits, free = gather_traits(_trait_sources(design, race, weapons, items), catalogue)
    return Stand(design, catalogue, lift_caps, race, mount, armour, weapons, items, base, bonuses, line, traits, free)


def _trait_sources(design: Design, race: Race, weapons: list[Weapon], items: list[Item]) -> list[str]:
    keys = [*design.traits, *race.traits]
    for item in items:
        keys += item.traits
    if any(isinstance(weapon, WarMachine) and not weapon.breath for weapon in weapons):
        keys.append("war-machine")
    return keys


def gather_traits(keys: list[str], catalogue: Catalogue) -> tuple[dict[str, Grade], set[str]]:
    traits: dict[str, Grade] = {}
    free: set[str] = set()
    for key in keys:
        grade = catalogue.grades[key]
        held = traits.get(grade.trait.key)
        # The level breaks a tie, so that the order of choices cannot.
        if held is None or (grade.points, grade.level) > (held.points, held.level):
            traits[grade.trait.key] = grade
        free.update(catalogue.included[grade.trait.key])
    for key in free:
        traits[key] = catalogue.grades[key]
    return traits, free
