"""The icon that Muster chooses for a unit, and the emblem and colour for an army, where the player has not."""

from collections import Counter
from collections.abc import Iterable

from rules.engine.legions.design import Design
from rules.engine.legions.entries import MeleeWeapon, WarMachine
from rules.engine.legions.stand import Stand
from rules.engine.looks import PLAIN_LOOK, Look

# Kindred races share a look. Trolls, ogres and giants have none, since they serve in anybody's army.
_RACE_LOOKS = {
    "human": Look("lion", "blue"),
    "dwarf": Look("dwarf-helmet", "navy"),
    "elf": Look("elf-helmet", "purple"),
    "orc": Look("orc-head", "olive"),
    "goblin": Look("orc-head", "olive"),
    "skeleton": Look("crowned-skull", "charcoal"),
    "zombie": Look("crowned-skull", "charcoal"),
    "lizardman": Look("gecko", "teal"),
    "vermin": Look("rat", "ochre"),
    "beastman": Look("ram-profile", "brown"),
}

_MONSTER_ICONS = {"troll": "troll", "ogre": "ogre", "giant": "giant"}
_RACE_ICONS = {
    "dwarf": "dwarf-face",
    "elf": "elf-helmet",
    "orc": "orc-head",
    "goblin": "goblin-head",
    "skeleton": "death-skull",
    "zombie": "shambling-zombie",
    "lizardman": "lizardman",
    "vermin": "rat",
    "beastman": "minotaur",
}
_MOUNT_ICONS = {
    "warhorse": "mounted-knight",
    "wolf": "wolf-head",
    "boar": "boar",
    "giant-rat": "rat",
    "giant-spider": "long-legged-spider",
    "great-lizard": "velociraptor",
}
_MISSILE_ICONS = {
    "light-crossbow": "crossbow",
    "heavy-crossbow": "crossbow",
    "handgun": "blunderbuss",
    "sling": "sling",
    "javelins": "thrown-spear",
    "darts": "thrown-spear",
    "thrown-axes": "battle-axe",
}
_BOLT_THROWERS = ("light-bolt-thrower", "heavy-bolt-thrower")


def army_look(units: Iterable[Design]) -> Look:
    """That of its commonest race, or the earliest on a tie. Copies and points do not count, so it seldom changes."""
    looks = Counter(_RACE_LOOKS[unit.race] for unit in units if unit.race in _RACE_LOOKS)
    return max(looks, key=looks.__getitem__, default=PLAIN_LOOK)


def unit_icon(stand: Stand) -> str:
    """What most tells the unit from the rest of its army."""
    return _role_icon(stand) or _creature_icon(stand) or _weapon_icon(stand) or _race_icon(stand)


def _role_icon(stand: Stand) -> str | None:
    if stand.design.mage:
        return "pointy-hat"
    if stand.machines:
        return _machine_icon(min(stand.machines, key=lambda machine: machine.key))
    if stand.design.kind == "character":
        return "crowned-skull" if "undead" in stand.traits else "crown"
    return None


def _machine_icon(machine: WarMachine) -> str:
    if machine.breath:
        return "spiked-dragon-head"
    if machine.indirect:
        return "catapult"
    return "ballista" if machine.key in _BOLT_THROWERS else "cannon"


def _creature_icon(stand: Stand) -> str | None:
    if "ethereal" in stand.traits:
        return "ghost"
    if "flying" in stand.traits:
        return "bat" if "undead" in stand.traits else "feathered-wing"
    if stand.mount:
        return _MOUNT_ICONS.get(stand.mount.key, "horse-head")
    return _MONSTER_ICONS.get(stand.race.key)


def _weapon_icon(stand: Stand) -> str | None:
    """Among several weapons the order of choosing plays no part."""
    if stand.missiles:
        return min(_MISSILE_ICONS.get(weapon.key, "bowman") for weapon in stand.missiles)
    return min(filter(None, map(_melee_icon, stand.melee)), default=None)


def _melee_icon(weapon: MeleeWeapon) -> str | None:
    if weapon.two_handed:
        return "battle-axe"
    if weapon.paired:
        return "crossed-swords"
    if weapon.key == "pike":
        return "pikeman"
    return "spears" if weapon.braces or weapon.charging_to_wound else None


def _race_icon(stand: Stand) -> str:
    if stand.design.kind == "single" and stand.target_size == "large":
        return "triple-claws"
    return _RACE_ICONS.get(stand.race.key, "swordman")
