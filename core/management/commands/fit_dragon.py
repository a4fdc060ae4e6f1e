"""`dragonbowl fit_dragon`: fit the computer's weights by self-play, with no database."""

import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.games.dragon.computer.weights import FITTED, dumps
from core.games.dragon.simulation.fitting.fit import GENERATIONS, MATCHES, SEED, fit


class Command(BaseCommand):
    help = (
        "Fits the weights of Dragon's computer by self-play, and prints them. With no "
        "options it takes about 20 minutes of one core and gives the weights that are shipped."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--seed", type=int, default=SEED, metavar="S", help=f"default: {SEED}")
        add("--generations", type=int, default=GENERATIONS, help=f"default: {GENERATIONS}")
        add("--matches", type=int, default=MATCHES, help=f"in each generation (default: {MATCHES})")
        add("--jobs", type=int, default=1, metavar="N", help="processes to play in (default: 1)")

    def handle(self, *args: Any, seed: int, generations: int, **options: Any) -> None:
        matches, jobs = options["matches"], min(options["jobs"], os.cpu_count() or 1)
        if min(generations, matches, jobs) < 1:
            raise CommandError("--generations, --matches and --jobs must be at least 1.")
        fitted = {}
        for ruleset in FITTED:
            for number, weights in enumerate(fit(ruleset, seed, generations, matches, jobs), 1):
                fitted[ruleset] = weights
                self._note(f"Rule set {ruleset}: fitted generation {number} of {generations}")
        self.stdout.write(dumps(fitted))
        self._note(f"These {'are' if fitted == FITTED else 'are not'} the shipped weights.")

    def _note(self, text: str) -> None:
        # Django would colour it as an error.
        self.stderr.write(text, style_func=str)
