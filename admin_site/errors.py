"""One line for each thing that can stop a start, saying what to do about it."""

import re

from django.conf import settings
from django.db.migrations.exceptions import MigrationSchemaMissing

CREATEDB = "createdb --owner USER --encoding UTF8 --template template0"


def set_up_error(error: Exception) -> str | None:
    """For an error that a step of the set-up cures. Any other may be a fault in the code."""
    name, cause = settings.DATABASES["default"]["NAME"], _cause(error)
    if re.search(r"no such (table|column)|^(relation|column) .* does not exist", cause):
        return (
            "The database is not set up, or not up to date: "
            "run `dragonbowl migrate` or `dragonbowl serve`."
        )
    if re.search(r'database ".*" does not exist', cause):
        return (
            f"PostgreSQL has no database {name}: correct DATABASE_URL, "
            f"or make it with `{CREATEDB} {name}`."
        )
    if "permission denied for" in cause:
        return (
            f"The user in DATABASE_URL lacks rights in the database {name} ({cause}): "
            f"name its owner, or make a new one with `{CREATEDB} NAME`."
        )
    if "invalid connection option" in cause:
        return f"DATABASE_URL has an {cause}: correct it."
    return None


def encoding_error(encoding: str) -> str:
    return (
        f"The database's encoding is {encoding}, which cannot hold every player's name: "
        f"make a new one with `{CREATEDB} NAME`."
    )


def _cause(error: Exception) -> str:
    # Django wraps the first refusal of a migration in words of its own.
    original = error.__context__ if isinstance(error, MigrationSchemaMissing) else error
    return str(original).partition("\n")[0].rpartition("failed: ")[2].strip()


def database_error(error: Exception) -> str:
    database, cause = settings.DATABASES["default"], _cause(error)
    if advice := set_up_error(error):
        return advice
    if "disk is full" in cause or "No space left" in cause:
        return f"The disk of the database {database['NAME']} is full: free some space."
    if "sqlite" in str(database["ENGINE"]):
        return f"Cannot use the database {database['NAME']} ({cause}): check DRAGONBOWL_HOME."
    return (
        f"Cannot use the database {database['NAME']} at {database['HOST'] or 'localhost'} "
        f"({cause}): start PostgreSQL, or correct DATABASE_URL."
    )


def broker_error() -> str:
    return "Cannot reach Redis: start it, or correct REDIS_URL."


def token_error() -> str:
    return "Telegram refused TELEGRAM_BOT_TOKEN: copy the token again from @BotFather (/token)."


def port_error(host: str, port: int, error: Exception, option: str) -> str:
    cause = getattr(error, "strerror", None) or error
    cause = str(cause).partition(" (")[0]
    return f"Cannot listen on {host}:{port} ({cause}): free it, or pick another with {option}."
