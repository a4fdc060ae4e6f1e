"""Settings that would start, and then quietly do something else than was meant."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from admin_site import environment

NAMES = (
    "ALLOWED_GROUPS",
    "DATABASE_URL",
    "DRAGONBOWL_HOME",
    "HSTS_PRELOAD",
    "HSTS_SUBDOMAINS",
    "PROXY_COUNT",
    "PUBLIC_URL",
    "REDIS_KEY_PREFIX",
    "REDIS_URL",
    "SECRET_KEY",
    "TELEGRAM_API_URL",
    "TELEGRAM_BOT_TOKEN",
    "TELEGRAM_PACING",
    "TELEGRAM_WEBHOOK",
    "TELEGRAM_WEBHOOK_SECRET",
    "TIME_ZONE",
)
# Any lower, and a Bot API server's own TELEGRAM_API_ID would count as a misspelling.
LIKENESS = 0.85


def found() -> Iterator[str]:
    written = environment.dotenv()
    for name in written:
        if written[name] and name not in NAMES:
            for meant in get_close_matches(name.upper(), NAMES, 1, LIKENESS):
                if not environment.setting(meant):
                    yield f"{name} in .env is no setting, and is ignored: write {meant}."
    if not written and Path(".env.txt").exists():
        yield ".env.txt is not read: rename it to .env."
    if environment.setting("SECRET_KEY").startswith(("$(", "`")):
        yield "SECRET_KEY is a command, which anyone can guess: run it, and set what it prints."
    address = urlsplit(settings.PUBLIC_URL)
    if address.path or address.query or address.fragment:
        yield "PUBLIC_URL has a path, but the site is served from the root: end it after the host."
