"""Everything that a design can name, frozen in memory and found by permanent key."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TypeVar

from rules.engine import DATA
from rules.engine.entry_rows import EntryRows, Row
from rules.engine.legions import entries
from rules.engine.legions.effects import Effect
from rules.engine.legions.entries import SECTIONS, Entry, Grade

BOOK_FILE = DATA / "legions.toml"

EntryT = TypeVar("EntryT", bound=Entry)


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
            seen = set(reached)
            for other in reached:  # it grows as more are found
                if not seen.issuperset(self.traits[other].includes):
                    reached += [further for further in self.traits[other].includes if further not in seen]
                    seen.update(self.traits[other].includes)
            found[key] = tuple(other for other in reached if other != key)
        return found

    def spells_of(self, realm: str, level: int | None = None) -> list[entries.Spell]:
        spells = [spell for spell in self.spells.values() if spell.realm == realm and not spell.retired]
        return sorted((spell for spell in spells if level in (None, spell.level)), key=lambda spell: spell.level)


def freeze(rows: EntryRows) -> Catalogue:
    return Catalogue(
        races=_section(rows, "races", entries.Race),
        mounts=_section(rows, "mounts", entries.Mount),
        armour=_section(rows, "armour", entries.Armour),
        melee_weapons=_section(rows, "melee_weapons", entries.MeleeWeapon),
        missile_weapons=_section(rows, "missile_weapons", entries.MissileWeapon),
        war_machines=_section(rows, "war_machines", entries.WarMachine),
        traits=_section(rows, "traits", entries.Trait),
        items=_section(rows, "items", entries.Item),
        realms=_section(rows, "realms", entries.Realm),
        spells=_section(rows, "spells", entries.Spell),
    )


def freeze_entry(section: str, row: Row) -> Entry:
    return _entry(SECTIONS[section], row)


def _section(rows: EntryRows, section: str, kind: type[EntryT]) -> dict[str, EntryT]:
    """The section's entries by key. One that plays differently from the book's is marked as edited."""
    printed = {row["key"]: _entry(kind, row) for row in book_rows()[section]}
    found = {}
    for row in rows[section]:
        entry = _entry(kind, row)
        is_edited = entry.key in printed and entry != printed[entry.key]
        found[entry.key] = replace(entry, edited=is_edited)
    return found


def _entry(kind: Callable[..., EntryT], row: Row) -> EntryT:
    return kind(**{name: _frozen(value) for name, value in row.items()})


def _frozen(value: object) -> object:
    """JSON and TOML give lists and objects, and a frozen entry can hold neither. Its only objects are effects."""
    if isinstance(value, list):
        return tuple(_frozen(part) for part in value)
    if isinstance(value, dict):
        return Effect.model_construct(**value)  # whatever stored it has validated it
    return value


@cache
def book_rows() -> EntryRows:
    """The rulebook's entries, as shipped."""
    data = tomllib.loads(BOOK_FILE.read_text(encoding="utf-8"))
    pages = data.pop("pages")
    realms = data.pop("realms")  # the file gives each realm's spells under it
    for trait in data["traits"]:
        trait["levels"] = [list(level) for level in trait.get("levels", {}).items()]
    data["realms"] = [{"key": key, "name": realm["name"], "plane": realm["plane"]} for key, realm in realms.items()]
    data["spells"] = [
        {"key": f"{key}-{level}", "realm": key, "level": level, "name": name, "lasts": lasts, "summary": summary}
        for key, realm in realms.items()
        for level, (name, lasts, summary) in enumerate(realm["spells"], start=1)
    ]
    return {section: [{"page": pages.get(section), **row} for row in data[section]] for section in SECTIONS}


@cache
def book() -> Catalogue:
    return freeze(book_rows())
