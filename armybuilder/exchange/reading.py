"""Tells an army file from a spreadsheet, and reads either."""

import codecs
import re
from dataclasses import dataclass
from typing import Any

from armybuilder.exchange.spreadsheet.reader import read_spreadsheet
from armybuilder.games.army_file import read_army_file
from rules.catalogue import catalogue_at
from rules.engine.files import MAX_BYTES, BadFile, TooLarge
from rules.engine.legions.design import ArmyDesign, ArmySettings

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, ods and Numbers; xls

_JSON_START = re.compile(r"""\s*(?:\{\s*(?:["'}]|\w+\s*:|$)|\[\s*[{\]])""")  # a title such as {WIP} is not


@dataclass(frozen=True)
class Source:
    text: str
    is_spreadsheet: bool
    notes: list[str]


def open_source(data: bytes, name: str = "") -> Source:
    if data.startswith(_WORKBOOKS):
        raise BadFile("This is a workbook or a zip file. In your spreadsheet program, save it as CSV, and import that.")
    if len(data) > MAX_BYTES:
        raise TooLarge
    text, notes = _decode(data)
    if not text.strip():
        raise BadFile("The file is empty.")
    is_json = name.lower().endswith(".json") or bool(_JSON_START.match(text))
    return Source(text, not is_json, notes)


def _decode(data: bytes) -> tuple[str, list[str]]:
    start = data[:200]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif start.count(0) > len(start) // 3:
        encodings = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            guess = "The file is not UTF-8, so it was read as Windows-1252. Check any accented letters."
            return text, [guess] if encoding == "cp1252" else []
    raise BadFile("This is not a text file that Muster can read. Save it as CSV or JSON, in UTF-8.")


def read_source(source: Source, revision: str | None, settings: ArmySettings) -> tuple[Any, list[str]]:
    """The army, and what its owner should know of how it was read. A spreadsheet has no `settings` of its own."""
    if not source.is_spreadsheet:
        return read_army_file(source.text.encode(), revision), source.notes
    units, notes = read_spreadsheet(source.text, catalogue_at(revision), settings.lift_caps)
    return ArmyDesign(**dict(settings), units=units), source.notes + notes
