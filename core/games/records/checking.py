"""Playing a record again from its secret, and comparing it with what it claims."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from core.games.chance import Chance, commitment
from core.games.echo import quoted
from core.games.protocol import (
    CANCELLED,
    JOIN,
    BadSettings,
    Event,
    Game,
    IllegalMove,
    Json,
    Payment,
)
from core.games.records import fields
from core.games.records.errors import Dishonest, Malformed, WrongMove
from core.games.records.writing import RecordedMove


class Frame(NamedTuple):
    """The match after move `number`. Frame 0 is the opening position, and has no move."""

    number: int
    move: RecordedMove | None
    state: Any
    events: Sequence[Event] = ()
    payments: Sequence[Payment] = ()


class Verdict(NamedTuple):
    """What an honest record comes to."""

    game: str
    commitment: str
    moves: int
    reason: str
    points: tuple[int, ...]


def verify(record: Json) -> Verdict:
    """Raises a `BadRecord` that tells the first thing wrong."""
    (last,) = deque(replay(record), maxlen=1)
    game = fields.game_of(record)
    result = fields.field(record, "result", dict)
    reason = fields.field(result, "reason", str, "result: ")
    claimed = fields.list_of(result, "points", int, "result: ")

    outcome = game.outcome(last.state)
    if reason != (outcome.reason if outcome else CANCELLED):
        truth = f'end the match as "{outcome.reason}"' if outcome else "leave the match unfinished"
        raise Dishonest(f"the result says {quoted(reason)}, but the moves {truth}")
    points = tuple(game.points(last.state))
    if len(claimed) != len(points):
        raise Dishonest(f"the result has points for {len(claimed)} seats, not {len(points)}")
    for seat, (said, won) in enumerate(zip(claimed, points, strict=True)):
        if said != won:
            raise Dishonest(f"the result gives seat {seat} {said} points, but the moves give {won}")
    return Verdict(game.name, fields.hex_digits(record, "commitment"), last.number, reason, points)


def replay(record: Json) -> Iterator[Frame]:
    """Raises a `BadRecord` on reaching something wrong. Only `verify` checks the result."""
    fields.check_format(record)
    game = fields.game_of(record)
    lucks = fields.lucks_of(record)
    moves = fields.field(record, "moves", list)
    starters = _starters(game, len(lucks), moves)
    chance = Chance.from_lucks(_secret(record), lucks[:starters])
    try:
        state = game.start(fields.rules_of(record), starters, chance)
    except BadSettings as error:
        raise Malformed(f"{game.name} cannot be played so: {error}") from None
    yield Frame(0, None, state)

    for number, written in enumerate(moves, start=1):
        move = fields.move_of(written, number)
        try:
            if not 0 <= move.seat < len(lucks):
                raise IllegalMove("the record lists no such seat")
            played = game.play(state, move.seat, move.move, chance)
            _check_throws(move.throws, played.throws)
        except IllegalMove as error:
            raise WrongMove(number, move.seat, move.move, str(error)) from None
        state = played.state
        yield Frame(number, move, state, played.events, played.payments)


def _secret(record: Json) -> bytes:
    secret = bytes.fromhex(fields.hex_digits(record, "secret"))
    if commitment(secret) != fields.hex_digits(record, "commitment"):
        raise Dishonest("the secret does not match the commitment")
    return secret


def _starters(game: Game[Any, Any], seats: int, moves: list[Any]) -> int:
    """Late joiners are listed last. Any other join is left for the rules to refuse by number."""
    joiners = {
        move["seat"]
        for move in moves
        if isinstance(move, dict) and move.get("move") == JOIN and isinstance(move.get("seat"), int)
    }
    while seats > game.min_seats and seats - 1 in joiners:
        seats -= 1
    return seats


def _check_throws(recorded: Sequence[str], drawn: Sequence[str]) -> None:
    if tuple(recorded) != tuple(drawn):
        said = quoted(" ".join(recorded)) if recorded else "no throws"
        truth = f"chance gives {quoted(' '.join(drawn))}" if drawn else "this move throws no dice"
        raise IllegalMove(f"the record has {said}, but {truth}")
