import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from admin_site.backups import writing
from admin_site.backups.tables import BadBackup
from admin_site.running import preparation


class Command(BaseCommand):
    help = "Writes the whole database and the secret key to one file. Play can go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            help="a new file, a folder for a dated one, or - for standard output",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        preparation.check_database_exists()
        preparation.check_not_newer()
        try:
            path = None if file == "-" else _target(file)
            rows = _write_file(path) if path else _write_out()
        except BadBackup as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file} ({error.strerror}).") from None
        self.stderr.write(
            f"Backed up {rows} rows of {connection.settings_dict['NAME']} "
            f"to {path or 'standard output'}. "
            "The file holds the secret key and live hands: keep it private.",
            style_func=str,
        )


def _target(name: str) -> Path:
    path = Path(name).expanduser()
    if name.endswith("/"):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    # In UTC, so that the names sort by age.
    return path / f"dragonbowl-{timezone.now():%Y-%m-%dT%H%M%SZ}.gz" if path.is_dir() else path


def _write_out() -> int:
    if sys.stdout.isatty():
        raise BadBackup("A terminal would garble it: add > FILE, and with Compose use exec -T.")
    rows = writing.write(sys.stdout.buffer)
    sys.stdout.buffer.flush()
    return rows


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
