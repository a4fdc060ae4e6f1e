"""The fields of a record, each with its type checked. Unknown keys are ignored."""

import json
import re
import unicodedata
from typing import Any, TypeVar

from core.games.catalogue import GAMES
from core.games.chance import LUCK_LENGTH
from core.games.echo import quoted
from core.games.protocol import By, Game, Json
from core.games.records.errors import Malformed
from core.games.records.writing import KNOWN_FORMATS, RecordedMove, format_of, ruleset_of

T = TypeVar("T")

_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
_HEX_64 = re.compile("[0-9a-fA-F]{64}")
_SURROGATE = re.compile("[\ud800-\udfff]")


def typed(value: object, kind: type[T], what: str) -> T:
    # To Python, though not to JSON, true is the number 1.
    if not isinstance(value, kind) or isinstance(value, bool):
        raise Malformed(f"{what} must be {_KINDS[kind]}, not {_described(value)}")
    if isinstance(value, str) and _SURROGATE.search(value):
        raise Malformed(f"{what} holds half a character (a lone surrogate)")
    return value


def _described(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if value is None or isinstance(value, bool | float):
        return json.dumps(value)
    return _KINDS.get(type(value), type(value).__name__)


def field(holder: Json, key: str, kind: type[T], where: str = "") -> T:
    if key not in holder:
        raise Malformed(f'{where}"{key}" is missing')
    return typed(holder[key], kind, f'{where}"{key}"')


def list_of(holder: Json, key: str, kind: type[T], where: str = "") -> list[T]:
    what = f'{where}each of "{key}"'
    return [typed(each, kind, what) for each in field(holder, key, list, where)]


def check_format(record: object) -> Json:
    if not isinstance(record, dict) or "format" not in record:
        raise Malformed('not a match record: it has no "format" number')
    number = field(record, "format", int)
    if number not in KNOWN_FORMATS:
        newest = max(KNOWN_FORMATS)
        raise Malformed(f"unknown format {number}: this version reads up to format {newest}")
    return record


def game_of(record: Json) -> Game[Any, Any]:
    name = field(record, "game", str)
    if name not in GAMES:
        raise Malformed(f"unknown game {quoted(name)}: the games are {' and '.join(GAMES)}")
    return GAMES[name]


def rules_of(record: Json) -> Json:
    """The settings, once their rule set is known to go with the record's format."""
    game, rules = game_of(record).name, field(record, "rules", dict)
    ruleset = typed(ruleset_of(rules), int, 'rules: "ruleset"')
    if not (wanted := format_of(game, ruleset)):
        raise Malformed(f"unknown rule set {ruleset} of {game}")
    if wanted != record["format"]:
        raise Malformed(f"rule set {ruleset} of {game} has format {wanted}, not {record['format']}")
    return rules


def hex_digits(record: Json, key: str) -> str:
    digits = field(record, key, str)
    if not _HEX_64.fullmatch(digits):
        raise Malformed(f'"{key}" must be 64 hex digits')
    return digits.lower()


def lucks_of(record: Json) -> list[str]:
    lucks = []
    for number, seat in enumerate(list_of(record, "seats", dict)):
        where = f"seat {number}: "
        field(seat, "name", str, where)
        luck = field(seat, "luck", str, where)
        # Saving a file may split accents from their letters, which changes no draw.
        if len(luck) > LUCK_LENGTH and not _fits_once_composed(luck):
            raise Malformed(f'{where}"luck" is over {LUCK_LENGTH} characters')
        # Or two seats' words could be cut at another place and give the same salt.
        if luck and luck.splitlines() != [luck]:
            raise Malformed(f'{where}"luck" must be one line')
        lucks.append(luck)
    return lucks


def _fits_once_composed(luck: str) -> bool:
    # No character splits into more than four, and composing a flood of accents is quadratic.
    return len(luck) <= 4 * LUCK_LENGTH and len(unicodedata.normalize("NFC", luck)) <= LUCK_LENGTH


def move_of(written: object, number: int) -> RecordedMove:
    entry = typed(written, dict, f"move {number}")
    seat = field(entry, "seat", int, f"move {number}: ")
    move = field(entry, "move", str, f"move {number}: ")
    where = f"move {number} (seat {seat}, {quoted(move)}): "
    by = field(entry, "by", str, where)
    if by not in tuple(By):
        raise Malformed(f'{where}"by" must be one of {", ".join(By)}, not {quoted(by)}')
    throws = list_of(entry, "throws", str, where) if "throws" in entry else ()
    return RecordedMove(seat, move, by, tuple(throws))
