"""Handing Telegram what a player may send to any chat: inline results and prepared messages."""

import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from django.utils import translation
from telegram.constants import ChatAction
from telegram.error import BadRequest, TelegramError

from bot.client import Client
from bot.delivery.api_calls import NO_PREVIEW, PHOTO_NAME, keyboard_json
from bot.delivery.errors import ErrorKind, diagnose
from bot.features.sharing.cards import Card
from bot.ui.screen import Picture
from core.db.threads import Database

log = logging.getLogger(__name__)

FILE_IDS_KEPT = 1000

Json = dict[str, Any]


class InlineSender:
    """A result cannot upload. Its picture passes through the sender's private chat for an id."""

    def __init__(self, db: Database) -> None:
        self._db = db
        # Not stored, since a result's picture holds names.
        self._file_ids: OrderedDict[str, str] = OrderedDict()

    async def answer(
        self, bot: Client, query_id: str, cards: Sequence[Card], button: Json | None = None
    ) -> None:
        # Each holds a link in its asker's name, which no one else may be handed.
        asked = {
            "inline_query_id": query_id,
            "cache_time": 0,
            "is_personal": True,
            "button": button,
        }
        await self._hand_over(
            bot,
            cards,
            lambda results: bot.raw_call("answerInlineQuery", asked | {"results": results}),
        )

    async def prepare(self, bot: Client, card: Card) -> str:
        """Returns the id by which the Mini App has it sent."""
        chats = {f"allow_{kind}_chats": True for kind in ("user", "group", "channel")}
        asked = {"user_id": card.sender_id, **chats}
        prepared = await self._hand_over(
            bot,
            [card],
            lambda results: bot.raw_call(
                "savePreparedInlineMessage", asked | {"result": results[0]}
            ),
        )
        return str(prepared["id"])

    async def _hand_over(
        self, bot: Client, cards: Sequence[Card], call: Callable[[list[Json]], Awaitable[Any]]
    ) -> Any:
        file_ids = [await self._file_id(bot, card) for card in cards]
        try:
            return await call(_results(cards, file_ids))
        except BadRequest as error:
            if diagnose(error) is ErrorKind.TOO_LATE or not any(file_ids):
                raise
        # A file id can stop working.
        self._file_ids.clear()
        return await call(_results(cards, [await self._file_id(bot, card) for card in cards]))

    async def _file_id(self, bot: Client, card: Card) -> str:
        """Empty if the picture cannot be had just now."""
        picture = card.screen.picture
        if picture is None:
            return ""
        if picture.key not in self._file_ids:
            content = await self._db(_drawn, picture, card.language)
            try:
                sent = await bot.send_photo(
                    card.sender_id, content, filename=PHOTO_NAME, disable_notification=True
                )
            except TelegramError as error:
                log.info("A message is offered without its picture: %s", error)
                return ""
            with suppress(TelegramError):
                await bot.delete_message(card.sender_id, sent.message_id)
            self._file_ids[picture.key] = sent.photo[-1].file_id
            if len(self._file_ids) > FILE_IDS_KEPT:
                self._file_ids.popitem(last=False)
        self._file_ids.move_to_end(picture.key)
        return self._file_ids[picture.key]


async def can_write_to(bot: Client, user_id: int) -> bool:
    """Telegram tells whether they have started the bot only by refusing something."""
    try:
        await bot.send_chat_action(user_id, ChatAction.TYPING)
    except TelegramError as error:
        return diagnose(error) is not ErrorKind.SHUT_OUT
    return True


def _drawn(picture: Picture, language: str) -> bytes:
    with translation.override(language):
        return picture.draw()


def _results(cards: Sequence[Card], file_ids: Sequence[str]) -> list[Json]:
    return [
        {"id": str(place), "title": card.title, "description": card.description}
        | keyboard_json(card.screen.buttons)
        | _content(card.screen.text, file_id)
        for place, (card, file_id) in enumerate(zip(cards, file_ids, strict=True))
    ]


def _content(text: str, file_id: str) -> Json:
    if file_id:
        return {"type": "photo", "photo_file_id": file_id, "caption": text, "parse_mode": "HTML"}
    words = {
        "message_text": text,
        "parse_mode": "HTML",
        "link_preview_options": NO_PREVIEW.to_dict(),
    }
    return {"type": "article", "input_message_content": words}
