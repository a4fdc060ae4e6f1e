"""`dragonbowl mine_puzzles`: find and prove puzzles in self-play, with no database."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.games.dragon.puzzles import shipped
from core.games.dragon.puzzles.shipped import as_line

SEED, MATCHES = 1, 2400


class Command(BaseCommand):
    help = (
        "Finds Dragon puzzles in self-play, proves them, and prints one on each line. With no "
        "options it takes a few minutes and gives the puzzles that are shipped."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--seed", type=int, default=SEED, metavar="S", help=f"default: {SEED}")
        add("--matches", type=int, default=MATCHES, metavar="N", help=f"default: {MATCHES}")

    def handle(self, *args: Any, seed: int, matches: int, **options: Any) -> None:
        if matches < 1:
            raise CommandError("--matches must be at least 1.")
        # Here, so that --help does not wait for Numba.
        from core.games.dragon.puzzles.mining.mine import mine  # noqa: PLC0415

        mined = []
        for puzzle in mine(seed, matches):
            mined.append(puzzle)
            self.stdout.write(as_line(puzzle))
            self.stdout.flush()
        verb = "are" if mined == list(shipped().values()) else "are not"
        # Django would colour it as an error.
        self.stderr.write(f"These {len(mined)} {verb} the shipped puzzles.", style_func=str)
