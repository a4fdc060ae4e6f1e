"""The Bot API calls that deliver a message."""

from contextlib import suppress
from typing import Any

from telegram import Bot, LinkPreviewOptions, Message, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import TelegramError

from bot.client import Client
from bot.delivery.errors import ErrorKind, PostedInPublic, diagnose
from bot.delivery.message import OutgoingMessage, Receipt
from bot.messages.tracking import numbers_its_own
from bot.ui.screen import WEB_APP, Button, Keyboard

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
PHOTO_NAME = "picture.png"


async def deliver(bot: Client, outgoing: OutgoingMessage) -> Receipt:
    if outgoing.edits is None:
        return await _send(bot, outgoing)
    if outgoing.pin is not None:
        await _pin(bot, outgoing.lane.chat_id, outgoing.edits, outgoing.pin)
        return Receipt(outgoing.edits)
    return Receipt(outgoing.edits, await _edit(bot, outgoing))


async def take_down(bot: Bot, outgoing: OutgoingMessage, message_id: int) -> ErrorKind | None:
    """Says why not, if it stays. Its buttons are then refused as old ones, so nothing is lost."""
    try:
        if outgoing.lane.receiver:
            await bot.do_api_request("deleteEphemeralMessage", _address(outgoing, message_id))
        else:
            await bot.delete_message(outgoing.lane.chat_id, message_id)
    except TelegramError as error:
        return diagnose(error)
    return None


async def remove_buttons(bot: Bot, chat_id: int, message_id: int) -> None:
    with suppress(TelegramError):
        await bot.edit_message_reply_markup(chat_id, message_id)


async def _send(bot: Bot, outgoing: OutgoingMessage) -> Receipt:
    chat_id, receiver = outgoing.lane
    common: dict[str, Any] = {
        "chat_id": chat_id,
        "message_thread_id": outgoing.topic,
        "parse_mode": ParseMode.HTML,
        "api_kwargs": _markup(outgoing),
        "disable_notification": outgoing.silent or None,
    }
    if outgoing.reply_to:
        common["reply_parameters"] = ReplyParameters(
            outgoing.reply_to, allow_sending_without_reply=True
        )
    if receiver:
        common["api_kwargs"] |= _only_for(outgoing)

    if outgoing.document:
        name, content = outgoing.document
        sent = await bot.send_document(
            document=content, filename=name, caption=outgoing.text, **common
        )
    elif outgoing.photo:
        sent = await bot.send_photo(
            photo=outgoing.photo, filename=PHOTO_NAME, **_caption(outgoing), **common
        )
    else:
        sent = await bot.send_message(text=outgoing.text, link_preview_options=NO_PREVIEW, **common)

    if not receiver:
        return Receipt(sent.message_id, _file_id(sent), numbers_its_own(sent.chat))
    ephemeral_id = sent.api_kwargs.get("ephemeral_message_id")
    if sent.message_id or not isinstance(ephemeral_id, int):
        with suppress(TelegramError):
            await bot.delete_message(chat_id, sent.message_id)
        raise PostedInPublic("the ephemeral parameter was ignored")
    return Receipt(ephemeral_id, _file_id(sent))


async def _pin(bot: Bot, chat_id: int, message_id: int, pinned: bool) -> None:
    if pinned:
        await bot.pin_chat_message(chat_id, message_id, disable_notification=True)
    else:
        await bot.unpin_chat_message(chat_id, message_id)


async def _edit(bot: Client, outgoing: OutgoingMessage) -> str:
    """Returns the id of the message's photo, if it has one.

    The methods for ephemeral messages cannot post in public: a server either has them or refuses.
    """
    asked: dict[str, Any] = _markup(outgoing)
    if ephemeral := bool(outgoing.lane.receiver):
        asked |= _address(outgoing, outgoing.edits)
    else:
        asked |= {"chat_id": outgoing.lane.chat_id, "message_id": outgoing.edits}
    caption = {"caption": outgoing.text, "parse_mode": "HTML"}
    files: dict[str, tuple[str, bytes, str]] = {}
    above = {"show_caption_above_media": True} if outgoing.caption_above else {}
    if photo := outgoing.photo:
        if isinstance(photo, bytes):
            files["picture"] = PHOTO_NAME, photo, "image/png"
            photo = "attach://picture"
        part, asked["media"] = "Media", {"type": "photo", "media": photo, **caption, **above}
    elif outgoing.keeps_photo:
        part, asked = "Caption", asked | caption | above
    else:
        part, asked = "Text", asked | {"text": outgoing.text, "parse_mode": "HTML"}
        asked["link_preview_options"] = None if ephemeral else NO_PREVIEW.to_dict()
    edited = await bot.raw_call(f"edit{'Ephemeral' * ephemeral}Message{part}", asked, **files)
    sizes = edited.get("photo") if isinstance(edited, dict) else None
    return str(sizes[-1]["file_id"]) if sizes else ""


def _only_for(outgoing: OutgoingMessage) -> dict[str, Any]:
    tap = {"callback_query_id": outgoing.tap_id} if outgoing.tap_id else {}
    asked = {"ephemeral_message_parameters": {"receiver_user_id": outgoing.lane.receiver, **tap}}
    command = {"reply_parameters": {"ephemeral_message_id": outgoing.command_id}}
    return {**asked, **command} if outgoing.command_id else asked


def _address(outgoing: OutgoingMessage, ephemeral_id: int | None) -> dict[str, Any]:
    return {
        "chat_id": outgoing.lane.chat_id,
        "receiver_user_id": outgoing.lane.receiver,
        "ephemeral_message_id": ephemeral_id,
    }


def _caption(outgoing: OutgoingMessage) -> dict[str, Any]:
    return {"caption": outgoing.text, "show_caption_above_media": outgoing.caption_above or None}


def _markup(outgoing: OutgoingMessage) -> dict[str, Any]:
    """As the API's own JSON, since the library's objects are slow to make by the dozen."""
    if outgoing.asks_reply and outgoing.edits is None:
        return {"reply_markup": {"force_reply": True, "selective": True}}
    return keyboard_json(outgoing.buttons)


def keyboard_json(buttons: Keyboard) -> dict[str, Any]:
    keyboard = [list(map(_button, row)) for row in buttons]
    return {"reply_markup": {"inline_keyboard": keyboard}} if keyboard else {}


def _button(button: Button) -> dict[str, Any]:
    label, data, url, query = button
    if query is not None:
        return {"text": label, "switch_inline_query": query}
    if data == WEB_APP:
        return {"text": label, "web_app": {"url": url}}
    return {"text": label, **({"url": url} if url else {"callback_data": data})}


def _file_id(sent: Message) -> str:
    return sent.photo[-1].file_id if sent.photo else ""
