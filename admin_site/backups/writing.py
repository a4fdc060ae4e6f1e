"""A backup is gzipped JSON lines: a heading, each table's name and rows, and an end mark."""

import gzip
import json
from typing import IO

from django.conf import settings
from django.utils import timezone

from admin_site.backups import tables
from core.db.snapshots import snapshot

# Read at a time. A row may hold a picture, or an update of a megabyte.
ROWS_IN_HAND = 200


def write(file: IO[bytes]) -> int:
    """Returns the number of rows. Safe while matches are played."""
    rows = 0
    with gzip.open(file, "wt", compresslevel=6, encoding="ascii") as out, snapshot():

        def put(line: object) -> None:
            out.write(json.dumps(line, default=tables.as_text) + "\n")

        steps = tables.applied_steps()
        if not steps:
            raise tables.BadBackup("The database is not set up, so there is nothing to back up.")
        heading: dict[str, object] = {"format": tables.FORMAT, "secret_key": settings.SECRET_KEY}
        heading |= {"made_at": timezone.now(), "practice": settings.PRACTICE, "migrations": steps}
        put(heading)
        for name, model in tables.tables_after(steps).items():
            columns = list(tables.columns(model))
            put({"table": name, "columns": columns})
            if name in tables.LEFT_EMPTY:
                continue
            stored = model._base_manager.order_by("pk").values_list(*columns)
            for row in stored.iterator(ROWS_IN_HAND):
                put(row)
                rows += 1
        put({"rows": rows})
    return rows
