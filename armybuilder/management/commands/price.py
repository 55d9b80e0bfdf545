import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from armybuilder.exchange.formats.answer import pricing_answer
from armybuilder.exchange.formats.text import roster_text
from armybuilder.exchange.reading import open_source, read_source
from armybuilder.games.registry import price_army
from rules.catalogue import current_revision
from rules.engine.files import MAX_BYTES, BadFile
from rules.engine.legions.design import ArmySettings
from rules.models import Revision
from rules.seed import fully_migrated


class Command(BaseCommand):
    help = "Prices an army file and prints its roster. Stores nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a JSON army file or a CSV spreadsheet, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print the answer that POST /api/price gives")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        data, revision = _read(options["file"]), _revision()
        try:
            army, notes = read_source(open_source(data, path.name), revision, ArmySettings(name=_title(path)))
        except BadFile as refusal:
            raise CommandError(refusal) from None
        for note in notes:
            self.stderr.write(f"Note: {note}")
        roster = price_army(army, revision)
        text = json.dumps(pricing_answer(roster), indent=2) if options["json"] else roster_text(roster)
        encoding = sys.stdout.encoding or "utf-8"
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _title(path: Path) -> str:
    return "".join(letter for letter in path.stem.strip("-") if letter.isprintable())[:120]


def _read(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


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
