"""Playing a series of matches offline, each decided by the seed and its own number alone."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from core.games.catalogue import GAMES
from core.games.chance import SECRET_BYTES, Chance
from core.games.chinchirorin.simulation import DiceSimulator
from core.games.dragon.simulation.simulator import DuelSimulator
from core.games.protocol import By, Event
from core.games.records import RecordedMove, make_record
from core.games.simulator import BadSeries, Options, Series, SimulatedMatch, Simulator, in_processes

# A seed is part of each record's file name.
SEED_DIGITS = 40

SIMULATORS: Mapping[str, Simulator] = {
    each.name: each for each in (DiceSimulator(), DuelSimulator())
}


def series_of(
    game: str,
    matches: int,
    seed: int,
    *,
    players: str | None = None,
    quick: bool = False,
    seats: int | None = None,
    ruleset: int = 1,
) -> Series:
    if matches < 1:
        raise BadSeries("--matches must be at least 1.")
    if abs(seed) >= 10**SEED_DIGITS:
        raise BadSeries(f"--seed can have at most {SEED_DIGITS} digits.")
    settings, names = SIMULATORS[game].table(Options(players, quick, seats, ruleset))
    return Series(game, settings, names, matches, seed)


def play_series(series: Series, jobs: int = 1) -> Iterator[SimulatedMatch]:
    """The matches in order, however many processes play them."""
    return in_processes(partial(play_match, series), range(1, series.matches + 1), jobs)


def play_match(series: Series, number: int) -> SimulatedMatch:
    game, simulator = GAMES[series.game], SIMULATORS[series.game]
    # Seeding with text is stable between runs, and keeps the players' chance apart from the deal.
    secret = random.Random(f"{series.seed}:{number}").randbytes(SECRET_BYTES)
    rngs = [random.Random(f"{series.seed}:{number}:{seat}") for seat in range(len(series.seats))]
    chance = Chance.from_lucks(secret, [""] * len(series.seats))
    state = game.start(series.settings, len(series.seats), chance)
    moves: list[RecordedMove] = []
    events: list[Event] = []
    thinking: dict[str, list[float]] = defaultdict(list)

    while turn := game.turn(state):
        name, began = series.seats[turn.seat], time.process_time()
        move = simulator.move(state, name, rngs[turn.seat])
        if kind := simulator.kind_of_decision(state):
            thinking[f"{name}, {kind}"].append(time.process_time() - began)
        played = game.play(state, turn.seat, move, chance)
        moves.append(RecordedMove(turn.seat, move, By.COMPUTER, played.throws))
        events += played.events
        state = played.state

    outcome = game.outcome(state)
    assert outcome is not None
    seats = [(name, "") for name in series.seats]
    record = make_record(
        game.name, series.settings, seats, secret, moves, outcome.reason, game.points(state)
    )
    return SimulatedMatch(number, record, state, events, dict(thinking))


def title_of(series: Series) -> str:
    matches = f"{series.matches} match{'es' * (series.matches != 1)}"
    what = SIMULATORS[series.game].title(series)
    return f"{what}: {matches}, seed {series.seed}. Intervals are 95%."


def file_name(series: Series, number: int) -> str:
    """Holds all that decides the match, so that no different record is ever overwritten."""
    table = SIMULATORS[series.game].file_label(series)
    return f"{series.game}-{table}-seed{series.seed}-{number:05}.json"
