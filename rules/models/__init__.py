"""The site's catalogue as an admin edits it. Pricing reads the frozen copy in rules/catalogue.py, never these."""

from rules.models.base import Entry, Revision
from rules.models.legions import Armour, Item, MeleeWeapon, MissileWeapon, Mount, Race, Realm, Spell, Trait, WarMachine
from rules.models.mathain import Faction, Option, Troop

# Each model by its section: its name in the data files, in a frozen catalogue and in snapshots.
LEGIONS_MODELS: dict[str, type[Entry]] = {
    "races": Race,
    "mounts": Mount,
    "armour": Armour,
    "melee_weapons": MeleeWeapon,
    "missile_weapons": MissileWeapon,
    "war_machines": WarMachine,
    "traits": Trait,
    "items": Item,
    "realms": Realm,
    "spells": Spell,
}
MATHAIN_MODELS: dict[str, type[Entry]] = {"factions": Faction, "options": Option, "troops": Troop}
ALL_MODELS = LEGIONS_MODELS | MATHAIN_MODELS
SECTION_OF = {model: section for section, model in ALL_MODELS.items()}

__all__ = [
    "ALL_MODELS",
    "LEGIONS_MODELS",
    "MATHAIN_MODELS",
    "SECTION_OF",
    "Armour",
    "Entry",
    "Faction",
    "Item",
    "MeleeWeapon",
    "MissileWeapon",
    "Mount",
    "Option",
    "Race",
    "Realm",
    "Revision",
    "Spell",
    "Trait",
    "Troop",
    "WarMachine",
    "group_of",
]


def group_of(section: str) -> str:
    """The catalogue's attribute within which a section's keys and names are unique, and by which units name them."""
    return "weapons" if section in ("melee_weapons", "missile_weapons", "war_machines") else section
