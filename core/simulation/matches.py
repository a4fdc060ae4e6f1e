"""Playing a series of matches, each decided by the seed and its own number alone."""

import random
import signal
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pool
from typing import Any

from core.games.catalogue import GAMES
from core.games.chance import SECRET_BYTES, Chance
from core.games.protocol import By, Event, Json
from core.games.records import RecordedMove, make_record
from core.simulation.registry import SIMULATORS
from core.simulation.series import Series


@dataclass(frozen=True)
class Match:
    number: int
    record: Json
    end: Any
    events: list[Event]
    # Seconds of processor time for each decision, by player and kind of step.
    thinking: dict[str, list[float]]


def play_series(series: Series, jobs: int = 1) -> Iterator[Match]:
    """The matches in order, however many processes play them."""
    numbers = range(1, series.matches + 1)
    play = partial(play_match, series)
    if jobs == 1:
        yield from map(play, numbers)
        return
    # Ctrl-C reaches every process. Only this one should answer it.
    with Pool(min(jobs, series.matches), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, numbers)


def play_match(series: Series, number: int) -> Match:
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
    return Match(number, record, state, events, dict(thinking))
