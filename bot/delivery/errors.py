"""What each of Telegram's errors means for a message."""

from datetime import timedelta
from enum import Enum, auto

from telegram.error import (
    BadRequest,
    ChatMigrated,
    EndPointNotFound,
    Forbidden,
    RetryAfter,
    TelegramError,
)


class PostedInPublic(BadRequest):
    """The server did not know of ephemeral messages, and showed this one to everyone."""


class ErrorKind(Enum):
    # The message already shows this, which is success.
    UNCHANGED = auto()
    MESSAGE_GONE = auto()
    FLOOD = auto()
    UPGRADED = auto()
    NO_PHOTOS = auto()
    NO_PINS = auto()
    FILE_GONE = auto()
    TOPIC_GONE = auto()
    # The tap that was to allow an ephemeral message has grown old.
    TOO_LATE = auto()
    # Kicked, blocked, muted or in a closed topic: it may pass, but not by trying again at once.
    SHUT_OUT = auto()
    # The server showed an ephemeral message to everyone.
    NO_EPHEMERALS = auto()
    # Any other refusal. It may be about this message alone, and it may pass.
    REJECTED = auto()
    # The network, a server error or a revoked token. A send may have got through.
    AWAY = auto()


# The library changes the case of descriptions, and drops their prefix.
_BAD_REQUESTS = (
    ("message is not modified", ErrorKind.UNCHANGED),
    ("message to edit not found", ErrorKind.MESSAGE_GONE),
    ("message can't be edited", ErrorKind.MESSAGE_GONE),
    ("message_id_invalid", ErrorKind.MESSAGE_GONE),
    ("in the message to edit", ErrorKind.MESSAGE_GONE),
    ("message to delete not found", ErrorKind.MESSAGE_GONE),
    ("pin not found", ErrorKind.MESSAGE_GONE),
    ("rights to manage pinned messages", ErrorKind.NO_PINS),
    ("rights to send photos", ErrorKind.NO_PHOTOS),
    ("chat_send_photos_forbidden", ErrorKind.NO_PHOTOS),
    ("chat_send_media_forbidden", ErrorKind.NO_PHOTOS),
    ("file identifier", ErrorKind.FILE_GONE),
    ("message thread not found", ErrorKind.TOPIC_GONE),
    ("topic_deleted", ErrorKind.TOPIC_GONE),
    ("query is too old", ErrorKind.TOO_LATE),
    ("topic_closed", ErrorKind.SHUT_OUT),
    ("chat not found", ErrorKind.SHUT_OUT),
    ("rights to send", ErrorKind.SHUT_OUT),
    ("have no write access", ErrorKind.SHUT_OUT),
    ("chat_write_forbidden", ErrorKind.SHUT_OUT),
    ("chat_restricted", ErrorKind.SHUT_OUT),
)


def diagnose(error: TelegramError) -> ErrorKind:
    match error:
        case RetryAfter():
            return ErrorKind.FLOOD
        case ChatMigrated():
            return ErrorKind.UPGRADED
        case Forbidden():
            return ErrorKind.SHUT_OUT
        case PostedInPublic():
            return ErrorKind.NO_EPHEMERALS
        case BadRequest():
            said = error.message.lower()
            return next((kind for sign, kind in _BAD_REQUESTS if sign in said), ErrorKind.REJECTED)
        case EndPointNotFound():
            return ErrorKind.REJECTED
    return ErrorKind.AWAY


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
