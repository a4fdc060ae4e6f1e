"""From a file's bytes to JSON, within limits, since anyone may have written it."""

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
    record = _parse(data)
    _check_depth(record)
    return check_format(record)


def _parse(data: bytes) -> object:
    try:
        return json.loads(
            data, object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant
        )
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise Malformed(f"cut short, or not JSON in UTF-8 or UTF-16: {error}") from None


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
