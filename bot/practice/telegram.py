"""Telegram in memory, as a test or the practice page drives it. Safe to call from any thread."""

import time
from collections.abc import Callable
from typing import TypeVar

from bot.practice.chats import Answer, Button, Call, Chat, Message, Tap, User
from bot.practice.events import Events
from bot.practice.inline_members import InlineMembers
from bot.practice.limits import Limits
from bot.practice.world import Ephemeral, Place

__all__ = [
    "Answer",
    "Button",
    "Call",
    "Chat",
    "Ephemeral",
    "Limits",
    "Message",
    "Tap",
    "Telegram",
    "User",
]

T = TypeVar("T")
# A predicate may also look at things that cannot wake it, such as a database.
RECHECK = 0.05


class Telegram(Events, InlineMembers):
    """Adds ways of looking to what `Members` can do and what `Events` can happen."""

    def messages(self, chat: Place, viewer: User | None = None) -> list[Message]:
        """What `viewer` sees, oldest first. With no viewer, what everyone in the chat sees."""
        with self.lock:
            messages = self.chat(chat).messages.values()
            return [message for message in messages if message.receiver in (None, viewer)]

    def bot_messages(self, chat: Place, viewer: User | None = None) -> list[Message]:
        sent = self.messages(chat, viewer)
        return [message for message in sent if message.sender is self.bot and not message.service]

    def current(self, message: Message) -> Message | None:
        """The message as it is now, or None if it is gone."""
        with self.lock:
            return self.chat(message.chat_id).messages.get(message.key)

    def calls(self, method: str = "", chat: Place | None = None) -> list[Call]:
        """The logged Bot API calls whose method begins with `method`, oldest first."""
        chat_id = chat if chat is None or isinstance(chat, int) else chat.id
        with self.lock:
            log = list(self.call_log)
        return [c for c in log if c.method.startswith(method) and chat_id in (None, c.chat_id)]

    def taps(self) -> list[Tap]:
        with self.lock:
            return list(self.tap_log)

    def wait_for(self, predicate: Callable[[], T | None], timeout: float = 20) -> T:
        """Return the predicate's first true value, or raise `TimeoutError`."""
        deadline = time.monotonic() + timeout
        while True:
            version = self.version
            # Outside the lock, so that a slow predicate does not hold up the bot.
            if found := predicate():
                return found
            left = deadline - time.monotonic()
            if left <= 0:
                raise TimeoutError(f"Still false after {timeout} s. {self._last_calls()}")
            with self.activity:
                if version == self.version:
                    self.activity.wait(min(left, RECHECK))

    def answer(self, tap: Tap, timeout: float = 20) -> Answer:
        """Wait for the bot to answer a tap."""
        return self.wait_for(lambda: tap.answer, timeout)

    def _last_calls(self) -> str:
        calls = [call for call in self.calls() if call.method != "getUpdates" or call.error][-8:]
        lines = [f"\n  {c.method} {c.status} {c.error or ''} {c.params!s:.300}" for c in calls]
        return f"{len(self.updates)} updates are unconfirmed. Last calls:{''.join(lines)}"
