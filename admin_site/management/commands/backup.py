import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from admin_site.backups import writing
from admin_site.backups.tables import BadBackup
from admin_site.running import preparation


class Command(BaseCommand):
    help = "Writes the whole database and the secret key to one file. Play can go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        preparation.check_database_exists()
        preparation.check_not_newer()
        try:
            rows = writing.write(sys.stdout.buffer) if file == "-" else _write_file(Path(file))
        except BadBackup as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file} ({error.strerror}).") from None
        self.stderr.write(
            f"Backed up {rows} rows of {connection.settings_dict['NAME']}. "
            "The file holds the secret key and live hands: keep it private.",
            style_func=str,
        )


def _write_file(path: Path) -> int:
    if path.exists():
        raise BadBackup(f"{path} is there already, and is left alone: name a new file.")
    # Readable by its owner only, and under its name only once it is whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        with draft.open("wb") as file:
            rows = writing.write(file)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
    return rows
