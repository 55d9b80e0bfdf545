"""What a player hands over to be imported: a file, or pasted text. Either can be an army file or a spreadsheet."""

import re
from dataclasses import dataclass

from rules.engine.files import MAX_BYTES, BadFile, TooLarge, checked_text, decode
from rules.engine.messages import Message, Text

_ZIP_SIGNATURE = b"PK\x03\x04"  # .xlsx, .ods and Numbers
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"

# JSON, or a faulty try at it. A spreadsheet's title, such as {WIP}, does not match.
_JSON_START = re.compile(
    r"""
    \s* \{ \s* (?: ["'}] | \w+ \s* : | $ )  # an object
    | \s* \[ \s* [{\]]                      # a list of objects
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Source:
    text: str
    file_name: str = ""
    notes: tuple[Text, ...] = ()  # on how it was read

    @property
    def is_spreadsheet(self) -> bool:
        is_json = self.file_name.lower().endswith(".json") or _JSON_START.match(self.text)
        return not is_json


def file_source(data: bytes, file_name: str = "") -> Source:
    if data.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE)):
        raise BadFile(
            Message("This is a workbook or a zip file. In your spreadsheet program, save it as CSV, and import that.")
        )
    decoded = decode(data)
    if decoded.encoding == "cp1252":
        note = Message("The file is not UTF-8, so it was read as Windows-1252. Check any accented letters.")
        return Source(decoded.text, file_name, notes=(note,))
    return Source(decoded.text, file_name)


def pasted_source(text: str) -> Source:
    if not text.strip():
        raise BadFile(Message("Choose a file, or paste its text."))
    if len(text.encode()) > MAX_BYTES:
        raise TooLarge
    return Source(checked_text(text))
