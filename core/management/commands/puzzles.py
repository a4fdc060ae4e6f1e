"""`dragonbowl puzzles DIR`: write the shipped puzzles, with no database."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.games.dragon.puzzles import shipped
from core.games.echo import printable


class Command(BaseCommand):
    help = "Writes each of Dragon's puzzles to a JSON file of its own."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        name = printable(str(folder))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for puzzle in shipped().values():
                file = folder / f"puzzle-{puzzle.id}.json"
                file.write_text(json.dumps(puzzle.to_json()) + "\n", encoding="utf-8")
        except OSError as error:
            why = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise CommandError(f"Cannot write to {name}: {why}.") from None
        self.stdout.write(f"Wrote {len(shipped())} puzzles to {name}.")
