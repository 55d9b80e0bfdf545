from argparse import ArgumentParser
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError

from config.hosting.backups import BadBackup, back_up, site_name
from config.hosting.restoring import in_scratch_database, replace_site
from config.hosting.upgrading import dated_backup, upgrade


class Command(BaseCommand):
    help = "Replaces the site with a backup, after backing up what it replaces. The site can stay running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: object, file: Path, **options: object) -> None:
        try:
            with in_scratch_database(file):
                upgrade()
                before = dated_backup("before-restore", "muster")
                back_up(before)
                replace_site()
        except BadBackup as refusal:
            raise CommandError(refusal) from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename}: {error.strerror}. Nothing was changed.") from None
        self.stdout.write(f"Restored {file} into {site_name()}. What it replaced is backed up in {before}")
