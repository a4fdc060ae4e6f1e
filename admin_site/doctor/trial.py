"""Trying, in a real chat, what Telegram's documents leave open about ephemeral messages.

It sends fixed words and plain colours, so nothing can leak whatever the server does.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import timezone
from PIL import Image
from telegram.error import RetryAfter, TelegramError

from bot.client import Client
from bot.delivery.api_calls import deliver, take_down
from bot.delivery.errors import PostedInPublic, seconds_to_wait
from bot.delivery.message import Lane, OutgoingMessage
from bot.delivery.pacing import GROUP_PER_MINUTE
from bot.intake import store
from bot.ui.screen import Button
from core.db.threads import Database

# Slower than the limit for a second, so that only the limit for a minute can strike.
PAUSE_SECONDS = 1.2


class Trial:
    def __init__(
        self, bot: Client, db: Database, chat_id: int, patience: float, say: Callable[[str], None]
    ) -> None:
        self._bot, self._db, self._chat_id = bot, db, chat_id
        self._patience, self._say = patience, say
        self._began = timezone.now()
        self._sent: list[OutgoingMessage] = []

    async def run(self) -> None:
        try:
            await self._try_all()
        finally:
            for parcel in self._sent:
                await take_down(self._bot, parcel, parcel.edits or 0)

    async def _try_all(self) -> None:
        words = "Dragonbowl is testing this chat. Please tap the button."
        invitation = await self._send(
            OutgoingMessage(Lane(self._chat_id), words, _button("Start the test"))
        )
        self._say("Tap the button that has appeared in the chat.")
        tap = await self._tap_on(invitation)
        if tap is None:
            raise CommandError("No tap came. Run it again, with a longer --wait.")

        lane, words = Lane(self._chat_id, tap["user"]), "A test. Please tap once more."
        panel = OutgoingMessage(
            lane, words, _button("Tap again"), photo=_plain("teal"), tap_id=tap["id"]
        )
        try:
            panel = await self._send(panel)
        except PostedInPublic:
            self._say("Ephemeral messages: ignored, and shown to all. Hands go to private chat.")
            return
        except TelegramError as error:
            self._say(f"Ephemeral messages: refused ({error}). Hands go to private chat.")
            return
        finally:
            # Only now, since a tap that has been answered may no longer allow a panel.
            await self._answer(tap)
        self._say("Ephemeral messages: supported. Tap the button that only you can see.")
        if tap := await self._tap_on(panel):
            await self._answer(tap)
        self._say(f"A tap on one carries: {_carried(tap)}.")
        self._say(f"An edit takes a fresh upload: {await self._takes_upload(panel)}.")
        self._say(f"They count toward the group's limit: {await self._counts(panel)}.")

    async def _send(self, parcel: OutgoingMessage) -> OutgoingMessage:
        """Returns the parcel as an edit of what was sent."""
        receipt = await deliver(self._bot, parcel)
        self._sent.append(replace(parcel, edits=receipt.message_id, photo=None))
        return self._sent[-1]

    async def _tap_on(self, parcel: OutgoingMessage) -> dict[str, Any] | None:
        """The running bot hears it, and leaves it in the database."""
        data, give_up_at = parcel.buttons[0][0].data, time.monotonic() + self._patience
        while time.monotonic() < give_up_at:
            if tap := await self._db(store.take_trial_tap, data, self._began):
                return tap
            await asyncio.sleep(0.2)
        return None

    async def _answer(self, tap: dict[str, Any]) -> None:
        with suppress(TelegramError):
            await self._bot.answer_callback_query(tap["id"])

    async def _takes_upload(self, panel: OutgoingMessage) -> str:
        try:
            await deliver(self._bot, replace(panel, photo=_plain("gold")))
        except RetryAfter:
            return "unknown, since the chat is at its limit"
        except TelegramError as error:
            return f"no ({error})"
        return "yes"

    async def _counts(self, panel: OutgoingMessage) -> str:
        edits = GROUP_PER_MINUTE + 5
        for number in range(1, edits + 1):
            await asyncio.sleep(PAUSE_SECONDS if settings.TELEGRAM_PACING else 0)
            words = f"Testing the limits: {number} of {edits}."
            try:
                await deliver(self._bot, replace(panel, text=words, buttons=(), keeps_photo=True))
            except RetryAfter as error:
                # Or the messages could not be taken down.
                await asyncio.sleep(seconds_to_wait(error))
                return f"yes (edit {number} was held back)"
            except TelegramError as error:
                return f"unknown ({error})"
        return f"no ({edits} edits in a minute went through)"


def _button(label: str) -> list[list[Button]]:
    return [[Button(label, f"{store.TRIAL}{secrets.token_hex(8)}")]]


def _plain(colour: str) -> bytes:
    Image.new("RGB", (480, 160), colour).save(picture := BytesIO(), "PNG")
    return picture.getvalue()


def _carried(tap: dict[str, Any] | None) -> str:
    if tap is None:
        return "unknown, since no tap came"
    if tap["message_date"] is None:
        return "no message"
    return "the whole message" if tap["message_date"] else "an inaccessible message"
