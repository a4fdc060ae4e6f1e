"""Storing updates before Telegram is told that they have arrived."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from telegram.constants import MessageAttachmentType

from core.db import prepared
from core.db.notifications import notify
from core.models import StoredUpdate

# Where PostgreSQL tells the bot of updates that another process has stored.
CHANNEL = "dragonbowl_arrivals"
# Buttons whose data begins so are `dragonbowl doctor`'s, and their taps are kept for it.
TRIAL = "doctor:"
KINDS = ("callback_query", "message", "inline_query", "my_chat_member")
SERVICE_NEWS = (
    "migrate_to_chat_id",
    "migrate_from_chat_id",
    "left_chat_member",
    "new_chat_members",
    "forum_topic_closed",
    "forum_topic_reopened",
)
# What is kept of talk that is not meant for the bot: only that there was a message.
ENVELOPE = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")
TAPPED = (*ENVELOPE, "ephemeral_message_id")


def stored_updates_of(bot_id: int, updates: Iterable[Any]) -> list[StoredUpdate]:
    """In order of sending. Nothing here trusts the shape of an update."""
    numbered = {
        number: update for update in updates if (number := _number(update, "update_id")) is not None
    }
    return [_stored_update(bot_id, number, numbered[number]) for number in sorted(numbered)]


def store(stored_updates: list[StoredUpdate]) -> None:
    """An update that comes twice is stored once."""
    prepared.insert(stored_updates, ignore_conflicts=True)


def store_for_the_bot(stored_updates: list[StoredUpdate]) -> None:
    store(stored_updates)
    notify(CHANNEL)


def any_waiting() -> bool:
    return StoredUpdate.objects.filter(handled=False).exists()


@prepared.prepared
def waiting() -> QuerySet[StoredUpdate]:
    return StoredUpdate.objects.filter(handled=False).order_by("pk")[:1000]


def claim(stored: StoredUpdate) -> bool:
    """True once for each update. Call it in the transaction that handles the update."""
    unhandled = {"key": stored.key, "handled": False}
    emptied = {"payload": "", "chat_id": None, "sender_id": None}
    return bool(prepared.update(StoredUpdate, unhandled, handled=True, **emptied))


def take_trial_tap(data: str, since: datetime) -> dict[str, Any] | None:
    kept = StoredUpdate.objects.filter(received_at__gte=since, handled=True, payload__contains=data)
    if stored := kept.order_by("pk").first():
        kept.update(payload="")
        return dict(json.loads(stored.payload))
    return None


def next_offset(updates: Iterable[Any]) -> int | None:
    numbers = [n for update in updates if (n := _number(update, "update_id")) is not None]
    return max(numbers) + 1 if numbers else None


def _stored_update(bot_id: int, number: int, update: dict[str, Any]) -> StoredUpdate:
    kind = next((k for k in KINDS if k in update), "")
    content = update.get(kind)
    key = f"{bot_id}:{number}"
    if isinstance(content, dict) and str(content.get("data")).startswith(TRIAL):
        return StoredUpdate(key=key, payload=json.dumps(_trial_tap(content)), handled=True)
    if kind == "message" and isinstance(content, dict):
        content = _without_talk(content, bot_id)
    elif isinstance(content, dict) and isinstance(tapped := content.get("message"), dict):
        # Its caption and buttons are our own, slow to parse, and may show a hand.
        content = content | {"message": _only(tapped, TAPPED)}
    return StoredUpdate(
        key=key,
        payload=json.dumps({"update_id": number, kind: content} if kind else {"update_id": number}),
        chat_id=_number(content, "chat", "id") or _number(content, "message", "chat", "id"),
        sender_id=_number(content, "from", "id"),
    )


def _trial_tap(tap: dict[str, Any]) -> dict[str, Any]:
    return {
        "id": tap.get("id"),
        "data": tap["data"],
        "user": _number(tap, "from", "id"),
        "message_date": _number(tap, "message", "date"),
    }


def _without_talk(message: dict[str, Any], bot_id: int) -> dict[str, Any]:
    if isinstance(pinned := message.get("pinned_message"), dict):
        return _only(message, ENVELOPE) | {"pinned_message": _only(pinned, ENVELOPE)}
    if _number(message, "via_bot", "id") == bot_id:
        return _only(message, ENVELOPE)
    replied = message.get("reply_to_message")
    # A service message comes in a member's name too, but asks for no answer.
    said = any(kind in message for kind in ("text", *MessageAttachmentType))
    to_bot = said and _number(replied, "from", "id") == bot_id
    command = str(message.get("text", "")).lstrip()[:1] in ("/", "／")
    if not (command or to_bot or any(news in message for news in SERVICE_NEWS)):
        private = (_number(message, "chat", "id") or 0) > 0
        return _only(message, (*ENVELOPE, "from") if private and said else ENVELOPE)
    if isinstance(replied, dict) and not to_bot:
        author = ("from", "sender_chat", "forum_topic_created")
        return message | {"reply_to_message": _only(replied, ENVELOPE + author)}
    return message


def _only(message: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: message[key] for key in keys if key in message}


def _number(value: Any, *path: str) -> int | None:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if type(value) is int and abs(value) < 2**63 else None
