"""A command or a tap, and the ways of responding to it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.translation import gettext
from telegram import Chat, Message, User

from bot.messages import prompts, queue
from bot.ui.refusals import UserError
from bot.ui.screen import Holds, Screen
from bot.ui.text import ANSWER_LIMIT, cut, escaped, language_of, tidy
from core.matches.permissions import Asker
from core.models import Group, Match, Player
from core.people import groups, players
from core.refusals import Refused, Why

# Telegram sends anonymous admins' and channels' messages under these shared accounts.
SHARED_ACCOUNTS = frozenset({1087968824, 136817688, 777000})


class Answer(NamedTuple):
    text: str = ""
    alert: bool = False
    url: str = ""


@dataclass
class Interaction:
    user: User
    bot_name: str
    # The command's name, or the first word of the button's data.
    verb: str
    # A command's arguments, normalised and in lower case; or the rest of the button's data.
    words: list[str]
    # A command's arguments, or a reply's text, as typed.
    text: str = ""
    # Telegram may leave these out of a tap.
    chat: Chat | None = None
    topic: int | None = None
    # The command, or the message that carries the button.
    message_id: int = 0
    # In place of `message_id`, if only this member sees that message.
    ephemeral_id: int = 0
    replied: Message | None = None
    tap_id: str = ""
    anonymous: bool = False
    # Found out beforehand if the route needs it, and None if Telegram would not say.
    admin: bool | None = None

    answer: Answer = field(default_factory=Answer)
    # Works out an alert in its place, after the handler and with no database.
    slow_answer: Callable[[], str] | None = None
    chats_written: set[int] = field(default_factory=set)
    # Its replies are of no interest to the rest of a group.
    personal: bool = False
    # Something waits to be sent to this member alone, which Telegram allows only for a moment.
    wrote_ephemeral: bool = False
    # Matches whose messages should be looked at now, not at the next scan.
    matches_touched: set[int] = field(default_factory=set)
    # The match as a move has left it.
    moved: Match | None = None
    # The match that a refusal would be about.
    about: int | None = None
    # A member who floods the group still moves, but gets no more replies.
    muted: bool = False
    # Whether they are still in the group; found out like `admin`.
    member: bool | None = None
    # The first message of the thread that this is in, such as a channel's post above comments.
    thread: int | None = None
    # A panel is to be sent on the strength of this tap.
    opens_panel: bool = False
    # Those whom a command mentions without a username, and the words that stand for each.
    mentions: dict[User, str] = field(default_factory=dict)
    # Whether a link can open the app, which takes a step in BotFather.
    main_app: bool = False

    @property
    def chat_id(self) -> int:
        if self.chat is None:
            raise Refused(Why.OLD_BUTTON)
        return self.chat.id

    @property
    def private(self) -> bool:
        return self.chat_id > 0

    @property
    def taps_a_choice(self) -> bool:
        """Not so the menu's button for a command, which names no match or player."""
        return bool(self.tap_id and self.words)

    @property
    def language(self) -> str:
        return language_of(self.user.language_code)

    @property
    def luck(self) -> str:
        """From the id that Telegram gave this tap or message, so the host cannot choose it."""
        return luck_of(self.tap_id) or str(self.message_id)

    @cached_property
    def player(self) -> Player:
        if self.anonymous or not is_person(self.user):
            raise Refused(Why.ANONYMOUS)
        return meet(self.user)

    @cached_property
    def group(self) -> Group:
        title = tidy((self.chat and self.chat.title) or "")[:255]
        return groups.meet_group(self.chat_id, title, self.private, self.language)

    @property
    def asker(self) -> Asker:
        return Asker(None if self.anonymous else self.user.id, self.private or self.admin)

    def is_group_admin(self) -> bool:
        if self.asker.admin is None:
            raise Refused(Why.RANK_UNKNOWN)
        return self.asker.admin

    def follow_upgrade(self) -> None:
        """What was sent to a group that has since become a supergroup is handled there."""
        if self.chat and self.chat.type == Chat.GROUP:
            now = groups.at(self.chat.id).values_list("chat_id", flat=True).first()
            if now and now != self.chat.id:
                self.chat = Chat(now, Chat.SUPERGROUP, self.chat.title)
                # The old chat's messages can be neither quoted nor edited.
                self.message_id = self.ephemeral_id = 0

    def need_group(self) -> None:
        if self.private:
            raise UserError(gettext("That one is for groups. Send it in yours."))

    def number(self, place: int) -> int:
        """A number in the button's data, which may be stale or forged."""
        word = self.word(place)
        if not (word.isascii() and word.isdigit() and len(word) < 18):
            raise Refused(Why.OLD_BUTTON)
        return int(word)

    def word(self, place: int) -> str:
        return self.words[place] if place < len(self.words) else ""

    def touch(self, match_id: int) -> int:
        self.about = match_id
        self.matches_touched.add(match_id)
        return match_id

    def chat_language(self) -> AbstractContextManager[None]:
        """Taps are handled in the member's own language; word messages for the chat in this."""
        return translation.override(self.language if self.private else self.group.language)

    def tell(self, text: str, alert: bool = False) -> None:
        """Plain text: a tap's answer, or a personal reply to a command."""
        if self.tap_id:
            self.answer = Answer(cut(text, ANSWER_LIMIT), alert)
        else:
            self.reply_personally(Screen(escaped(text)))

    def reply(self, screen: Screen) -> None:
        """A new message in the chat."""
        if self.personal:
            self.reply_personally(screen)
        else:
            self._write(screen, reply_to=self._quoted)

    def reply_personally(self, screen: Screen) -> None:
        """In a group, for this member alone. Where that cannot be, it is cleared away later."""
        if self.private:
            self._write(screen)
        else:
            passing = replace(screen, holds=screen.holds or Holds(at_most=prompts.CLEARED_AFTER))
            self._write(passing, reply_to=self._quoted, **self._alone)

    def show(self, screen: Screen) -> None:
        """In place of the message whose button was tapped; after a command, as a reply."""
        if self.tap_id and self.ephemeral_id:
            self._write(screen, edits=self.ephemeral_id, **self._alone)
        elif not (self.tap_id and self.message_id):
            self.reply(screen)
        elif self.private or not self.personal:
            prompts.keep(self.chat_id, self.message_id)
            self._write(screen, edits=self.message_id)
        elif prompts.renew(self.chat_id, self.message_id):
            self._write(screen, edits=self.message_id)
        else:
            # That message is the whole group's, and stays as it is.
            self.reply(screen)

    @property
    def _quoted(self) -> int | None:
        return None if self.tap_id or self.private else self.message_id or None

    @property
    def _alone(self) -> dict[str, Any]:
        """The address of an ephemeral message, with the tap or command that allows it."""
        if self.anonymous or not is_person(self.user):
            return {}
        command_id = None if self.tap_id else self.ephemeral_id or None
        return {"receiver": self.user.id, "tap_id": self.tap_id, "command_id": command_id}

    def _write(self, screen: Screen, **address: Any) -> None:
        if not self.muted:
            queue.write(self.chat_id, screen, topic=self.topic, thread=self.thread, **address)
            self.chats_written.add(self.chat_id)
            self.wrote_ephemeral |= "receiver" in address


def luck_of(query_id: str) -> str:
    """Without the upper 32 bits, which are the user's id. Empty if the id is no number."""
    return str(int(query_id) % 2**32) if query_id.removeprefix("-").isdecimal() else ""


def is_person(user: User | None) -> bool:
    return user is not None and not user.is_bot and user.id not in SHARED_ACCOUNTS


def meet(user: User) -> Player:
    language = language_of(user.language_code)
    return players.meet_player(user.id, name_of_user(user), language, user.username or "")


def name_of_user(user: User) -> str:
    return tidy(user.full_name)[:160] or "?"
