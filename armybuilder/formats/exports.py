"""The formats in which an army can leave Muster."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from armybuilder.formats.army_file import write_army_file
from armybuilder.formats.chat import chat_messages
from armybuilder.formats.markdown import roster_markdown
from armybuilder.formats.spreadsheet.writer import write_spreadsheet
from armybuilder.formats.text import roster_text
from armybuilder.loading import Loaded

_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # Windows cannot save files with these


@dataclass(frozen=True)
class Export:
    label: str
    purpose: str
    extension: str
    content_type: str
    write: Callable[[Loaded], list[str]]  # the parts to copy, one by one
    encoding: str = "utf-8"
    feature: str = ""  # that a game needs for it


EXPORTS = {
    "text": Export("Plain text", "For email and forums.", "txt", "text/plain", lambda army: [roster_text(army.roster)]),
    "markdown": Export(
        "Markdown", "For wikis and blogs.", "md", "text/markdown", lambda army: [roster_markdown(army.roster)]
    ),
    "chat": Export(
        "Chat",
        "Compact, in messages of 2,000 characters.",
        "txt",
        "text/plain",
        lambda army: chat_messages(army.roster),
    ),
    "json": Export(
        "JSON file",
        "Everything in it: a backup that any Muster can import.",
        "json",
        "application/json",
        lambda army: [write_army_file(army.design, army.catalogue)],
    ),
    "csv": Export(
        "Spreadsheet",
        "CSV, with one row for each unit. Muster can import it again.",
        "csv",
        "text/csv",
        lambda army: [write_spreadsheet(army.design, army.catalogue)],
        encoding="utf-8-sig",  # Excel needs the BOM to read accents
        feature="spreadsheet",
    ),
}


def exports_of(loaded: Loaded) -> dict[str, Export]:
    return {key: export for key, export in EXPORTS.items() if export.feature in ("", *loaded.game.features)}


def file_name(name: str, extension: str) -> str:
    """A name that every system can save, and that keeps its letters in any alphabet."""
    stem = " ".join(re.sub(r"[^\w&()-]", " ", name).split())[:50].strip(" -")
    return f"{stem if stem and not _DEVICE_NAMES.fullmatch(stem) else 'army'}.{extension}"
