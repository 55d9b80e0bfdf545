"""Reads the custom entries out of a file. This checks only their shape: their forms check their values."""

import dataclasses
import re
from dataclasses import dataclass

from rules.engine.entry_rows import Row
from rules.engine.files import BadFile, check_format, parse_json
from rules.engine.legions.custom import MAX_CUSTOM_ENTRIES
from rules.engine.legions.entries import SECTIONS
from rules.engine.messages import Message, Text
from rules.engine.roster import labelled
from rules.engine.text import quoted
from rules.models import group_of

_CUSTOM_KEY = re.compile(r"[a-z0-9_-]{1,55}-[0-9a-f]{8}")  # as Entry.save makes them
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # JSON can spell these, and a database cannot hold them


@dataclass(frozen=True)
class FileEntry:
    """One entry as the file gives it."""

    place: str  # such as "custom.races[0]"
    section: str
    row: Row

    @property
    def key(self) -> str:
        return str(self.row["key"])

    @property
    def name(self) -> str:
        return str(self.row["name"])

    def keys_under(self, field: str) -> list[str]:
        """The other entries that one of its lists names."""
        keys = self.row.get(field)
        return keys if isinstance(keys, list) else []


def read_entries(data: bytes) -> list[FileEntry]:
    """The file's entries, in the catalogue's order of sections. Raises BadFile."""
    document = parse_json(data)
    check_format(document)
    custom = document.get("custom")
    if not custom or not isinstance(custom, dict):
        raise BadFile(Message('This file has no custom entries: it needs an object under "custom".'))
    for section, rows in custom.items():
        if section not in SECTIONS or not isinstance(rows, list):
            fault: Text = Message(
                "custom: %(key)s is not a list of a kind of entry that Muster has.", key=quoted(section)
            )
            raise BadFile(fault)
    if sum(len(rows) for rows in custom.values()) > MAX_CUSTOM_ENTRIES:
        raise BadFile(Message("One file can hold at most %(most)s entries.", most=MAX_CUSTOM_ENTRIES))

    entries = []
    faults = []
    keys = set()
    for section, rows in custom.items():
        for index, row in enumerate(rows):
            place = f"custom.{section}[{index}]"
            if fault := _shape_fault(section, row):
                faults.append(labelled(place, fault))
            elif (group_of(section), row["key"]) in keys:
                faults.append(labelled(place, Message("an earlier entry has the same key.")))
            else:
                keys.add((group_of(section), row["key"]))
                entries.append(FileEntry(place, section, row))
    if faults:
        raise BadFile(*faults)
    return sorted(entries, key=lambda entry: list(SECTIONS).index(entry.section))


def _shape_fault(section: str, row: object) -> Text:
    if not isinstance(row, dict) or not _is_text(row.get("name")) or not _CUSTOM_KEY.fullmatch(str(row.get("key"))):
        return Message("must be an object with the name and the key that an export gives it.")
    known_fields = {field.name for field in dataclasses.fields(SECTIONS[section])}
    for field, value in row.items():
        if field not in known_fields:
            return Message("there is no key %(key)s.", key=quoted(field))
        if isinstance(value, float):
            wording = Message("%(key)s cannot be %(value)s: a number must be whole, with no point.")
            return wording.with_values(key=quoted(field), value=str(value))
        if not _has_the_right_type(field, value):
            return Message("%(key)s has the wrong type.", key=quoted(field))
    return ""


def _has_the_right_type(field: str, value: object) -> bool:
    match field:
        case "levels":
            return isinstance(value, list) and all(map(_is_level, value))
        case "traits" | "includes" | "former_names":
            return isinstance(value, list) and all(map(_is_text, value))
        case "effects":
            return isinstance(value, list) and all(isinstance(effect, dict) for effect in value)
        case "realm" | "against_race" | "summary":
            return _is_text(value)
    return value is None or isinstance(value, int) or _is_text(value)


def _is_level(pair: object) -> bool:
    return isinstance(pair, list) and len(pair) == 2 and all(isinstance(part, int) or _is_text(part) for part in pair)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not _UNSTORABLE.search(value)
