"""From choices to the stat line: one stand, with its entries looked up and its traits gathered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.documents import MAX_NAME
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design
from rules.engine.legions.entries import (
    Armour,
    Entry,
    Grade,
    Item,
    MeleeWeapon,
    MissileWeapon,
    Mount,
    Race,
    WarMachine,
    Weapon,
)
from rules.engine.legions.stats import MISSILE_STATS, STATS, Line
from rules.engine.messages import Message, Text
from rules.engine.packs import RulePack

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
    bonuses: Line  # from its mount, armour and items
    line: Line  # as it is printed and paid for
    traits: Mapping[str, Grade]  # by trait key, each at its dearest level
    free_traits: frozenset[str]  # those that another trait includes
    pack: RulePack | None = None  # its army's

    @property
    def name(self) -> Text:
        return self.design.name or self._default_name()

    def _default_name(self) -> Text:
        """Its race, and what tells it from others of that race."""
        race = self.race.name
        if self.design.mage:
            return Message("%(race)s mage", race=race)
        if self.design.kind == "character":
            return Message("%(race)s hero", race=race)
        machines = [machine.name for machine in self.machines if not machine.breath]
        if machines:
            return f"{race} {min(machines)}"[:MAX_NAME].strip()
        if self.design.kind == "single":
            return race
        if self.mount:
            return Message("%(race)s riders", race=race)
        if self.missiles:
            return Message("%(race)s shooters", race=race)
        return Message("%(race)s troops", race=race)

    @property
    def traits_by_name(self) -> list[Grade]:
        return sorted(self.traits.values(), key=lambda grade: grade.name)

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
        return mana_cap_at(self.mage_level)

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
        """One of the codes "small", "medium" and "large"."""
        if self.design.base < 40:
            return "small"
        return "large" if self.design.base > 50 else "medium"

    def guideline(self, key: str) -> int:
        """What a stat is before bonuses when the player has set no own value."""
        return self.mount.move if key == "move" and self.mount else self.race.line[key]

    def trait_sources(self) -> tuple[str, ...]:
        return _trait_sources(self.design, self.race, self.weapons, self.items)


def mana_cap_at(level: int) -> int:
    return (level + 1) * 8


def build_stand(design: Design, catalogue: Catalogue, lift_caps: bool = False, pack: RulePack | None = None) -> Stand:
    race = catalogue.races[design.race]
    mount = catalogue.mounts[design.mount] if design.mount else None
    armour = [catalogue.armour[key] for key in design.armour]
    weapons = [catalogue.weapons[key] for key in design.weapons]
    items = [catalogue.items[key] for key in design.items]
    shoots = any(isinstance(weapon, MissileWeapon) for weapon in weapons)
    base = _base_line(design, race, mount, shoots)
    bonuses = _bonuses(mount, [*armour, *items])
    traits, free_traits = gather_traits(_trait_sources(design, race, weapons, items), catalogue)
    return Stand(
        design=design,
        catalogue=catalogue,
        lift_caps=lift_caps,
        race=race,
        mount=mount,
        armour=armour,
        weapons=weapons,
        items=items,
        base=base,
        bonuses=bonuses,
        line=_with_bonuses(base, bonuses, lift_caps),
        traits=traits,
        free_traits=free_traits,
        pack=pack,
    )


def _base_line(design: Design, race: Race, mount: Mount | None, shoots: bool) -> Line:
    line = dict(race.line)
    if mount:
        line["move"] = mount.move
    line.update(design.stats)
    if not shoots:
        for key in MISSILE_STATS:
            del line[key]
    return line


def _bonuses(mount: Mount | None, worn: list[Armour | Item]) -> Line:
    bonuses = dict(mount.bonuses) if mount else {}
    protection = sum(piece.protection for piece in worn)
    if protection:
        bonuses["protection"] = bonuses.get("protection", 0) + protection
    return bonuses


def _with_bonuses(base: Line, bonuses: Line, lift_caps: bool) -> Line:
    line = dict(base)
    for key, bonus in bonuses.items():
        line[key] = with_bonus(key, base[key], bonus, lift_caps)
    return line


def with_bonus(stat: str, value: int, bonus: int, lift_caps: bool) -> int:
    """A bonus stops at the cap, and never lowers an own value that is past it."""
    raised = value + bonus
    if not lift_caps:
        raised = min(raised, STATS[stat].cap)
    return max(value, raised)


def _trait_sources(design: Design, race: Race, weapons: list[Weapon], items: list[Item]) -> tuple[str, ...]:
    """The key of a grade for each time that the stand gains it."""
    keys = design.traits + race.traits
    for item in items:
        keys += item.traits
    if any(isinstance(weapon, WarMachine) and not weapon.breath for weapon in weapons):
        keys += ("war-machine",)
    return keys


def traits_from(entry: Entry) -> tuple[str, ...]:
    """What one entry adds to `_trait_sources`."""
    if isinstance(entry, Race | Item):
        return entry.traits
    return ("war-machine",) if isinstance(entry, WarMachine) and not entry.breath else ()


def gather_traits(grade_keys: Iterable[str], catalogue: Catalogue) -> tuple[Mapping[str, Grade], frozenset[str]]:
    """The traits that these grades bring, and the keys of those that come free with another."""
    traits: dict[str, Grade] = {}
    free: set[str] = set()
    for key in grade_keys:
        grade = catalogue.grades[key]
        held = traits.get(grade.trait.key)
        # The level breaks a tie, so that the order of choices cannot.
        if held is None or (grade.points, grade.level) > (held.points, held.level):
            traits[grade.trait.key] = grade
        free.update(catalogue.included[grade.trait.key])
    for key in free:
        traits[key] = catalogue.grades[key]
    return traits, frozenset(free)
