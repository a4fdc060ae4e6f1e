import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from admin_site import environment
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

    def handle(self, *args: Any, file: str, new_key: bool, **options: Any) -> None:
        path = Path(file).expanduser()
        try:
            if file != "-" and path.is_dir():
                raise BadBackup(f"{path} is a folder: name one of the backups in it.")
            with sys.stdin.buffer if file == "-" else path.open("rb") as source:
                self._restore(source, new_key)
        except BadBackup as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename} ({error.strerror}).") from None

    def _restore(self, source: IO[bytes], new_key: bool) -> None:
        backup = Backup(source)
        other_key = backup.secret_key != settings.SECRET_KEY and not new_key
        if other_key and environment.setting("SECRET_KEY"):
            raise BadBackup(
                "SECRET_KEY is not the backup's, and bans depend on it: "
                "`gunzip -c FILE | head -c 300` shows the one to set. Or add --new-key."
            )
        rows = backup.restore()
        if other_key:
            environment.replace_secret_key(settings.DRAGONBOWL_HOME, backup.secret_key)
        self.stdout.write(
            f"Restored {rows} rows, as of {backup.made_at[:19]} UTC. Now run `dragonbowl audit`.\n"
            "Staff are logged out, and have the roles, passwords and second factors of that time: "
            "switch off again anyone who has left since."
        )
