import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from armybuilder.formats.answer import pricing_answer
from armybuilder.formats.army_file import MAX_BYTES, BadFile, read_army_file
from armybuilder.formats.text import roster_text
from rules.catalogue import current_catalogue
from rules.legions.army import price_army
from rules.legions.catalogue import Catalogue, book
from rules.models import Revision
from rules.seed import fully_migrated


class Command(BaseCommand):
    help = "Prices an army file and prints its roster. Stores nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="an army file, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print the answer that POST /api/price gives")

    def handle(self, *args: Any, **options: Any) -> None:
        data, catalogue = _read(options["file"]), _catalogue()
        try:
            roster = price_army(read_army_file(data, catalogue), catalogue)
        except BadFile as refusal:
            raise CommandError(refusal) from None
        text = json.dumps(pricing_answer(roster), indent=2) if options["json"] else roster_text(roster)
        encoding = sys.stdout.encoding or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _read(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def _catalogue() -> Catalogue:
    """The site's catalogue, or the book's where no site has been set up."""
    try:
        if Revision._meta.db_table not in connection.introspection.table_names():
            return book()
        if not fully_migrated():
            raise CommandError("The database is from an earlier Muster. Start Muster once to update it.")
        return current_catalogue()
    except DatabaseError as error:
        raise CommandError(f"Cannot read the database: {error}") from None
