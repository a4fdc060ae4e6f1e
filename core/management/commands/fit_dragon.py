"""`dragonbowl fit_dragon`: fit the computer's weights by self-play, with no database."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.games.dragon.computer.standard.weights import FITTED
from core.games.dragon.simulation.fitting.fit import GENERATIONS, MATCHES, SEED, dumps, fit


class Command(BaseCommand):
    help = (
        "Fits the weights of Dragon's rule set 2 computer by self-play, and prints them. With no "
        "options it takes a few minutes and gives the weights that are shipped."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--seed", type=int, default=SEED, metavar="S", help=f"default: {SEED}")
        add("--generations", type=int, default=GENERATIONS, help=f"default: {GENERATIONS}")
        add("--matches", type=int, default=MATCHES, help=f"in each generation (default: {MATCHES})")

    def handle(self, *args: Any, seed: int, generations: int, matches: int, **options: Any) -> None:
        if min(generations, matches) < 1:
            raise CommandError("--generations and --matches must be at least 1.")
        fitted = []
        for weights in fit(seed, generations, matches):
            fitted.append(weights)
            self._note(f"Fitted generation {len(fitted)} of {generations}")
        self.stdout.write(dumps(fitted[-1]))
        self._note(f"These {'are' if fitted[-1] == FITTED else 'are not'} the shipped weights.")

    def _note(self, text: str) -> None:
        # Django would colour it as an error.
        self.stderr.write(text, style_func=str)
