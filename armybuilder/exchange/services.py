"""Reading and pricing what a player sends, and storing it once they have seen the preview."""

from dataclasses import dataclass
from hashlib import sha256

from django.db import transaction

from armybuilder.armies.claims import with_claims_checked
from armybuilder.armies.services import create_army_once
from armybuilder.editions.shelf import as_draft, drafts_of
from armybuilder.exchange.formats.answer import pricing_answer
from armybuilder.exchange.own_exports import refuse_other_json
from armybuilder.exchange.sources import Source
from armybuilder.exchange.spreadsheet.reader import read_spreadsheet
from armybuilder.exchange.spreadsheet.settings import SheetSettings
from armybuilder.games.army_file import keeping_custom, read_army_document, read_army_file
from armybuilder.games.registry import BOOKS, GAMES, price_army
from armybuilder.models import Army, Owner
from rules.catalogue import current_revision
from rules.engine.books import inventions_of, keys_within, needed_for, rekeyed, used_by
from rules.engine.documents import MAX_NAME, ArmyDocument
from rules.engine.files import BadFile, parse_json
from rules.engine.messages import Message, Text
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


class LackingEntries(BadFile):
    """The file needs custom entries that this site lacks, and carries them, so its player could keep them."""


def preview_import(
    source: Source, sheet_settings: SheetSettings, revision: str | None, keeps_custom: bool = False
) -> Preview:
    """Raises BadFile. An army file has settings of its own, so `sheet_settings` count only for a spreadsheet."""
    notes = list(source.notes)
    if source.is_spreadsheet:
        army: ArmyDocument
        army, sheet_notes = read_spreadsheet(source.table, sheet_settings, revision)
        notes += sheet_notes
    else:
        document = parse_json(source.text)
        refuse_other_json(document)
        army = _read(document, revision, keeps_custom)
    army = with_claims_checked(army, revision)
    return Preview(army, price_army(army, revision), notes)


def _read(document: dict[str, object], revision: str | None, keeps_custom: bool) -> ArmyDocument:
    if keeps_custom:
        return read_army_document(keeping_custom(document, revision), revision)
    try:
        return read_army_document(document, revision)
    except BadFile as refusal:
        if "custom" in document and keeping_custom(document, revision) is not document:
            raise LackingEntries(*refusal.faults) from None
        raise


@transaction.atomic
def store_import(owner: Owner, army: ArmyDocument, command_id: str) -> Army:
    """An invention lives in a book. Those that are from no edition here, and no book of the owner's, get a new one."""
    inventions = inventions_of(army)
    own_books = set(drafts_of(owner).values_list("slug", flat=True))
    sources = {key: invention.from_list for key, invention in inventions.items()}
    homeless = [
        key for key, source in sources.items() if not source or not (source.checked or source.book in own_books)
    ]
    if not homeless or GAMES[army.game].is_list:
        return create_army_once(owner, army, command_id)

    name = str(Message("Inventions of %(army)s", army=army.title))[:MAX_NAME]
    moving = needed_for(homeless, inventions)
    book = create_army_once(owner, BOOKS[army.game].army_model(name=name, inventions=moving), command_id)
    source = as_draft(book).provenance
    army = army.changed(
        inventions={**inventions, **{key: each.changed(from_list=source) for key, each in moving.items()}}
    )
    army = rekeyed(army, keys_within(book.book_key, moving))
    return create_army_once(owner, army.changed(inventions=used_by(army.units, inventions_of(army))), command_id)


def price_army_file(data: bytes) -> dict[str, object]:
    """The answer of POST /api/price. Raises BadFile."""
    revision = current_revision()
    army = with_claims_checked(read_army_file(data, revision), revision)
    return pricing_answer(price_army(army, revision))
