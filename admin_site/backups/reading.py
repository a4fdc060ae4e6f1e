"""A backup's lines, and what is wrong with a file that is no backup."""

import gzip
import json
import zlib
from collections.abc import Iterator
from io import BufferedReader
from typing import IO, Any, NamedTuple, cast

from admin_site.backups.tables import FORMAT, BadBackup

# A line is one row, and the longest real ones hold a picture or a match's record.
LONGEST_LINE = 32 * 2**20
DAMAGED = "The backup is damaged or cut short, so nothing was restored."
FOREIGN = "This is no file that `dragonbowl backup` made."
GZIP = b"\x1f\x8b"
# What people bring in place of a backup, by its first bytes.
MISTAKES = {
    f'{{"format": "{FORMAT}"'.encode(): "This backup has been unpacked: "
    "pack it again with `gzip FILE`, and restore the file that makes.",
    b"SQLite format 3": "This is a SQLite database, and needs no restoring: "
    "put it in the data folder as dragonbowl.sqlite3, with its secret_key file.",
    b"PK\x03\x04": "This is a zip archive: take the backup out of it first.",
    b"\xff\xfe": "This is UTF-16 text, as PowerShell's > makes of a backup: take a new one.",
}


class Line(NamedTuple):
    value: Any
    size: int


def lines(file: IO[bytes]) -> Iterator[Line]:
    source = BufferedReader(cast(Any, file))
    _check_start(source.peek())
    try:
        with gzip.open(source) as unpacked:
            while line := unpacked.readline(LONGEST_LINE + 1):
                if len(line) > LONGEST_LINE:
                    raise BadBackup(f"{FOREIGN} It has a line of over {LONGEST_LINE >> 20} MiB.")
                yield Line(json.loads(line), len(line))
    except (OSError, EOFError, zlib.error):
        raise BadBackup(DAMAGED) from None
    except RecursionError:
        raise BadBackup(f"{FOREIGN} It has a line that is nested too deep.") from None
    except ValueError:
        raise BadBackup(f"{FOREIGN} Or it is damaged: it has a line that is not JSON.") from None


def _check_start(start: bytes) -> None:
    if not start:
        raise BadBackup("The file is empty: the command that should have filled it failed.")
    if not start.startswith(GZIP):
        raise BadBackup(next((why for s, why in MISTAKES.items() if start.startswith(s)), FOREIGN))
