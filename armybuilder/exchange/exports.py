"""The formats in which an army can leave Muster."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from armybuilder.armies.loading import LoadedArmy, load_as
from armybuilder.exchange.formats.chat import chat_messages
from armybuilder.exchange.formats.markdown import roster_markdown
from armybuilder.exchange.formats.text import roster_text
from armybuilder.exchange.spreadsheet.writer import write_spreadsheet
from armybuilder.games.army_file import write_army_file
from armybuilder.games.legions.game import LEGIONS
from rules.engine.messages import Text

_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # Windows cannot save files with these


@dataclass(frozen=True)
class Export:
    label: str
    purpose: str
    extension: str
    content_type: str
    write: Callable[[LoadedArmy], list[str]]  # the parts to copy, one by one
    encoding: str = "utf-8"
    feature: str = ""  # that a game needs for it


def _spreadsheet(loaded: LoadedArmy) -> list[str]:
    army = load_as(LEGIONS, loaded.army)
    return [write_spreadsheet(army.design, army.catalogue)]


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
        _spreadsheet,
        encoding="utf-8-sig",  # Excel needs the BOM to read accents
        feature="spreadsheet",
    ),
}


def exports_of(loaded: LoadedArmy) -> dict[str, Export]:
    return {key: export for key, export in EXPORTS.items() if export.feature in ("", *loaded.game.features)}


def file_name(name: Text, extension: str) -> str:
    """A name that every system can save, and that keeps its letters in any alphabet."""
    stem = " ".join(re.sub(r"[^\w&()-]", " ", str(name)).split())[:50].strip(" -")
    return f"{stem if stem and not _DEVICE_NAMES.fullmatch(stem) else 'army'}.{extension}"
