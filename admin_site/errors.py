"""One line for each thing that can stop a start, saying what to do about it."""

from django.conf import settings


def database_error(error: Exception) -> str:
    database = settings.DATABASES["default"]
    cause = str(error).partition("\n")[0].rpartition("failed: ")[2].strip()
    if "no such table" in cause:
        return "The database is not set up yet: run `dragonbowl migrate` or `dragonbowl serve`."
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
