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

from bot.delivery.courier import PostedInPublic


class Trouble(Enum):
    # The message already shows this, which is success.
    UNCHANGED = auto()
    MESSAGE_GONE = auto()
    FLOOD = auto()
    UPGRADED = auto()
    NO_PHOTOS = auto()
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
    ("message is not modified", Trouble.UNCHANGED),
    ("message to edit not found", Trouble.MESSAGE_GONE),
    ("message can't be edited", Trouble.MESSAGE_GONE),
    ("message_id_invalid", Trouble.MESSAGE_GONE),
    ("in the message to edit", Trouble.MESSAGE_GONE),
    ("message to delete not found", Trouble.MESSAGE_GONE),
    ("rights to send photos", Trouble.NO_PHOTOS),
    ("chat_send_photos_forbidden", Trouble.NO_PHOTOS),
    ("chat_send_media_forbidden", Trouble.NO_PHOTOS),
    ("file identifier", Trouble.FILE_GONE),
    ("message thread not found", Trouble.TOPIC_GONE),
    ("topic_deleted", Trouble.TOPIC_GONE),
    ("query is too old", Trouble.TOO_LATE),
    ("topic_closed", Trouble.SHUT_OUT),
    ("chat not found", Trouble.SHUT_OUT),
    ("rights to send", Trouble.SHUT_OUT),
    ("have no write access", Trouble.SHUT_OUT),
    ("chat_write_forbidden", Trouble.SHUT_OUT),
    ("chat_restricted", Trouble.SHUT_OUT),
)


def diagnose(error: TelegramError) -> Trouble:
    match error:
        case RetryAfter():
            return Trouble.FLOOD
        case ChatMigrated():
            return Trouble.UPGRADED
        case Forbidden():
            return Trouble.SHUT_OUT
        case PostedInPublic():
            return Trouble.NO_EPHEMERALS
        case BadRequest():
            said = error.message.lower()
            return next((kind for sign, kind in _BAD_REQUESTS if sign in said), Trouble.REJECTED)
        case EndPointNotFound():
            return Trouble.REJECTED
    return Trouble.AWAY


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
