"""`dragonbowl simulate`: play matches offline and sum them up, with no database."""

import os
import secrets
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser

from core.games.echo import printable
from core.games.figures import Timings
from core.games.records import dumps
from core.games.simulation import SIMULATORS, file_name, play_series, series_of, title_of
from core.games.simulator import BadSeries, Series, SimulatedMatch

PROGRESS_LINES = 10


class Command(BaseCommand):
    help = (
        "Plays matches between computer players and prints a summary. The same seed gives the "
        "same summary and records. Progress and decision times go to standard error."
    )
    requires_system_checks = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def refuse(message: str) -> NoReturn:
            # Without the page of usage that would bury it.
            parser.exit(2, f"{parser.prog}: {printable(message)}\n")

        if parser.called_from_command_line:
            parser.error = refuse  # type: ignore[method-assign]
        return parser

    def add_arguments(self, parser: ArgumentParser) -> None:
        players = ", ".join(name for each in SIMULATORS.values() for name in each.players)
        add = parser.add_argument
        add("--game", required=True, choices=list(SIMULATORS))
        add("--matches", required=True, type=int, metavar="N")
        add("--seed", type=int, metavar="S", help="default: a new one, shown in the summary")
        add("--records", type=Path, metavar="DIR", help="write each match's record there")
        add(
            "--players",
            metavar="A,B",
            help=f"Dragon's two seats, from {players} (default: easy,easy)",
        )
        add("--quick", action="store_true", help="Dragon's quick game")
        add("--ruleset", type=int, metavar="N", help="Dragon's: 1 is classic (default: 2)")
        add("--seats", type=int, metavar="N", help="the size of a dice table (default: 4)")
        add("--jobs", type=int, default=1, metavar="N", help="processes to use (default: 1)")

    def handle(self, *args: Any, jobs: int, records: Path | None, **options: Any) -> None:
        if jobs < 1:
            raise CommandError("--jobs must be at least 1.")
        simulator, ruleset = SIMULATORS[options["game"]], options["ruleset"]
        try:
            series = series_of(
                options["game"],
                options["matches"],
                secrets.randbelow(10**9) if options["seed"] is None else options["seed"],
                players=options["players"],
                quick=options["quick"],
                seats=options["seats"],
                ruleset=simulator.newest_ruleset if ruleset is None else ruleset,
            )
        except BadSeries as error:
            raise CommandError(error) from None

        summary = simulator.summary(series)
        timings = Timings()
        try:
            for match in play_series(series, min(jobs, os.cpu_count() or 1)):
                if records:
                    _save(series, match, records)
                summary.add(match)
                timings.add(match.thinking)
                self._show_progress(match.number, series.matches)
        except KeyboardInterrupt:
            self._note("\nStopped.")
            sys.exit(130)
        self.stdout.write("\n".join([title_of(series), "", *summary.lines()]))
        for line in timings.lines():
            self._note(line)

    def _show_progress(self, played: int, matches: int) -> None:
        text = f"Played {played} of {matches}"
        if self.stderr.isatty():
            self._note(text, ending="\n" if played == matches else "\r")
        elif played * PROGRESS_LINES // matches > (played - 1) * PROGRESS_LINES // matches:
            self._note(text)

    def _note(self, text: str, ending: str = "\n") -> None:
        # Django would colour it as an error.
        self.stderr.write(text, style_func=str, ending=ending)
        self.stderr.flush()


def _save(series: Series, match: SimulatedMatch, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / file_name(series, match.number)).write_text(dumps(match.record), encoding="utf-8")
    except OSError as error:
        why = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise CommandError(f"Cannot write to {printable(str(folder))}: {why}.") from None
