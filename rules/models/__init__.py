from rules.models.base import Entry, Revision
from rules.models.legions import Armour, Item, MeleeWeapon, MissileWeapon, Mount, Race, Realm, Spell, Trait, WarMachine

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
SECTION_OF = {model: section for section, model in MODELS.items()}

__all__ = [
    "MODELS",
    "SECTION_OF",
    "Armour",
    "Entry",
    "Item",
    "MeleeWeapon",
    "MissileWeapon",
    "Mount",
    "Race",
    "Realm",
    "Revision",
    "Spell",
    "Trait",
    "WarMachine",
]


def from_row(section: str, row: dict[str, object]) -> Entry:
    """The unsaved model that Entry.row would turn into this row."""
    model = MODELS[section]
    columns = {field.name: field.attname for field in model._meta.fields}
    return model(**{columns[name]: value for name, value in row.items()})
