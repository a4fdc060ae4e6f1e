from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.games.records import dumps
from core.matches.records import file_name, is_public, record_of
from core.models import Match, Status


class Command(BaseCommand):
    help = "Writes every finished match's record into a folder, one file each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path)
        parser.add_argument(
            "--with-ids",
            action="store_true",
            help="also write older records that hold a Telegram id; do not publish them",
        )

    def handle(self, *args: Any, folder: Path, with_ids: bool, **options: Any) -> None:
        written = left_out = 0
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for match in Match.objects.filter(status=Status.FINISHED).order_by("pk").iterator():
                if not (with_ids or is_public(match)):
                    left_out += 1
                    continue
                (folder / file_name(match)).write_text(dumps(record_of(match)), encoding="utf-8")
                written += 1
        except OSError as error:
            raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {written} record{'s' * (written != 1)} to {folder}.")
        if left_out:
            self.stdout.write(f"Left out {left_out} with a Telegram id; --with-ids writes all.")
