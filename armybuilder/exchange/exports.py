"""The formats in which an army can leave Muster.

Those for people are in the reader's language. The two that Muster can import are the same in every language.
"""

from abc import ABC, abstractmethod

from armybuilder.armies.loading import LoadedArmy
from armybuilder.exchange.formats.chat import chat_messages
from armybuilder.exchange.formats.markdown import roster_markdown
from armybuilder.exchange.formats.text import roster_text
from armybuilder.exchange.spreadsheet.writer import spreadsheet_of
from armybuilder.games.army_file import write_army_file
from armybuilder.games.game import AnyGame, Feature
from rules.engine.messages import Message, Text, joined


class Export(ABC):
    key: str  # in the address, as ?format=KEY
    label: Message
    purpose: Text
    extension: str
    content_type: str

    encoding = "utf-8"
    wraps_lines = False  # on the page
    feature: Feature | None = None  # what a game needs to have it

    @abstractmethod
    def parts(self, loaded: LoadedArmy) -> list[str]:
        """The texts to copy, one by one."""

    def file(self, loaded: LoadedArmy) -> bytes:
        return "\n\n".join(self.parts(loaded)).encode(self.encoding)


class TextExport(Export):
    key = "text"
    label = Message("Plain text")
    purpose = Message("For email and forums.")
    extension = "txt"
    content_type = "text/plain"

    def parts(self, loaded: LoadedArmy) -> list[str]:
        return [roster_text(loaded.roster)]


class MarkdownExport(Export):
    key = "markdown"
    label = Message("Markdown")
    purpose = Message("For wikis and blogs.")
    extension = "md"
    content_type = "text/markdown"

    def parts(self, loaded: LoadedArmy) -> list[str]:
        return [roster_markdown(loaded.roster)]


class ChatExport(Export):
    key = "chat"
    label = Message("Chat")
    purpose = Message("Compact, in messages of 2,000 characters.")
    extension = "txt"
    content_type = "text/plain"
    wraps_lines = True

    def parts(self, loaded: LoadedArmy) -> list[str]:
        return chat_messages(loaded.roster)


class ArmyFileExport(Export):
    key = "json"
    label = Message("JSON file")
    purpose = Message("Everything in it: a backup that any Muster can import.")
    extension = "json"
    content_type = "application/json"

    def parts(self, loaded: LoadedArmy) -> list[str]:
        return [write_army_file(loaded.design, loaded.catalogue)]


class SpreadsheetExport(Export):
    key = "csv"
    label = Message("Spreadsheet")
    purpose: Text = Message(
        "CSV, with one row for each unit. Muster can import it again, all but icons, colours, a rule pack "
        "and which book a unit came from. The JSON file keeps those too."
    )
    extension = "csv"
    content_type = "text/csv"
    encoding = "utf-8-sig"  # Excel needs the byte-order mark to read accents
    feature = Feature.SPREADSHEET
    delimiter = ","

    def parts(self, loaded: LoadedArmy) -> list[str]:
        return [spreadsheet_of(loaded.army, self.delimiter)]


class SemicolonExport(SpreadsheetExport):
    key = "csv-semicolons"
    label = Message("Spreadsheet (;)")
    purpose = joined(" ", [Message("With semicolons, as Excel expects in much of Europe."), SpreadsheetExport.purpose])
    delimiter = ";"


EXPORTS = (TextExport(), MarkdownExport(), ChatExport(), ArmyFileExport(), SpreadsheetExport(), SemicolonExport())
DEFAULT_EXPORT = TextExport.key


def exports_for(game: AnyGame) -> dict[str, Export]:
    """The formats that a game's armies have, by key."""
    return {export.key: export for export in EXPORTS if export.feature is None or export.feature in game.features}
