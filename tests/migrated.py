"""An empty SQLite database, migrated once and kept until a migration or a model changes."""

import os
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).parents[1]
KEPT = ROOT / ".pytest_cache" / "migrated"
SOURCES = ("*/migrations/*.py", "*/models.py", "*/models/*.py", "constraints.txt")


def migrated_sqlite():
    """The file, which is to be copied and never opened."""
    sources = sorted(path for pattern in SOURCES for path in ROOT.glob(pattern))
    digest = sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    kept = KEPT / f"{digest.hexdigest()[:16]}.sqlite3"
    if not kept.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=KEPT) as home:
            env = os.environ | {"DRAGONBOWL_HOME": home, "DATABASE_URL": ""}
            line = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity=0", "--skip-checks"]
            subprocess.run(line, env=env, cwd=home, check=True)
            # In one step, since another worker may be doing the same.
            Path(home, "dragonbowl.sqlite3").replace(kept)
    return kept
