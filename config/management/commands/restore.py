from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from config.hosting.backups import BadBackup, back_up, replace_site, site_name, staged
from config.hosting.upgrading import dated_backup, upgrade


class Command(BaseCommand):
    help = "Replaces the site with a backup, after backing up what it replaces. The site can stay running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with staged(options["file"]):
                upgrade()
                back_up(before := dated_backup("before-restore", "muster"))
                replace_site()
        except BadBackup as refusal:
            raise CommandError(refusal) from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename}: {error.strerror}. Nothing was changed.") from None
        self.stdout.write(f"Restored {options['file']} into {site_name()}. What it replaced is backed up in {before}")
