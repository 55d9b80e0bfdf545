"""From choices to the stat line: one stand, with its entries looked up and its traits gathered."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.documents import MAX_NAME
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design
from rules.engine.legions.entries import (
    Armour,
    Grade,
    Item,
    MeleeWeapon,
    MissileWeapon,
    Mount,
    Race,
    WarMachine,
    Weapon,
)
from rules.engine.legions.stats import STATS, Line, line_price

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
    base: Line  # before bonuses
    bonuses: Line
    line: Line
    line_points: int
    traits: Mapping[str, Grade]  # by trait key, each at its dearest level
    free_traits: frozenset[str]  # those that another trait includes
    trait_points: int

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

    def trait_sources(self) -> tuple[str, ...]:
        return _trait_sources(self.design, self.race, self.weapons, self.items)


def build_stand(design: Design, catalogue: Catalogue, lift_caps: bool = False) -> Stand:
    race = catalogue.races[design.race]
    mount = catalogue.mounts[design.mount] if design.mount else None
    armour = [catalogue.armour[key] for key in design.armour]
    weapons = [catalogue.weapons[key] for key in design.weapons]
    items = [catalogue.items[key] for key in design.items]
    shoots = MissileWeapon in map(type, weapons)
    worn = sum([piece.protection for piece in armour + items])
    line = _stat_line(catalogue, design.race, design.mount, tuple(design.stats.items()), shoots, worn, lift_caps)
    traits = gather_traits(_trait_sources(design, race, weapons, items), catalogue)
    return Stand(design, catalogue, lift_caps, race, mount, armour, weapons, items, *line, *traits)


def _stat_line(
    catalogue: Catalogue,
    race: str,
    mount_key: str | None,
    own: tuple[tuple[str, int], ...],
    shoots: bool,
    worn: int,
    lift_caps: bool,
) -> tuple[Line, Line, Line, int]:
    mount = catalogue.mounts[mount_key] if mount_key else None
    base = {**catalogue.races[race].line, **({"move": mount.move} if mount else {}), **dict(own)}
    if not shoots:
        del base["missile_skill"], base["missile_attacks"]

    bonuses = dict(mount.bonuses) if mount else {}
    if worn:
        bonuses["protection"] = bonuses.get("protection", 0) + worn

    line = dict(base)
    for key, bonus in bonuses.items():
        raised = base[key] + bonus
        line[key] = raised if lift_caps else max(base[key], min(raised, STATS[key].cap))
    return base, bonuses, line, line_price(line)


def _trait_sources(design: Design, race: Race, weapons: list[Weapon], items: list[Item]) -> tuple[str, ...]:
    keys = design.traits + race.traits
    for item in items:
        keys += item.traits
    for weapon in weapons:
        if isinstance(weapon, WarMachine) and not weapon.breath:
            return (*keys, "war-machine")
    return keys


def gather_traits(keys: tuple[str, ...], catalogue: Catalogue) -> tuple[Mapping[str, Grade], frozenset[str], int]:
    """The traits, those of them that are free, and what the rest cost."""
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
    return traits, frozenset(free), sum([grade.points for key, grade in traits.items() if key not in free])
