"""Reading a backup's lines, within limits."""

import gzip
import json
import zlib
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from admin_site.backups.tables import BadBackup

# A line is one row, and the longest real ones hold a picture or a match's record.
LONGEST_LINE = 32 * 2**20
DAMAGED = "The backup is damaged or cut short, so nothing was restored."
FOREIGN = "This is no file that `dragonbowl backup` made."


class Line(NamedTuple):
    value: Any
    size: int


def lines(file: IO[bytes]) -> Iterator[Line]:
    try:
        with gzip.open(file) as unpacked:
            while line := unpacked.readline(LONGEST_LINE + 1):
                if len(line) > LONGEST_LINE:
                    raise BadBackup(f"{FOREIGN} It has a line of over {LONGEST_LINE >> 20} MiB.")
                yield Line(json.loads(line), len(line))
    except gzip.BadGzipFile:
        raise BadBackup(f"{FOREIGN} Or it is unpacked or damaged: it is not valid gzip.") from None
    except (OSError, EOFError, zlib.error):
        raise BadBackup(DAMAGED) from None
    except RecursionError:
        raise BadBackup(f"{FOREIGN} It has a line that is nested too deep.") from None
    except ValueError:
        raise BadBackup(f"{FOREIGN} Or it is damaged: it has a line that is not JSON.") from None
