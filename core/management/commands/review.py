"""`dragonbowl review FILE`: review a duel from its record, with no database and no network."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.games.dragon.game import DRAGON
from core.games.dragon.review import Review, TooLong, luck_in_words, review, why
from core.games.dragon.words import round_and_side
from core.games.echo import printable
from core.games.records import BadRecord, read_file, replay, verify
from core.management.record_files import say, unreadable

BAR = 20


class Command(BaseCommand):
    help = (
        "Reviews a duel of Five Elements Dragon: each side's chance of winning through the match, "
        "and up to three turning points for each, with the better move."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a match record, in JSON")
        parser.add_argument("--json", action="store_true", help="print one object, for programs")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        name = printable(str(file))
        try:
            record = read_file(file)
            if (game := verify(record).game) != DRAGON.name:
                raise CommandError(f"{name}: a record of {game}, and only duels can be reviewed")
            found = review(replay(record))
        except OSError as error:
            raise CommandError(f"{name}: {unreadable(file, error)}") from None
        except (BadRecord, TooLong) as error:
            raise CommandError(f"{name}: {error}") from None

        if options["json"]:
            told = [{**moment, "why": why(moment)} for moment in found["moments"]]
            self.stdout.write(json.dumps({**found, "moments": told}))
        else:
            for line in _report(found, [printable(seat["name"]) for seat in record["seats"]]):
                say(self.stdout, line)


def _report(found: Review, names: Sequence[str]) -> Iterator[str]:
    yield f"Chance of winning after each round: {names[0]} (#) against {names[1]} (.)"
    by_round = {round_and_side(point["turn"])[0]: point["chances"] for point in found["points"]}
    for number, (first, second) in by_round.items():
        yield f"{number:>4} {first:>5.0%} {'#' * round(BAR * first):.<{BAR}} {second:.0%}"
    for seat, name in enumerate(names):
        moments = [moment for moment in found["moments"] if moment["seat"] == seat]
        yield f"\n{name}" if moments else f"\n{name}\n  No turning point."
        for moment in moments:
            yield (
                f"  {_when(moment['move'], moment['turn'])}: "
                f"{moment['played']} ({moment['chance_played']:.0%}). "
                f"Better was {moment['better']} ({moment['chance_better']:.0%})."
            )
            yield f"    {why(moment)}"
        for luck in found["luck"]:
            if luck["seat"] == seat:
                yield f"  {_when(luck['move'], luck['turn'])}: {luck_in_words(luck)}"


def _when(move: int, turn: int) -> str:
    return f"Round {round_and_side(turn)[0]}, move {move}"
