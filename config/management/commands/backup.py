from argparse import ArgumentParser
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError

from config.hosting.backups import BadBackup, back_up, site_name


class Command(BaseCommand):
    help = "Writes the whole site to one file. The site can stay running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: object, file: Path, **options: object) -> None:
        try:
            back_up(file)
        except BadBackup as refusal:
            raise CommandError(refusal) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Backed up {site_name()} to {file}")
        self.stdout.write("Keep it private: it holds every link and password hash.")
