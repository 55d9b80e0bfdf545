"""What army books are made of in any game: troop types, inventions, and an army's record of where it got each.

An army keeps its own copy of whatever it takes from a book, so nothing that happens to the book can reach it.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Annotated, TypeVar

from pydantic import Field

from rules.engine.documents import UNWRITTEN_IF_BLANK, ArmyDocument, Document, Flag, Name, Settings, UnitDesign, between
from rules.engine.messages import Message

ArmyT = TypeVar("ArmyT", bound=ArmyDocument)
DataT = TypeVar("DataT")
DocumentT = TypeVar("DocumentT", bound=Document)
InventionT = TypeVar("InventionT", bound="Invention")

MAX_TROOP_TYPES = 100
MAX_INVENTIONS = 500  # in a book or a file, and in use by an army
MAX_EDITIONS = 200
MAX_UNITS_ALLOWED = 99  # the highest limit that a troop type can have
DRAFT = 0  # in place of an edition's number
INVENTION_KEY = re.compile(r"own\.[0-9a-f]{12}")  # no key of the site's has a full stop

Key = Annotated[str, Field(strict=True, max_length=64, pattern=r"^[\w.-]*$"), UNWRITTEN_IF_BLANK]
Reference = tuple[str, str]  # the catalogue's attribute that holds an entry, and its key there


class Provenance(Document):
    """Which book something was copied from. One of format 1 has only the first two fields."""

    list: Name = ""  # the book's name
    starter: Flag = False
    book: Key = ""
    edition: Annotated[int, between(DRAFT, MAX_EDITIONS), UNWRITTEN_IF_BLANK] = DRAFT
    checked: Annotated[Flag, UNWRITTEN_IF_BLANK] = False  # the site found it in that edition; no file can say so

    @property
    def stamp(self) -> str:
        """The same for all that was checked against one edition, and otherwise blank."""
        return f"{self.book}/{self.edition}" if self.checked else ""


class BookTroopType(UnitDesign):
    """What a troop type has in every game."""

    key: Key = ""  # permanent within its book
    limit: Annotated[Annotated[int, between(1, MAX_UNITS_ALLOWED)] | None, UNWRITTEN_IF_BLANK] = None  # as in "0-1"


class TroopOrigin(Provenance):
    """A unit's own copy of the troop type that it began as. Each game says which kind of troop type."""

    troop_type: BookTroopType

    @property
    def identity(self) -> tuple[str, str]:
        """The same for all units of one troop type, whatever their edition."""
        return self.book or self.list, self.troop_type.key or self.troop_type.name


class BookSettings(Settings):
    """A book's notes are its story."""

    unnamed = Message("Unnamed book")


class Invention(Document):
    """An entry of a player's own. It is kept in a mapping, under a key like INVENTION_KEY."""

    name: Name
    retired: Flag = False
    from_list: Provenance | None = None  # of an army's copy; a book's inventions are all its own

    def references(self) -> Iterator[Reference]:
        """The other entries that it names."""
        return iter(())

    def references_to_it(self, key: str) -> Iterator[Reference]:
        """Each way in which a unit can name it."""
        return iter(())

    @property
    def part_of(self) -> str:
        """The key of the entry that brings it along, as a realm does its spells."""
        return ""

    def is_as(self, other: "Invention") -> bool:
        """Whether the two are the same, wherever they came from."""
        return self.model_dump(exclude={"from_list"}) == other.model_dump(exclude={"from_list"})

    def stored(self) -> dict[str, object]:
        """Defaults are left out, for size. So a default must never change."""
        return self.model_dump(mode="json", exclude_defaults=True)


Inventions = Mapping[str, Invention]


def invention_key(*parts: object) -> str:
    """The same parts always give the same key, so a repeated command or a second preview makes no new one."""
    return "own." + sha256(ascii(parts).encode()).hexdigest()[:12]


def inventions_of(army: ArmyDocument) -> Inventions:
    """Only some games have any."""
    inventions: Inventions = getattr(army, "inventions", {})
    return inventions


def origin_of(unit: UnitDesign) -> TroopOrigin | None:
    origin: TroopOrigin | None = getattr(unit, "from_list", None)
    return origin


def needed_for(keys: Iterable[str], inventions: Mapping[str, InventionT]) -> dict[str, InventionT]:
    """The inventions among these keys, and all that they need in turn. A key can have a level, as in "shock:2"."""
    parts: dict[str, list[str]] = {}
    for key, invention in inventions.items():
        if invention.part_of:
            parts.setdefault(invention.part_of, []).append(key)

    seen = set()
    waiting = list(keys)
    for reference in waiting:  # it grows as needs are found
        key = reference.partition(":")[0]
        if key not in seen:
            seen.add(key)
            waiting += parts.get(key, [])
            if key in inventions:
                waiting += [other for _group, other in inventions[key].references()]
    return {key: invention for key, invention in inventions.items() if key in seen}


def used_by(units: Iterable[UnitDesign], inventions: Mapping[str, InventionT]) -> dict[str, InventionT]:
    """Those that the units have, or that their troop types offer them."""
    if not inventions:
        return {}
    return needed_for({key for unit in units for _group, key in unit.entries()}, inventions)


def keys_within(book_key: str, keys: Iterable[str]) -> dict[str, str]:
    """For inventions that come into a book from elsewhere. No two books share a key, so each can change its own."""
    return {key: invention_key(book_key, key) for key in keys}


def with_new_keys(data: DataT, new_keys: Mapping[str, str]) -> DataT:
    """`data` is any JSON that has or names inventions."""
    text = INVENTION_KEY.sub(lambda found: new_keys.get(found[0], found[0]), json.dumps(data))
    changed: DataT = json.loads(text)
    return changed


def rekeyed(document: DocumentT, new_keys: Mapping[str, str]) -> DocumentT:
    if not new_keys:
        return document
    return document.model_validate(with_new_keys(document.model_dump(mode="json"), new_keys))


def with_provenances(army: ArmyT, changed: Callable[[Provenance, str], Provenance]) -> ArmyT:
    """`changed` is given each unit's and each invention's, with the invention's key or else a blank."""
    units = []
    for unit in army.units:
        origin = origin_of(unit)
        units.append(unit.model_copy(update={"from_list": changed(origin, "")}) if origin else unit)

    inventions = dict(inventions_of(army))
    for key, invention in inventions.items():
        if invention.from_list:
            inventions[key] = invention.model_copy(update={"from_list": changed(invention.from_list, key)})

    army = army.model_copy(update={"units": tuple(units)})
    return army.model_copy(update={"inventions": inventions}) if inventions else army
