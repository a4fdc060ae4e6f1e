"""From a file's bytes to JSON, however an editor saved it and whoever wrote it."""

import json
from pathlib import Path
from typing import Any, NoReturn

from core.games.echo import quoted
from core.games.protocol import Json
from core.games.records.errors import Malformed
from core.games.records.fields import check_format

MAX_BYTES = 10_000_000
MAX_DEPTH = 32
MAX_DIGITS = 100

_NESTING = (dict, list)
_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep, which no match record is"


def read_file(path: Path) -> Json:
    """Stops reading at the size limit. The file's own troubles stay `OSError`s."""
    with path.open("rb") as file:
        return read(file.read(MAX_BYTES + 1))


def read(data: bytes) -> Json:
    """A record of a known format, not yet checked. Raises `Malformed`."""
    if len(data) > MAX_BYTES:
        raise Malformed(f"over {MAX_BYTES // 10**6} MB, which no match record is")
    record = _parse(_decode(data))
    _check_depth(record)
    return check_format(record)


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        # An editor that took the first byte-order mark for text adds a second.
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if error.end == len(error.object) and error.reason.endswith("data"):
            raise Malformed("cut short in the middle of a character") from None
        raise Malformed(
            f"not UTF-8 or UTF-16 text (at byte {error.start}); if it is a record, save it as UTF-8"
        ) from None


def _parse(text: str) -> object:
    if not text.strip():
        raise Malformed("the file is empty")
    try:
        return json.loads(
            text, object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant
        )
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        start = quoted(text.lstrip().partition("\n")[0])
        if not start.startswith('"{'):
            raise Malformed(f'not a match record: it starts with {start}, not "{{"') from None
        fault = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise Malformed(
            f"cut short or damaged: {fault} at line {error.lineno}, column {error.colno}"
        ) from None


def _object(pairs: list[tuple[str, Any]]) -> Json:
    # Readers disagree on which of two values counts, so one file could tell two stories.
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise Malformed(f"the key {quoted(key)} appears twice in one object")
        found[key] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise Malformed(f"a number has more than {MAX_DIGITS} digits")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise Malformed(f"{name} is not a JSON number")


def _check_depth(record: object) -> None:
    level = [record] if isinstance(record, _NESTING) else []
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, _NESTING)
        ]
    if level:
        raise Malformed(_TOO_DEEP)
