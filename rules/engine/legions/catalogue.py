"""Everything that a design can name, frozen in memory and found by permanent key."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from rules.engine import DATA
from rules.engine.entry_rows import EntryRows
from rules.engine.legions import entries
from rules.engine.legions.entries import SECTIONS, Entry, Grade

BOOK_FILE = DATA / "legions.toml"


@dataclass(frozen=True, eq=False)
class Catalogue:
    races: dict[str, entries.Race]
    mounts: dict[str, entries.Mount]
    armour: dict[str, entries.Armour]
    melee_weapons: dict[str, entries.MeleeWeapon]
    missile_weapons: dict[str, entries.MissileWeapon]
    war_machines: dict[str, entries.WarMachine]
    traits: dict[str, entries.Trait]
    items: dict[str, entries.Item]
    realms: dict[str, entries.Realm]
    spells: dict[str, entries.Spell]

    @cached_property
    def weapons(self) -> dict[str, entries.Weapon]:
        return {**self.melee_weapons, **self.missile_weapons, **self.war_machines}

    @cached_property
    def grades(self) -> dict[str, Grade]:
        return {grade.key: grade for trait in self.traits.values() for grade in trait.grades}

    @cached_property
    def included(self) -> dict[str, tuple[str, ...]]:
        """For each trait, the traits that come free with it, however many steps away."""
        found = {}
        for key, trait in self.traits.items():
            reached = list(trait.includes)
            for other in reached:
                reached += [further for further in self.traits[other].includes if further not in reached]
            found[key] = tuple(other for other in reached if other != key)
        return found

    def spells_of(self, realm: str, level: int | None = None) -> list[entries.Spell]:
        spells = [spell for spell in self.spells.values() if spell.realm == realm and not spell.retired]
        return sorted((spell for spell in spells if level in (None, spell.level)), key=lambda spell: spell.level)


def _frozen(value: Any) -> Any:
    return tuple(_frozen(part) for part in value) if isinstance(value, list) else value


def freeze_entry(section: str, row: Mapping[str, Any]) -> Entry:
    return SECTIONS[section](**{name: _frozen(value) for name, value in row.items()})


def freeze(rows: EntryRows) -> Catalogue:
    sections: dict[str, Any] = {}
    for section in SECTIONS:
        printed = {row["key"]: freeze_entry(section, row) for row in book_rows()[section]}
        sections[section] = {}
        for row in rows[section]:
            entry = freeze_entry(section, row)
            sections[section][entry.key] = replace(entry, edited=entry != printed.get(entry.key, entry))
    return Catalogue(**sections)


@cache
def book_rows() -> EntryRows:
    """The rulebook's entries, as shipped."""
    data = tomllib.loads(BOOK_FILE.read_text(encoding="utf-8"))
    pages, realms = data.pop("pages"), data.pop("realms")
    for trait in data["traits"]:
        trait["levels"] = [list(level) for level in trait.get("levels", {}).items()]
    data["realms"] = [{"key": key, "name": realm["name"], "plane": realm["plane"]} for key, realm in realms.items()]
    data["spells"] = [
        {"key": f"{key}-{level}", "realm": key, "level": level, "name": name, "summary": summary}
        for key, realm in realms.items()
        for level, (name, summary) in enumerate(realm["spells"], start=1)
    ]
    return {section: [{"page": pages.get(section), **row} for row in data[section]] for section in SECTIONS}


@cache
def book() -> Catalogue:
    return freeze(book_rows())
