"""`dragonbowl verify FILE...`: check match records, with no database and no network."""

from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.games.echo import printable
from core.games.protocol import Json
from core.games.records import BadRecord, read_file, verify
from core.games.records.fields import hex_digits
from core.management.record_files import say, unreadable


class Command(BaseCommand):
    help = (
        "Replays match records and prints one line for each, with the commitment to compare with "
        "the one that the lobby showed. Exits 0 only if all are honest."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a match record, in JSON")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        failed = 0
        for name in files:
            honest, finding = _check(Path(name))
            failed += not honest
            say(self.stdout, f"{printable(str(name))}: {'OK' if honest else 'FAILED'}: {finding}")
        if failed:
            raise CommandError(f"{failed} of {len(files)} did not verify.")


def _check(path: Path) -> tuple[bool, str]:
    record: Json = {}
    try:
        record = read_file(path)
        verdict = verify(record)
    except OSError as error:
        return False, unreadable(path, error)
    except BadRecord as error:
        return False, f"{error}{_commitment(record)}"
    moves = f"{verdict.moves} move{'s' * (verdict.moves != 1)}"
    points = " ".join(f"{won:+}" if won else "0" for won in verdict.points)
    return True, f"{verdict.game}, {moves}, {verdict.reason}, points {points}{_commitment(record)}"


def _commitment(record: Json) -> str:
    """Even a failed record's commitment tells which lobby it claims to be from."""
    with suppress(BadRecord):
        return f"; commitment {hex_digits(record, 'commitment')}"
    return ""
