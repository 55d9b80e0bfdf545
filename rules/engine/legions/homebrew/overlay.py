"""The site's catalogue with some inventions laid over it, so that the engine prices both alike."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.legions.catalogue import Catalogue, freeze_entry
from rules.engine.legions.entries import SECTIONS, Entry, Item, Race, Spell, Trait
from rules.engine.legions.homebrew.documents import Invented


def with_inventions(catalogue: Catalogue, inventions: Mapping[str, Invented]) -> Catalogue:
    """They come after the site's entries, by name, and take the place of any inventions that the catalogue had."""
    if not inventions:
        return catalogue
    sections: dict[str, dict[str, Entry]] = {
        section: {key: entry for key, entry in getattr(catalogue, section).items() if not entry.invented}
        for section in SECTIONS
    }
    for key, invention in sorted(inventions.items(), key=lambda pair: (pair[1].name.casefold(), pair[0])):
        sections[invention.section][key] = as_entry(key, invention)

    as_given = replace(catalogue, **sections)  # type: ignore[arg-type]
    for key, invention in inventions.items():
        section = sections[invention.section]
        section[key] = _without_missing(section[key], as_given)
    return replace(catalogue, **sections)  # type: ignore[arg-type]


def as_entry(key: str, invention: Invented) -> Entry:
    fields = {name: value for name, value in invention if name not in ("section", "from_list")}
    if invention.summary[-1:].isalnum():  # a price or another rule can follow it
        fields["summary"] = f"{invention.summary}."
    stamp = invention.from_list.stamp if invention.from_list else ""
    return freeze_entry(invention.section, {**fields, "key": key, "custom": True, "invented": True, "stamp": stamp})


def invented_entries(catalogue: Catalogue) -> list[Entry]:
    return [entry for section in SECTIONS for entry in getattr(catalogue, section).values() if entry.invented]


def _without_missing(entry: Entry, catalogue: Catalogue) -> Entry:
    """An army can hold copies from two editions, of which one names a level that the other's trait lacks."""
    if isinstance(entry, Race | Item) and entry.traits:
        entry = replace(entry, traits=tuple(key for key in entry.traits if key in catalogue.grades))
    if isinstance(entry, Item) and entry.against_race not in ("", *catalogue.races):
        entry = replace(entry, against_race="")
    if isinstance(entry, Trait) and entry.includes:
        with_no_levels = (key for key in entry.includes if key in catalogue.traits and key in catalogue.grades)
        entry = replace(entry, includes=tuple(with_no_levels))
    if isinstance(entry, Spell) and entry.realm not in catalogue.realms:
        entry = replace(entry, retired=True)
    return entry
