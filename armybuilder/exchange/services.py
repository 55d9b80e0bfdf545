"""Reading and pricing what a player sends. Nothing here stores anything."""

from dataclasses import dataclass
from hashlib import sha256

from armybuilder.exchange.formats.answer import pricing_answer
from armybuilder.exchange.own_exports import refuse_other_json
from armybuilder.exchange.sources import Source
from armybuilder.exchange.spreadsheet.reader import read_spreadsheet
from armybuilder.exchange.spreadsheet.settings import SheetSettings
from armybuilder.games.army_file import read_army_document, read_army_file
from armybuilder.games.registry import price_army
from rules.catalogue import current_revision
from rules.engine.documents import ArmyDocument
from rules.engine.files import parse_json
from rules.engine.messages import Text
from rules.engine.roster import Roster


@dataclass(frozen=True)
class Preview:
    """An army that has been read and priced, and is not stored yet."""

    army: ArmyDocument
    roster: Roster
    notes: list[Text]  # what its owner should know of how it was read

    @property
    def digest(self) -> str:
        """Tells whether an army is still the one that was previewed. A new name needs no second look."""
        return sha256(self.army.model_dump_json(exclude={"name"}).encode()).hexdigest()


def preview_import(source: Source, sheet_settings: SheetSettings, revision: str | None) -> Preview:
    """Raises BadFile. An army file has settings of its own, so `sheet_settings` count only for a spreadsheet."""
    notes = list(source.notes)
    if source.is_spreadsheet:
        army: ArmyDocument
        army, sheet_notes = read_spreadsheet(source.table, sheet_settings, revision)
        notes += sheet_notes
    else:
        document = parse_json(source.text)
        refuse_other_json(document)
        army = read_army_document(document, revision)
    return Preview(army, price_army(army, revision), notes)


def price_army_file(data: bytes) -> dict[str, object]:
    """The answer of POST /api/price. Raises BadFile."""
    revision = current_revision()
    army = read_army_file(data, revision)
    return pricing_answer(price_army(army, revision))
