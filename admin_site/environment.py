"""Reading the environment, `.env` and the data folder, for the settings."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def read_dotenv() -> None:
    if Path(".env").is_file():
        # Windows editors start the file with a byte-order mark.
        environ.Env.read_env(".env", encoding="utf-8-sig", parse_comments=True)


def setting(name: str, default: str = "") -> str:
    """An empty value counts as unset, as in a copied example file."""
    return os.environ.get(name, "").strip() or default


def url_setting(name: str, schemes: tuple[str, ...], default: str = "") -> str:
    value = setting(name, default).rstrip("/")
    try:
        parts = urlsplit(value)
        sound = parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        sound = False
    if value and not sound:
        raise ImproperlyConfigured(f"{name} is not an address: write it as {schemes[0]}://HOST.")
    return value


def data_folder() -> Path:
    shared = Path(setting("XDG_DATA_HOME", "~/.local/share"))
    home = Path(setting("DRAGONBOWL_HOME", str(shared / "dragonbowl"))).expanduser().absolute()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(home, error) from None
    return home


def secret_key(home: Path) -> str:
    path = home / "secret_key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=home) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                # A link appears whole and never replaces, so processes started together agree.
                path.hardlink_to(draft.name)
    except FileExistsError:
        pass
    except OSError as error:
        raise _unwritable(home, error) from None
    return path.read_text().strip()


def database(url: str, sqlite_file: Path) -> dict[str, Any]:
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured(
            "DATABASE_URL is not understood: write it as postgres://USER:PASSWORD@HOST/NAME."
        )
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(sqlite_file)}
    if url:
        try:
            config = environ.Env.db_url_config(url)
        except ValueError:
            raise ImproperlyConfigured(
                "DATABASE_URL is not understood: check its port, and percent-encode its password."
            ) from None
    if "sqlite" in config["ENGINE"]:
        # Deferred transactions fail at once when two writers meet; immediate ones queue.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        options = {"connect_timeout": 5}
    config["OPTIONS"] = options | config.get("OPTIONS", {})
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _unwritable(home: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to {home} ({error.strerror}): set DRAGONBOWL_HOME to a folder of yours."
    )
