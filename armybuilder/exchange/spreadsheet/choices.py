"""Reads all of a row but its stat line: the race, the size, the gear and the magic."""

import re
from collections.abc import Callable

from armybuilder.exchange.spreadsheet.categories import category_names
from armybuilder.exchange.spreadsheet.cells import is_blank, parts_of, read_extras, whole_number
from armybuilder.exchange.spreadsheet.row import Row
from armybuilder.games.legions.army_file import NAME_LISTS, can_be_listed_twice, listed_twice
from rules.engine.files import MAX_FAULTS
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import MAX_LIST
from rules.engine.legions.limits import SHARES
from rules.engine.legions.names import find_key, known_key, name_of
from rules.engine.messages import Message, Text
from rules.engine.text import fold, quoted, singulars

# What can stand under Stands, and the Design's field that it sets.
SIZES = {
    "4": ("stands", 4),
    "6": ("stands", 6),
    "1": ("kind", "single"),
    "single": ("kind", "single"),
    "c": ("kind", "character"),
    "character": ("kind", "character"),
}
HERO = ("hero", "lord", "legend", "character")  # what people call a character, under Stands or Category
OTHER_NAMES = {"man": "human"}
ON_FOOT = ("foot", "on foot")
_JOINING_WORD = re.compile(r" (?:and|&|\+) (?!\d)", re.IGNORECASE)
_SCROLL = re.compile(r"(?:scroll of )?(?P<realm>.{1,130}?) ?\(?(?P<level>\d)\)?")


