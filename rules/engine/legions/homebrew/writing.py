"""An army's inventions as a file's `homebrew`, where each must have a name of its own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from rules.engine.books import INVENTION_KEY
from rules.engine.documents import MAX_NAME
from rules.engine.legions.bans import banned_references
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.custom import all_needed
from rules.engine.legions.design import HAND_WEAPON, ArmyDesign, ListDesign
from rules.engine.legions.entries import SECTION_OF, Entry, Trait
from rules.engine.legions.homebrew.checking import spellings_of
from rules.engine.legions.homebrew.documents import MAX_NAMED, MODELS, Invented
from rules.engine.legions.homebrew.overlay import with_inventions
from rules.engine.legions.names import name_of, spelling
from rules.engine.packs import pack_of
from rules.engine.text import BLANKS


@dataclass(frozen=True)
class ForFile:
    catalogue: Catalogue  # with each invention under the name that the file gives it
    entries: list[Entry]  # all that the file names
    homebrew: dict[str, list[dict[str, object]]]


def for_file(army: ArmyDesign | ListDesign, catalogue: Catalogue, in_cells: bool = False) -> ForFile:
    """`in_cells` is for a spreadsheet, where a comma or a semicolon parts two names."""
    catalogue = with_inventions(catalogue, army.inventions)
    references = [reference for unit in army.units for reference in unit.entries()]
    references += [(invention.section, key) for key, invention in army.inventions.items()]
    pack = pack_of(army)
    banned = banned_references(pack, catalogue) if pack and not in_cells else []
    entries = all_needed([*references, *banned], catalogue)

    taken = _taken_by([*entries, catalogue.weapons[HAND_WEAPON]], in_cells) | _banned_names(banned, catalogue)
    inventions = _with_distinct_names(army.inventions, taken, in_cells)
    catalogue = with_inventions(catalogue, inventions)
    homebrew: dict[str, list[dict[str, object]]] = {section: [] for section in MODELS}
    for key, invention in inventions.items():
        homebrew[invention.section].append(_row(key, invention, catalogue))
    return ForFile(catalogue, entries, {section: rows for section, rows in homebrew.items() if rows})


def _banned_names(banned: list[tuple[str, str]], catalogue: Catalogue) -> set[tuple[str, str]]:
    """A file bans everything of a name, so an invention of any group must not share one with a banned entry."""
    names = [name_of(catalogue, group, key) for group, key in banned if not INVENTION_KEY.match(key)]
    return {(model.GROUP, spelling(name)) for model in MODELS.values() for name in names}


def _taken_by(entries: list[Entry], in_cells: bool) -> set[tuple[str, str]]:
    """The group and spelling of each name that an invention cannot have."""
    taken: set[tuple[str, str]] = set()
    if in_cells:
        taken |= {(model.GROUP, blank) for model in MODELS.values() for blank in BLANKS}
    for entry in entries:
        if not entry.invented:
            names = [grade.name for grade in entry.grades] if isinstance(entry, Trait) else [entry.name]
            taken |= {(MODELS[SECTION_OF[type(entry)]].GROUP, spelling(name)) for name in names}
    return taken


def _with_distinct_names(
    inventions: Mapping[str, Invented], taken: set[tuple[str, str]], in_cells: bool
) -> dict[str, Invented]:
    """A second "Newt" becomes "Newt [2]". In round brackets the number would be read as a trait's level."""
    taken = set(taken)
    renamed = {}
    for key, invention in sorted(inventions.items(), key=lambda pair: (pair[1].name, pair[0])):
        stem = re.sub("[,;]", "", invention.name).strip() if in_cells and not invention.part_of else invention.name
        numbers = count(2)
        candidate = _called(invention, stem)
        while spellings_of(candidate) & taken:
            suffix = f" [{next(numbers)}]"
            candidate = _called(invention, stem[: MAX_NAME - len(suffix)] + suffix)
        taken |= spellings_of(candidate)
        renamed[key] = candidate
    return renamed


def _called(invention: Invented, name: str) -> Invented:
    """It keeps its former name, by which an effect can know a race."""
    if name == invention.name:
        return invention
    former_names = (*invention.former_names, invention.name)[-MAX_NAMED:]
    return invention.model_copy(update={"name": name, "former_names": former_names})


def _row(key: str, invention: Invented, catalogue: Catalogue) -> dict[str, object]:
    row = {"key": key, "name": invention.name, **invention.stored()}
    del row["section"]
    entry = getattr(catalogue, invention.section)[key]
    for field, group in invention.REFERENCES.items():
        keys = getattr(entry, field)
        if keys and isinstance(keys, str):
            row[field] = name_of(catalogue, group, keys)
        elif field in row:
            row[field] = [name_of(catalogue, group, other) for other in keys]
    return row
