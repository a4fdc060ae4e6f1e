"""Whether the database can still store a move. On a full disk it goes on answering reads."""

import shutil
import tempfile
from pathlib import Path

from django.db import OperationalError, connection, transaction

# SQLite's log grows to 4 MiB before it is copied into the database.
LEAST_FREE = 16 * 2**20


def why_full() -> str | None:
    return _sqlite() if connection.vendor == "sqlite" else _postgresql()


def _sqlite() -> str | None:
    folder = Path(connection.settings_dict["NAME"]).parent
    if not folder.is_dir():
        return None
    if (free := shutil.disk_usage(folder).free) < LEAST_FREE:
        return f"The disk of {folder} is full, with {free >> 20} MiB left"
    try:
        # Free space says nothing of a quota, of inodes, or of a disk that has turned read-only.
        with tempfile.TemporaryFile(buffering=0, dir=folder) as scratch:
            scratch.write(b"0")
    except OSError as error:
        return f"Nothing can be written in {folder} ({error.strerror})"
    return None


def _postgresql() -> str | None:
    from psycopg.errors import ConfigurationLimitExceeded, DiskFull  # noqa: PLC0415 (slow)

    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SHOW transaction_read_only")
            if cursor.fetchone() == ("on",):
                return "PostgreSQL is read-only, as hosted ones become when their disk is full"
            # SQL cannot ask for free space. These rows spill into a scratch file on that disk.
            cursor.execute("SET LOCAL work_mem = '64kB'")
            cursor.execute("SELECT count(*) FROM generate_series(1, 20000)")
    except OperationalError as error:
        if not isinstance(error.__cause__, DiskFull | ConfigurationLimitExceeded):
            raise
        return f"PostgreSQL cannot write to its disk ({error.__cause__.diag.message_primary})"
    return None
