"""The Bot API calls that carry a parcel."""

from contextlib import suppress
from typing import Any

from telegram import Bot, InputMediaPhoto, LinkPreviewOptions, Message, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, TelegramError

from bot.delivery.parcel import Parcel, Receipt
from bot.posts import numbers_its_own

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
PHOTO_NAME = "picture.png"


class PostedInPublic(BadRequest):
    """The server did not know of ephemeral messages, and showed this one to everyone."""


async def carry(bot: Bot, parcel: Parcel) -> Receipt:
    if parcel.edits is None:
        return await _send(bot, parcel)
    if parcel.lane.receiver:
        await _edit_ephemeral(bot, parcel)
        return Receipt(parcel.edits)
    return Receipt(parcel.edits, _file_id(await _edit(bot, parcel)))


async def take_down(bot: Bot, parcel: Parcel, message_id: int) -> None:
    """If it cannot be deleted, its buttons are refused as old ones, so nothing is lost."""
    with suppress(TelegramError):
        if parcel.lane.receiver:
            await bot.do_api_request("deleteEphemeralMessage", _address(parcel, message_id))
        else:
            await bot.delete_message(parcel.lane.chat_id, message_id)


async def _send(bot: Bot, parcel: Parcel) -> Receipt:
    chat_id, receiver = parcel.lane
    common: dict[str, Any] = {
        "chat_id": chat_id,
        "message_thread_id": parcel.topic,
        "parse_mode": ParseMode.HTML,
        "api_kwargs": _markup(parcel),
        "disable_notification": parcel.silent or None,
    }
    if parcel.reply_to:
        common["reply_parameters"] = ReplyParameters(
            parcel.reply_to, allow_sending_without_reply=True
        )
    if receiver:
        only_for = {"receiver_user_id": receiver, "callback_query_id": parcel.tap_id}
        common["api_kwargs"]["ephemeral_message_parameters"] = only_for

    if parcel.document:
        name, content = parcel.document
        sent = await bot.send_document(
            document=content, filename=name, caption=parcel.text, **common
        )
    elif parcel.photo:
        sent = await bot.send_photo(
            photo=parcel.photo, filename=PHOTO_NAME, caption=parcel.text, **common
        )
    else:
        sent = await bot.send_message(text=parcel.text, link_preview_options=NO_PREVIEW, **common)

    if not receiver:
        return Receipt(sent.message_id, _file_id(sent), numbers_its_own(sent.chat))
    ephemeral_id = sent.api_kwargs.get("ephemeral_message_id")
    if sent.message_id or not isinstance(ephemeral_id, int):
        with suppress(TelegramError):
            await bot.delete_message(chat_id, sent.message_id)
        raise PostedInPublic("the ephemeral parameter was ignored")
    return Receipt(ephemeral_id, _file_id(sent))


async def _edit(bot: Bot, parcel: Parcel) -> Message | bool:
    common: dict[str, Any] = {
        "chat_id": parcel.lane.chat_id,
        "message_id": parcel.edits,
        "api_kwargs": _markup(parcel),
    }
    if parcel.photo:
        return await bot.edit_message_media(_media(parcel, parcel.photo), **common)
    common["parse_mode"] = ParseMode.HTML
    if parcel.keeps_photo:
        return await bot.edit_message_caption(caption=parcel.text, **common)
    return await bot.edit_message_text(parcel.text, link_preview_options=NO_PREVIEW, **common)


async def _edit_ephemeral(bot: Bot, parcel: Parcel) -> None:
    """These methods cannot post in public: a server either has them or refuses."""
    asked = _address(parcel, parcel.edits) | _markup(parcel)
    if parcel.photo:
        method, content = "Media", {"media": _media(parcel, parcel.photo)}
    else:
        method, field = ("Caption", "caption") if parcel.keeps_photo else ("Text", "text")
        content = {field: parcel.text, "parse_mode": ParseMode.HTML}
    await bot.do_api_request(f"editEphemeralMessage{method}", asked | content)


def _address(parcel: Parcel, ephemeral_id: int | None) -> dict[str, Any]:
    return {
        "chat_id": parcel.lane.chat_id,
        "receiver_user_id": parcel.lane.receiver,
        "ephemeral_message_id": ephemeral_id,
    }


def _media(parcel: Parcel, photo: bytes | str) -> Any:
    return InputMediaPhoto(photo, parcel.text, ParseMode.HTML, filename=PHOTO_NAME)


def _markup(parcel: Parcel) -> dict[str, Any]:
    """As the API's own JSON, since the library's objects are slow to make by the dozen."""
    if parcel.asks_reply and parcel.edits is None:
        return {"reply_markup": {"force_reply": True, "selective": True}}
    keyboard = [
        [
            {"text": label, **({"url": url} if url else {"callback_data": data})}
            for label, data, url in row
        ]
        for row in parcel.buttons
    ]
    return {"reply_markup": {"inline_keyboard": keyboard}} if keyboard else {}


def _file_id(sent: Message | bool) -> str:
    return sent.photo[-1].file_id if isinstance(sent, Message) and sent.photo else ""
