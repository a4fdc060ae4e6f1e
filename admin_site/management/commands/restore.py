import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from admin_site.backups.restoring import Backup
from admin_site.backups.tables import BadBackup


class Command(BaseCommand):
    help = "Fills a new database, SQLite or PostgreSQL, from a backup of either."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a backup, or - for standard input")
        parser.add_argument(
            "--new-key",
            action="store_true",
            help="keep the present SECRET_KEY, which lifts the bans of forgotten players",
        )
        parser.add_argument(
            "--moving",
            action="store_true",
            help="nothing has run since the backup was taken, so live matches keep their stakes",
        )
        parser.add_argument("--practice", action="store_true", help="fill the practice database")

    def handle(self, *args: Any, file: str, new_key: bool, moving: bool, **options: Any) -> None:
        # The settings pick the database before the options are parsed.
        if options["practice"] and not settings.PRACTICE:
            raise CommandError("Write it in full: `dragonbowl restore --practice FILE`.")
        path = Path(file).expanduser()
        try:
            if file != "-" and path.is_dir():
                raise BadBackup(f"{path} is a folder: name one of the backups in it.")
            with sys.stdin.buffer if file == "-" else path.open("rb") as source:
                self._restore(source, new_key, moving)
        except BadBackup as error:
            raise CommandError(error) from None
        except MemoryError:
            raise CommandError("There is too little memory, so nothing was restored.") from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename} ({error.strerror}).") from None

    def _restore(self, source: IO[bytes], new_key: bool, moving: bool) -> None:
        backup = Backup(source)
        rows = backup.restore(new_key=new_key, moving=moving)
        self.stdout.write(
            f"Restored {rows} rows, as of {backup.made_at[:19]} UTC, "
            f"to {connection.settings_dict['NAME']}. Now run `dragonbowl audit`.\n"
            "Staff are logged out, and have the roles, passwords and second factors of that time: "
            "switch off again anyone who has left since."
        )
        if not moving:
            self.stdout.write(
                "Live matches go on for no points or rating, and tournaments' duels start anew. "
                "To keep the stakes of a stopped installation, restore it with --moving."
            )
