from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.games.records import dumps
from core.matches.records import file_name, record_of
from core.models import Match, Status


class Command(BaseCommand):
    help = "Writes every finished match's record into a folder, one file each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        written = 0
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for match in Match.objects.filter(status=Status.FINISHED).order_by("pk").iterator():
                (folder / file_name(match)).write_text(dumps(record_of(match)), encoding="utf-8")
                written += 1
        except OSError as error:
            raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {written} record{'s' * (written != 1)} to {folder}.")
