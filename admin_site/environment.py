"""Reading the environment, `.env` and the data folder, for the settings."""

import ipaddress
import os
import re
import secrets
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream

KEY_FILE = "secret_key"
WEBHOOK_PORTS = (443, 80, 88, 8443)


def read_dotenv() -> None:
    for name, value in dotenv().items():
        os.environ.setdefault(name, value)


def dotenv() -> dict[str, str]:
    """Of two lines for one name the later counts, as it does for Compose."""
    try:
        with Path(".env").open(encoding="utf-8-sig") as file:
            # `dotenv_values` would skip a line that it cannot parse, and start without it.
            lines = list(parse_stream(file))
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(
            f"Cannot read .env ({error}): it must be UTF-8, in a folder that this user may read."
        ) from None
    for key, value, (text, start), unparsed in lines:
        if unparsed or "\0" in text or (key and (value is None or not key.isascii())):
            # The line itself may hold a secret, so only its number is told.
            number = start + text.removesuffix(text.lstrip()).count("\n")
            raise ImproperlyConfigured(
                f"Line {number} of .env is not understood: write NAME=value, in UTF-8."
            )
    return {line.key: line.value or "" for line in lines if line.key}


def setting(name: str, default: str = "") -> str:
    """An empty value counts as unset, as in a copied example file."""
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    value = setting(name, "on" if default else "off").lower()
    if value not in ("on", "off", "true", "false", "1", "0"):
        raise ImproperlyConfigured(f"{name} is not understood: write on or off.")
    return value in ("on", "true", "1")


def url_setting(name: str, schemes: tuple[str, ...], default: str = "") -> str:
    value = setting(name, default).rstrip("/")
    try:
        parts = urlsplit(value)
        sound = parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        sound = False
    if value and not sound:
        raise ImproperlyConfigured(f"{name} is not an address: write it as {schemes[0]}://HOST.")
    # Much depends on how it begins, and phones write Https.
    return value and parts.scheme + value[len(parts.scheme) :]


def public_url() -> str:
    """With its host as browsers send it."""
    value = url_setting("PUBLIC_URL", ("https", "http"))
    host = urlsplit(value).netloc
    try:
        return value if host.isascii() else value.replace(host, _punycode(host), 1)
    except UnicodeError:
        raise ImproperlyConfigured("PUBLIC_URL has a character that no host name can.") from None


def _punycode(host: str) -> str:
    name, colon, port = host.partition(":")
    return name.encode("idna").decode() + colon + port


def time_zone() -> str:
    name = setting("TIME_ZONE", "UTC")
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured("TIME_ZONE is not known: write it as Asia/Tokyo.") from None
    return name


def allowed_groups() -> frozenset[int]:
    value = setting("ALLOWED_GROUPS")
    words = re.findall(r"[^\s,;\[\]]+", value.replace("\N{MINUS SIGN}", "-"))
    if value and not (words and all(re.fullmatch(r"-[0-9]{1,18}", word) for word in words)):
        raise ImproperlyConfigured(
            "ALLOWED_GROUPS is not understood: write chat ids, each with its minus sign, "
            "as -1001234567890,-4567."
        )
    return frozenset(map(int, words))


def data_folder() -> Path:
    shared = Path(setting("XDG_DATA_HOME", "~/.local/share"))
    return Path(setting("DRAGONBOWL_HOME", str(shared / "dragonbowl"))).expanduser().absolute()


def make_folder(home: Path) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(home, error) from None


def secret_key(home: Path) -> str:
    path = home / KEY_FILE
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
    try:
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read {path} ({error.strerror}): run this as the user who owns it."
        ) from None


def replace_secret_key(home: Path, key: str) -> None:
    """In one step, so that the file always holds one whole key or the other."""
    path, draft = home / KEY_FILE, home / f"{KEY_FILE}.new"
    draft.touch(0o600)
    with draft.open("w") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    # Another database may still need the old one.
    (home / f"{KEY_FILE}.replaced-{time.time_ns()}").hardlink_to(path)
    draft.replace(path)


def check_webhook(token: str, public_url: str, secret: str) -> None:
    if not public_url:
        raise ImproperlyConfigured("TELEGRAM_WEBHOOK needs PUBLIC_URL: write it as https://HOST.")
    if not re.fullmatch(r"[0-9]+:.+", token):
        raise ImproperlyConfigured(
            "TELEGRAM_WEBHOOK needs TELEGRAM_BOT_TOKEN, whole, as @BotFather gave it."
        )
    if not re.fullmatch(r"|[A-Za-z0-9_-]{16,256}", secret):
        raise ImproperlyConfigured(
            "TELEGRAM_WEBHOOK_SECRET must be 16 to 256 letters, digits, - or _. Or leave it out."
        )


def check_webhook_address(public_url: str, api_url: str) -> None:
    """Telegram's rules, which a Bot API server on this machine need not keep."""
    api_host = urlsplit(api_url).hostname or ""
    if api_host == "localhost" or ((ip := _ip_address(api_host)) and ip.is_loopback):
        return
    address = urlsplit(public_url)
    if address.scheme != "https":
        problem = "it must begin with https://"
    elif (address.port or 443) not in WEBHOOK_PORTS:
        problem = "its port must be 443, 80, 88 or 8443"
    elif not _is_public(address.hostname or ""):
        problem = "its host must be a public name or IPv4 address"
    else:
        return
    raise ImproperlyConfigured(
        f"Telegram cannot call a webhook at PUBLIC_URL: {problem}. Or turn TELEGRAM_WEBHOOK off."
    )


def _is_public(host: str) -> bool:
    if ip := _ip_address(host):
        return ip.version == 4 and ip.is_global
    name, _, ending = host.rstrip(".").rpartition(".")
    return bool(name) and ending not in ("localhost", "local", "internal")


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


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
        if not config["NAME"]:
            raise ImproperlyConfigured("DATABASE_URL names no database: end it with /NAME.")
    config["OPTIONS"] = options | config.get("OPTIONS", {})
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _unwritable(home: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to {home} ({error.strerror}): set DRAGONBOWL_HOME to a folder of yours."
    )
