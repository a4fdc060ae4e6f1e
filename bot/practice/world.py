"""The stand-in's state, shared by the members' side and the bot's side under one lock."""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from bot.practice import api_json
from bot.practice.chats import Call, Chat, Json, Message, Tap, User
from bot.practice.faults import Faults
from bot.practice.files import MEGABYTE, Files
from bot.practice.inline import Inline
from bot.practice.limits import Limits, Throttle
from bot.practice.updates import Updates
from bot.practice.wakeup import Wakeup
from bot.practice.webhook import Webhook

TOKEN = "7000000001:practice"
BOT_USERNAME = "dragonbowl_bot"
ANSWER_WITHIN = 15

# A user stands for their private chat with the bot.
Place = Chat | User | int


@dataclass
class Ephemeral:
    """How the server treats ephemeral messages."""

    # "ignored" is an older server: it posts the message in public and lacks the other methods.
    support: Literal["honoured", "ignored", "refused"] = "honoured"
    counts_toward_limit: bool = False
    tap_message: Literal["whole", "inaccessible", "absent"] = "whole"
    edit_takes_upload: bool = True
    answered_tap_serves: bool = False


class World:
    def __init__(
        self,
        token: str = TOKEN,
        limits: Limits | None = None,
        *,
        ephemeral: Ephemeral | None = None,
        privacy_mode: bool = True,
        seed: int | None = None,
        log_size: int | None = 100_000,
        history: int = 1000,
        keep_photos: bool = True,
        spare_bytes: int = 64 * MEGABYTE,
    ) -> None:
        self.token = token
        self.limits = limits or Limits()
        self.ephemeral = ephemeral or Ephemeral()
        self.privacy_mode = privacy_mode
        # Whether the owner has set up the main Mini App in BotFather.
        self.main_app = False
        self.inline = Inline()
        self.history = history
        bot_id = token.partition(":")[0]
        self.bot = User(
            int(bot_id) if bot_id.isdigit() else 1, "Dragonbowl", username=BOT_USERNAME, is_bot=True
        )
        self.users = {self.bot.id: self.bot}
        self.chats: dict[int, Chat] = {}
        self.files = Files(token, keep_photos=keep_photos, spare_bytes=spare_bytes)
        self.throttle = Throttle()
        self.commands: dict[tuple[str, str], list[Json]] = {}  # by scope and language
        self.descriptions: dict[tuple[str, str], str] = {}  # by kind and language
        self.menu_buttons: dict[int, Json] = {}  # by user, and 0 for everyone else

        polls = Wakeup()
        self.faults = Faults(seed, polls)
        self.updates = Updates(polls, self.faults, self.now)
        self.webhook: Webhook | None = None
        self.recent_taps: OrderedDict[str, Tap] = OrderedDict()
        self.tap_log: deque[Tap] = deque(maxlen=log_size)
        self.call_log: deque[Call] = deque(maxlen=log_size)

        self.lock = threading.RLock()
        self.activity = threading.Condition(self.lock)
        self.changes = Wakeup()
        self.closing = Wakeup()
        self.version = 0
        self.closed = False
        self.watchers: list[Callable[[], None]] = []  # told of each change, and of closing
        self._skipped = 0.0
        self._shared_id = 0

    def now(self) -> float:
        return time.time() + self._skipped

    def skip(self, seconds: float) -> None:
        """Move the stand-in's clock on: taps grow old and rate limits recover."""
        self._skipped += seconds

    def open(self) -> None:
        with self.changing():
            self.closed = False
            if self.webhook:
                self.webhook.start()

    def close(self) -> None:
        """End long polls and webhook delivery. Call it before waiting for the server to stop."""
        with self.changing():
            self.closed = True
            if self.webhook:
                self.webhook.stop()
        self.updates.bell.ring()
        self.closing.ring()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock over a change, then wake whoever waits for one."""
        with self.lock:
            yield
            self.version += 1
            self.activity.notify_all()
            self.changes.ring()
            for watcher in self.watchers:
                watcher()

    def record(self, call: Call) -> None:
        with self.lock:
            self.call_log.append(call)
            self.activity.notify_all()

    def chat(self, place: Place) -> Chat:
        return self.chats[place if isinstance(place, int) else place.id]

    def menu(self, chat: Chat, user: User) -> list[Json]:
        """What a member is offered: the narrowest scope, in their language if it has it."""
        if chat.type == "private":
            scopes = [f"chat {chat.id}", "all_private_chats"]
        else:
            scopes = [
                f"chat_member {chat.id} {user.id}",
                f"chat_administrators {chat.id}",
                f"chat {chat.id}",
                "all_chat_administrators",
                "all_group_chats",
            ]
        scopes = [scope for scope in scopes if "administrators" not in scope or chat.is_admin(user)]
        for scope in [*scopes, "default"]:
            for language in (user.language_code or "", ""):
                if commands := self.commands.get((scope, language)):
                    return commands
        return []

    def post(self, chat: Chat, draft: Message) -> Message:
        """Give a message its id and date, and put it at the bottom of the chat."""
        if draft.receiver:
            chat.last_ephemeral_id += 1
            draft = replace(draft, ephemeral_id=chat.last_ephemeral_id, date=self.now())
        else:
            chat.last_id += 1
            if chat.type != "supergroup":
                # Private chats and basic groups share one counter.
                chat.last_id = self._shared_id = max(chat.last_id, self._shared_id + 1)
            draft = replace(draft, id=chat.last_id, date=self.now())
        replied = chat.messages.get(draft.reply_to or 0)
        if replied and chat.type == "supergroup" and not chat.is_forum:
            draft = replace(draft, reply_thread=replied.reply_thread or replied.id)
        if len(chat.messages) >= self.history:
            del chat.messages[next(iter(chat.messages))]
        return self.store(chat, draft)

    def store(self, chat: Chat, message: Message) -> Message:
        chat.messages[message.key] = message
        if message.file:
            self.files.keep(message.file)
        return message

    def json(self, message: Message) -> Json:
        return api_json.message_json(message, self.chats[message.chat_id], self.users)

    def fresh_tap(self, tap_id: str) -> Tap | None:
        """The tap with this id, if it is young enough to be answered."""
        oldest = self.now() - ANSWER_WITHIN
        while self.recent_taps and next(iter(self.recent_taps.values())).tapped_at < oldest:
            self.recent_taps.popitem(last=False)
        return self.recent_taps.get(tap_id)
