"""`muster price FILE`, which needs no site. Like the API, it speaks English whatever the site's language."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.utils import translation

from armybuilder.exchange import services
from armybuilder.exchange.formats.answer import pricing_answer
from armybuilder.exchange.formats.text import roster_text
from armybuilder.exchange.sources import file_source
from armybuilder.exchange.spreadsheet.settings import SheetSettings
from rules.catalogue import current_revision
from rules.engine.documents import MAX_NAME
from rules.engine.files import MAX_BYTES, BadFile
from rules.models import Revision
from rules.seed import fully_migrated

STANDARD_INPUT = "-"


class Command(BaseCommand):
    help = "Prices an army file and prints its roster. Stores nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="JSON, CSV, a Markdown table, .xlsx, .xls or .ods; or - for standard input")
        parser.add_argument("--race", default="", help="of every unit, in a spreadsheet that has no Race column")
        parser.add_argument("--json", action="store_true", help="print the answer that POST /api/price gives")

    def handle(self, *args: object, **options: object) -> None:
        with translation.override(None):
            preview = _preview(str(options["file"]), str(options["race"]))
            for note in preview.notes:
                self.stderr.write(f"Note: {note}")
            if options["json"]:
                self._print(json.dumps(pricing_answer(preview.roster), indent=2))
            else:
                self._print(roster_text(preview.roster))

    def _print(self, text: str) -> None:
        """With a question mark for each letter that the terminal cannot show."""
        encoding = sys.stdout.encoding or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _preview(file: str, race: str) -> services.Preview:
    data = _read(file)
    revision = _revision()
    path = Path(file)
    try:
        source = file_source(data, path.name)
        settings = SheetSettings(name=_army_name(path), race=race)
        if source.is_spreadsheet:
            if not source.table.has_races and not race:
                raise CommandError("The sheet has no Race column. Add one, or give a race for all units with --race.")
            settings = settings.with_those_in(source.table)
        return services.preview_import(source, settings, revision)
    except BadFile as refusal:
        raise CommandError(str(refusal)) from None


def _army_name(path: Path) -> str:
    """What a spreadsheet's army is called. One from standard input has no name."""
    stem = path.stem.strip(STANDARD_INPUT)
    return "".join(letter for letter in stem if letter.isprintable())[:MAX_NAME]


def _read(file: str) -> bytes:
    """One byte more than is allowed, which is enough to refuse a larger file."""
    if file == STANDARD_INPUT:
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(file).open("rb") as opened:
            return opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _revision() -> str | None:
    """That of the site's catalogue, or None for the book's where no site has been set up."""
    try:
        if Revision._meta.db_table not in connection.introspection.table_names():
            return None
        if not fully_migrated():
            raise CommandError("The database is from an earlier Muster. Start Muster once to update it.")
        return current_revision()
    except DatabaseError as error:
        raise CommandError(f"Cannot read the database: {error}") from None
