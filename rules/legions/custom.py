"""Custom entries as plain data, for carrying to another site."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from rules.legions.catalogue import Catalogue
from rules.legions.design import Design
from rules.legions.entries import SECTIONS, Entry, Item, Race, Realm, Trait

LOCAL_FIELDS = ("page", "ruling", "custom", "edited")  # these mean nothing on another site


def _needs(entry: Entry, catalogue: Catalogue) -> Iterator[Entry]:
    if isinstance(entry, Race | Item):
        yield from (catalogue.grades[key].trait for key in entry.traits)
    if isinstance(entry, Item) and entry.against_race:
        yield catalogue.races[entry.against_race]
    if isinstance(entry, Trait):
        yield from (catalogue.traits[key] for key in entry.includes)
    if isinstance(entry, Realm):
        yield from catalogue.spells_of(entry.key)


def _rows(entries: Iterable[Entry]) -> dict[str, list[dict[str, Any]]]:
    section_of = {kind: section for section, kind in SECTIONS.items()}
    rows: dict[str, list[dict[str, Any]]] = {}
    for entry in entries:
        if entry.custom:
            row = {name: value for name, value in asdict(entry).items() if name not in LOCAL_FIELDS}
            rows.setdefault(section_of[type(entry)], []).append(row)
    return rows


def all_custom(catalogue: Catalogue) -> dict[str, list[dict[str, Any]]]:
    return _rows(entry for section in SECTIONS for entry in getattr(catalogue, section).values())


def custom_used_by(designs: Iterable[Design], catalogue: Catalogue) -> dict[str, list[dict[str, Any]]]:
    """Those that the units name, and those that these need in turn."""
    named = (getattr(catalogue, group)[key] for group, key in sorted({e for d in designs for e in d.entries()}))
    waiting: list[Entry] = [getattr(entry, "trait", entry) for entry in named]
    found: dict[tuple[type, str], Entry] = {}
    for entry in waiting:
        if (type(entry), entry.key) not in found:
            found[type(entry), entry.key] = entry
            waiting += _needs(entry, catalogue)
    return _rows(found.values())