class ChoicesReader:
    def __init__(self, row: Row, catalogue: Catalogue) -> None:
        self.row = row
        self.catalogue = catalogue
        self.fields: dict[str, object] = {"name": row.cell("name"), "notes": row.cell("notes"), "race": ""}

    def read(self) -> dict[str, object]:
        """The fields of a Design, not yet validated. A cell that cannot be read leaves a fault on the row."""
        self._read_race()
        self._read_size()
        self._read_copies()
        self._read("category", self._category)
        self._read("mount", self._mount)
        self._read("hates", str)
        for column, group in NAME_LISTS.items():
            self.fields[column] = self._keys(column, group)
        self._read("base_width", _base_width)
        mage = self._mage_fields()
        self._read("scrolls", self._scrolls)
        self._read("extras", read_extras)
        self._set_mage(mage)
        return self.fields

    def _read(self, column: str, read_cell: Callable[[str], object]) -> None:
        """Sets the field of the column's own name, unless its cell is blank."""
        text = self.row.cell(column)
        if not is_blank(text):
            with self.row.reading(column):
                self.fields[column] = read_cell(text)

    def _read_race(self) -> None:
        if is_blank(self.row.cell("race")):
            self.row.add_fault("race", Message("is empty. Give the unit's race, or delete the row if it is no unit."))
        self._read("race", lambda name: self._key("races", name))

    def _key(self, group: str, name: str) -> str:
        """A plural is read as its singular, with a note."""
        if not known_key(self.catalogue, group, name):
            for spelling in (*singulars(fold(name)), fold(name)):
                if key := known_key(self.catalogue, group, OTHER_NAMES.get(spelling, spelling)):
                    self._note_reading(name, name_of(self.catalogue, group, key))
                    return key
        return find_key(self.catalogue, group, name)

    def _note_reading(self, cell: str, meaning: Text) -> None:
        self.row.notes.append(Message("%(cell)s was read as %(meaning)s.", cell=quoted(cell), meaning=meaning))

    def _category(self, text: str) -> str:
        if fold(text) in HERO and self.row.cell("stands"):
            self._note_reading(text, SHARES["heroes"].label)
            return "heroes"
        if fold(text) in HERO:
            self.fields["kind"] = "character"
            self._note_reading(text, Message("a character, in %(category)s", category=SHARES["heroes"].label))
            return "heroes"
        if fold(text) == "core":
            self._note_reading(text, SHARES["common"].label)
            return "common"
        if fold(text) not in category_names():
            raise ValueError(
                Message("must be Common, Uncommon, Rare or Heroes & Legends, not %(cell)s.", cell=quoted(text))
            )
        return category_names()[fold(text)]

    # Under Stands and Copies a dash or "n/a" is a fault and no blank, since a unit cannot have none.

    def _read_size(self) -> None:
        text = self.row.cell("stands")
        if not text:
            return
        size = re.sub(r" stands?$|[.,]0+$", "", fold(text))
        if size in SIZES:
            field, value = SIZES[size]
            self.fields[field] = value
        elif size in HERO:
            self.fields["kind"] = "character"
            self._note_reading(text, Message("a character"))
        else:
            cause = Message("must be 4, 6, 1, or C for a character, not %(cell)s.", cell=quoted(text))
            self.row.add_fault("stands", cause)

    def _read_copies(self) -> None:
        if text := self.row.cell("copies"):
            with self.row.reading("copies"):
                self.fields["copies"] = whole_number(text.strip("x× "))

    def _mount(self, name: str) -> str | None:
        if fold(name) in ON_FOOT and not known_key(self.catalogue, "mounts", name):
            return None
        return self._key("mounts", name)

    def _keys(self, column: str, group: str) -> list[str]:
        """The entries that a cell lists."""
        keys: list[str] = []
        for name in self._names_in(self.row.cell(column), group):
            # Suggesting a spelling is slow, so it stops once there are more faults than are shown.
            if len(self.row.faults) > MAX_FAULTS:
                break
            with self.row.reading(column):
                key = self._trait(name) if group == "grades" else self._key(group, name)
                if key not in keys or can_be_listed_twice(self.catalogue, group, key):
                    keys.append(key)
                else:
                    self.row.faults.append(listed_twice(self.row.place_of(column), name_of(self.catalogue, group, key)))
        return keys

    def _names_in(self, text: str, group: str) -> list[str]:
        """Two can be joined, as in "Heavy Armour and Shield", unless that is the name of one."""
        names: list[str] = []
        for part in _listed_in(text):
            is_one = "(" in part or known_key(self.catalogue, group, part)
            names += [part] if is_one else _JOINING_WORD.split(part, maxsplit=MAX_LIST)
        return names[: MAX_LIST + 1]

    def _trait(self, text: str) -> str:
        """Hatred can say whom, as a roster prints it: "Hatred (Goblins)"."""
        name, _bracket, enemy = text.partition("(")
        if enemy and known_key(self.catalogue, "grades", name) == "hatred":
            self.fields["hates"] = enemy.removesuffix(")")
            return "hatred"
        return self._key("grades", text)

    def _mage_fields(self) -> dict[str, object]:
        return {
            "level": self._number("mage_level"),
            "mana": self._number("mana"),
            "realms": self._keys("realms", "realms"),
        }

    def _set_mage(self, mage: dict[str, object]) -> None:
        if mage["level"]:
            self.fields["mage"] = mage
        elif mage["mana"] or mage["realms"]:
            self.row.add_fault("mage_level", Message("a unit with mana or realms needs a level from 1 to 5."))

    def _number(self, column: str) -> int:
        """0 for a cell that is blank or cannot be read."""
        text = self.row.cell(column)
        if not is_blank(text):
            with self.row.reading(column):
                return whole_number(text)
        return 0

    def _scrolls(self, text: str) -> list[dict[str, object]]:
        return [self._scroll(part) for part in _listed_in(text)]

    def _scroll(self, text: str) -> dict[str, object]:
        found = _SCROLL.fullmatch(fold(text))
        if not found:
            raise ValueError(Message('write %(scroll)s as a realm and a level, like "Order 2".', scroll=quoted(text)))
        return {"realm": find_key(self.catalogue, "realms", found["realm"]), "level": int(found["level"])}


def _listed_in(text: str) -> list[str]:
    """At most one more than a unit can have, which is enough for validation to refuse them."""
    return parts_of(text)[: MAX_LIST + 1]


def _base_width(text: str) -> int:
    return whole_number(text, units=["mm"])
