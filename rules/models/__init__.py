from rules.models.base import Entry, Revision
from rules.models.legions import Armour, Item, MeleeWeapon, MissileWeapon, Mount, Race, Realm, Spell, Trait, WarMachine
from rules.models.mathain import Faction, Option, Troop

MODELS: dict[str, type[Entry]] = {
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
ALL_MODELS = MODELS | MATHAIN_MODELS
SECTION_OF = {model: section for section, model in ALL_MODELS.items()}

__all__ = [
    "ALL_MODELS",
    "MATHAIN_MODELS",
    "MODELS",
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
]


def from_row(section: str, row: dict[str, object]) -> Entry:
    """The unsaved model that Entry.row would turn into this row."""
    model = ALL_MODELS[section]
    columns = {field.name: field.attname for field in model._meta.fields}
    return model(**{columns[name]: value for name, value in row.items()})
