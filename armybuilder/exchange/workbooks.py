"""An .xlsx, .xls or .ods workbook as CSV text, which is then read and can be mended like any other."""

import csv
import io
import json
import subprocess
import sys
from zipfile import BadZipFile, ZipFile

from armybuilder.exchange import workbook_program
from armybuilder.exchange.spreadsheet.table import NoTable, find_table
from rules.engine.files import BadFile, EmptyFile
from rules.engine.messages import Message, Text, all_of
from rules.engine.text import quoted

MAX_UNPACKED_MEGABYTES = 50
MAX_SECONDS = 10

_ZIP_SIGNATURE = b"PK\x03\x04"  # .xlsx and .ods
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = ("xl/", "content.xml")
_OWN_ZIP_PARTS = ("armies/", "lists/", "bin/", "frozen/", "battles/", "account.json")

_UNREADABLE = Message(
    "This workbook cannot be read: it may be damaged, or have a password. Save it as CSV, and import that."
)
_TOO_LARGE = Message(
    "This workbook is too large to read. Muster reads %(megabytes)s MB unpacked, and %(cells)s cells. "
    "Save the army's sheet as CSV, and import that.",
    megabytes=MAX_UNPACKED_MEGABYTES,
    cells=workbook_program.MAX_CELLS,
)


def is_packed(data: bytes) -> bool:
    return data.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE))


def workbook_text(data: bytes) -> tuple[str, tuple[Text, ...]]:
    """That of the likeliest sheet, and a note if there are others. Raises BadFile."""
    if data.startswith(_ZIP_SIGNATURE):
        _check_zip(data)
    texts = {name: _as_csv(rows) for name, rows in _sheets(data).items() if any(map(any, rows))}
    if not texts:
        raise EmptyFile
    chosen = max(texts, key=lambda name: _likeness_to_an_army(texts[name]))
    others = [quoted(name) for name in texts if name != chosen]
    if not others:
        return texts[chosen], ()
    note = Message("The sheet %(sheet)s was read, and not %(others)s.", sheet=quoted(chosen), others=all_of(others))
    return texts[chosen], (note,)


def _check_zip(data: bytes) -> None:
    try:
        parts = ZipFile(io.BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise BadFile(_UNREADABLE) from None
    if any(part.filename.startswith(_WORKBOOK_PARTS) for part in parts):
        if sum(part.file_size for part in parts) > MAX_UNPACKED_MEGABYTES * 1024**2:
            raise BadFile(_TOO_LARGE)
    elif any(part.filename.startswith(_OWN_ZIP_PARTS) for part in parts):
        raise BadFile(
            Message(
                "This is the zip from Muster's Download everything. "
                "Unzip it, and import the JSON files in its folders of armies and lists, one at a time."
            )
        )
    else:
        raise BadFile(Message("This zip file is no .xlsx or .ods workbook. Unzip it, or save your sheet as CSV."))


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    program = [sys.executable, "-P", workbook_program.__file__]
    try:
        done = subprocess.run(program, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise BadFile(_TOO_LARGE) from None
    if done.returncode == 1 and b"limit exceeded" not in done.stderr:
        raise BadFile(_UNREADABLE)
    if done.returncode:  # its own limits, calamine's, or no more memory
        raise BadFile(_TOO_LARGE)
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets


def _as_csv(rows: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _likeness_to_an_army(text: str) -> int:
    try:
        return 2 if find_table(text).has_races else 1
    except NoTable:
        return 0
    except BadFile:  # a table that is too long
        return 1
