"""Empty databases, migrated once and kept until a migration or a model changes."""

import fcntl
import os
import secrets
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).parents[1]
KEPT = ROOT / ".pytest_cache" / "migrated"
SOURCES = ("*/migrations/*.py", "*/models.py", "*/models/*.py", "constraints.txt")
TEMPLATE = "dragonbowl_test_template_"


@cache
def _digest():
    sources = sorted(path for pattern in SOURCES for path in ROOT.glob(pattern))
    digest = sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    return digest.hexdigest()[:16]


def _migrate(home, url=""):
    env = os.environ | {"DRAGONBOWL_HOME": home, "DATABASE_URL": url}
    line = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity=0", "--skip-checks"]
    subprocess.run(line, env=env, cwd=home, check=True)


def migrated_sqlite():
    """The file, which is to be copied and never opened."""
    kept = KEPT / f"{_digest()}.sqlite3"
    KEPT.mkdir(parents=True, exist_ok=True)
    with (KEPT / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=KEPT) as home:
                _migrate(home)
                Path(home, "dragonbowl.sqlite3").replace(kept)
    return kept


def name_in(url):
    return urlsplit(url).path.removeprefix("/")


@contextmanager
def new_postgresql(server_url, options):
    """The URL of a new database, which is dropped afterwards."""
    name = f"dragonbowl_test_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} {options}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(server_url, autocommit=True) as server:
            server.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


def migrated_postgresql(server_url):
    """The name of the template, which stays on the server until a later one replaces it."""
    template = f"{TEMPLATE}{_digest()}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute("SELECT pg_advisory_lock(hashtext(%s))", [TEMPLATE])
        query = "SELECT datname FROM pg_database WHERE starts_with(datname, %s)"
        kept = [name for (name,) in server.execute(query, [TEMPLATE])]
        if template not in kept:
            for outdated in kept:
                server.execute(f"DROP DATABASE {outdated}")
            with (
                new_postgresql(server_url, "TEMPLATE template0 ENCODING UTF8") as url,
                tempfile.TemporaryDirectory() as home,
            ):
                _migrate(home, url)
                server.execute(f"ALTER DATABASE {name_in(url)} RENAME TO {template}")
    return template
