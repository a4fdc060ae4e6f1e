"""Making a record, and laying it out for people to read."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from core.games.catalogue import LATER_FORMATS
from core.games.chance import commitment
from core.games.protocol import Json

# The format of all but the rule sets that came later.
FORMAT = 1

FIRST_FORMAT = 1
KNOWN_FORMATS = frozenset({FIRST_FORMAT, *LATER_FORMATS.values()})


class RecordedMove(NamedTuple):
    seat: int
    move: str
    by: str
    throws: Sequence[str] = ()


def make_record(
    game: str,
    rules: Mapping[str, Any],
    seats: Sequence[tuple[str, str]],
    secret: bytes,
    moves: Sequence[RecordedMove],
    reason: str,
    points: Iterable[int],
) -> Json:
    """`seats` are (name, luck) in order of sitting down. A record reveals the secret."""
    return {
        "format": format_of(game, ruleset_of(rules)) or FORMAT,
        "game": str(game),
        "rules": dict(rules),
        "seats": [{"name": name, "luck": luck} for name, luck in seats],
        "commitment": commitment(secret),
        "secret": secret.hex(),
        "moves": [_written(move) for move in moves],
        "result": {"reason": str(reason), "points": list(points)},
    }


def dumps(record: Json) -> str:
    """JSON with one move a line, to be saved as UTF-8."""
    lines = []
    for key, value in record.items():
        if key == "moves" and value:
            written = "[\n" + ",\n".join(f"  {_one_line(move)}" for move in value) + "\n ]"
        else:
            written = _one_line(value)
        lines.append(f" {_one_line(key)}: {written}")
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _written(move: RecordedMove) -> Json:
    throws = {"throws": list(move.throws)} if move.throws else {}
    return {"seat": move.seat, "move": move.move, "by": str(move.by), **throws}


def _one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def format_of(game: str, ruleset: int) -> int | None:
    """None for a rule set that the game does not have."""
    return FIRST_FORMAT if ruleset == 1 else LATER_FORMATS.get((game, ruleset))


def ruleset_of(rules: Mapping[str, Any]) -> Any:
    return rules.get("ruleset", 1)
