"""Entries as plain data: custom ones for carrying to another site, and all that an army uses for its snapshot."""

from collections.abc import Iterable, Iterator

from rules.engine.entry_rows import EntryRows, Row, row_of
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import HAND_WEAPON, Design
from rules.engine.legions.entries import SECTION_OF, SECTIONS, Entry, Grade, Item, Race, Realm, Trait, WarMachine

MAX_CUSTOM_ENTRIES = 2_000  # on a site, and so in a file
LOCAL_FIELDS = ("page", "ruling", "custom", "edited", "invented", "stamp")  # these mean nothing on another site


def count_custom(catalogue: Catalogue) -> int:
    return sum(entry.custom for section in SECTIONS for entry in getattr(catalogue, section).values())


def all_custom(catalogue: Catalogue) -> EntryRows:
    return custom_rows(entry for section in SECTIONS for entry in getattr(catalogue, section).values())


def all_needed(references: Iterable[tuple[str, str]], catalogue: Catalogue) -> list[Entry]:
    """The entries that these name, and those that they need in turn."""
    return _with_their_needs(_looked_up(set(references), catalogue), catalogue)


def entries_used_by(designs: Iterable[Design], catalogue: Catalogue) -> EntryRows:
    """Every entry that the units' cards depend on, the book's too, whole and in the catalogue's order."""
    named = _named_by(designs, catalogue)
    # Cards and problems speak of these, whether or not a unit has chosen them.
    implied = [catalogue.weapons[HAND_WEAPON], catalogue.traits["many-arms"], catalogue.traits["warrior-mage"]]
    implied += [weapon for weapon in catalogue.melee_weapons.values() if weapon.braces]
    if any(isinstance(entry, WarMachine) for entry in named):
        implied.append(catalogue.traits["war-machine"])
    used = {(type(entry), entry.key) for entry in _with_their_needs(named + implied, catalogue)}
    # A retired spell is kept too, or the book's own would come back in its place.
    used |= {(type(spell), key) for key, spell in catalogue.spells.items() if (Realm, spell.realm) in used}
    return {
        section: [row_of(entry) for key, entry in getattr(catalogue, section).items() if (kind, key) in used]
        for section, kind in SECTIONS.items()
    }


def entries_in_play(designs: Iterable[Design], catalogue: Catalogue) -> list[tuple[str, Entry]]:
    """What the units have chosen of the site's and what that brings with it, each with its section."""
    chosen = _looked_up({reference for design in designs for reference in design.chosen()}, catalogue)
    return [(SECTION_OF[type(entry)], entry) for entry in _with_their_needs(chosen, catalogue) if not entry.invented]


def _named_by(designs: Iterable[Design], catalogue: Catalogue) -> list[Entry]:
    return _looked_up({reference for design in designs for reference in design.entries()}, catalogue)


def _looked_up(references: set[tuple[str, str]], catalogue: Catalogue) -> list[Entry]:
    found = [getattr(catalogue, group)[key] for group, key in sorted(references)]
    return [entry.trait if isinstance(entry, Grade) else entry for entry in found]


def _with_their_needs(entries: list[Entry], catalogue: Catalogue) -> list[Entry]:
    found: dict[tuple[type[Entry], str], Entry] = {}
    waiting = list(entries)
    for entry in waiting:  # it grows as needs are found
        if (type(entry), entry.key) not in found:
            found[type(entry), entry.key] = entry
            waiting += _needs(entry, catalogue)
    return list(found.values())


def _needs(entry: Entry, catalogue: Catalogue) -> Iterator[Entry]:
    if isinstance(entry, Race | Item):
        yield from (catalogue.grades[key].trait for key in entry.traits)
    if isinstance(entry, Item) and entry.against_race:
        yield catalogue.races[entry.against_race]
    if isinstance(entry, Trait):
        yield from (catalogue.traits[key] for key in entry.includes)
    if isinstance(entry, Realm):
        yield from catalogue.spells_of(entry.key)


def custom_rows(entries: Iterable[Entry]) -> EntryRows:
    rows: dict[str, list[Row]] = {}
    for entry in entries:
        if entry.custom and not entry.invented:
            row = {name: value for name, value in row_of(entry).items() if name not in LOCAL_FIELDS}
            if not row.get("effects"):
                row.pop("effects", None)  # so that an earlier release can import it
            rows.setdefault(SECTION_OF[type(entry)], []).append(row)
    return rows
