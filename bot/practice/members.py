"""What a member does in a chat: write, edit, tap and follow links."""

import re
import secrets
from dataclasses import replace

from bot.practice import api_json
from bot.practice.chats import Button, Chat, Json, Message, Tap, User
from bot.practice.entities import Entity, finish, units
from bot.practice.world import BOT_USERNAME, Place, World

ANONYMOUS_ADMIN = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
DEEP_LINK = re.compile(rf"(?:https?://)?t\.me/{BOT_USERNAME}(?:\?start=([\w-]{{1,64}}))?", re.ASCII)


class Members(World):
    """Each method raises `ValueError` for what Telegram's own apps would not let a member do."""

    def say(
        self,
        user: User,
        chat: Place,
        text: str,
        *,
        reply_to: Message | None = None,
        thread: int | None = None,
        anonymous: bool = False,
        mentions: User | None = None,
    ) -> Message:
        """With `mentions`, that user's name in the text was picked from the list of members."""
        picked = []
        if mentions:
            start = units(text[: text.index(mentions.name)])
            picked = [Entity("text_mention", start, units(mentions.name), user_id=mentions.id)]
        text, entities = finish(text, picked)
        if not 0 < units(text) <= 4096:
            raise ValueError("A message holds 1 to 4096 characters.")
        with self.changing():
            chat = self._entered(user, chat)
            thread = thread or (reply_to.thread if reply_to else None)
            if thread is not None and thread not in chat.topics:
                raise ValueError(f"There is no topic {thread}.")
            if anonymous and not chat.is_admin(user):
                raise ValueError("Only an admin can write anonymously.")
            if chat.type == "private":
                if chat.members.get(self.bot.id) == "kicked":
                    raise ValueError(f"{user.name} has blocked the bot.")
                chat.members[self.bot.id] = "member"
            draft = Message(
                chat.id,
                ANONYMOUS_ADMIN if anonymous else user,
                text,
                entities=entities,
                reply_to=(reply_to.id or None) if reply_to else None,
                thread=thread,
                anonymous=anonymous,
                receiver=user if not anonymous and self._is_ephemeral(user, chat, text) else None,
            )
            message = self.post(chat, draft)
            self._tell_bot("message", message)
        return message

    def edit(self, message: Message, text: str) -> Message:
        """A member changes their own message."""
        text, entities = finish(text)
        with self.changing():
            chat = self.chat(message.chat_id)
            old = chat.messages[message.key]
            new = replace(old, text=text, entities=entities, edits=old.edits + 1)
            message = self.store(chat, replace(new, edited_at=self.now()))
            self._tell_bot("edited_message", message)
        return message

    def tap(
        self,
        user: User,
        message: Message,
        button: Button | str | None = None,
        *,
        data: str | None = None,
    ) -> Tap:
        """Press a button of `message` as it was then, or send `data` that it need never have had.

        A string names a button by its data, its label or a part of its label.
        """
        if isinstance(button, str):
            by_data = [other for other in message.buttons if other.data == button]
            button = by_data[0] if by_data else message.button(button)
        data = button.data if button else data
        if data is None:
            raise ValueError("Give a callback button or data; a link is opened with follow().")
        if message.receiver not in (None, user):
            raise ValueError(f"{user.name} cannot see that message.")
        with self.changing():
            chat = self.chat(message.chat_id)
            tap = Tap(self._query_id(user), user, chat.id, data, self.now())
            self.fresh_tap(tap.id)  # forgets the old ones
            self.recent_taps[tap.id] = tap
            self.tap_log.append(tap)
            query = {
                "id": tap.id,
                "from": api_json.user_json(user),
                "chat_instance": str(chat.id),
                "data": data,
            }
            if message.inline_id:
                query["inline_message_id"] = message.inline_id
            else:
                query |= api_json.present(message=self._tapped(chat, message))
            if message.inline_id or chat.has(self.bot):
                self.updates.push("callback_query", query, lane=("tap", user.id))
        return tap

    def follow(self, user: User, link: str | Button) -> Message:
        """Open a `t.me/<bot>?start=` link and press Start."""
        url = link if isinstance(link, str) else link.url or ""
        found = DEEP_LINK.fullmatch(url)
        if not found:
            raise ValueError(f"{url!r} is not a link to the bot.")
        return self.say(user, user, f"/start {found[1] or ''}")

    def _query_id(self, user: User) -> str:
        """As Telegram's: the upper half is the user's id, as far as that fits."""
        return str(user.id % 2**32 << 32 | secrets.randbits(32))

    def _entered(self, user: User, place: Place) -> Chat:
        chat = self.chat(place)
        if chat.migrated_to:
            raise ValueError(f"That group became the supergroup {chat.migrated_to}.")
        if not chat.has(user):
            raise ValueError(f"{user.name} is not in that chat.")
        return chat

    def _is_ephemeral(self, user: User, chat: Chat, text: str) -> bool:
        """Only a command that the member's own menu marks so."""
        if chat.type == "private" or self.ephemeral.support != "honoured":
            return False
        marked = (f"/{c['command']}" for c in self.menu(chat, user) if c.get("is_ephemeral"))
        return text.split()[0].removesuffix(f"@{BOT_USERNAME}") in marked

    def _tapped(self, chat: Chat, message: Message) -> Json | None:
        shape = self.ephemeral.tap_message if message.receiver else "whole"
        current = chat.messages.get(message.key)
        if shape == "absent":
            return None
        if current and shape == "whole":
            return self.json(current)
        return {"chat": api_json.chat_json(chat, self.users), "message_id": message.id, "date": 0}

    def _tell_bot(self, kind: str, message: Message) -> None:
        chat = self.chat(message.chat_id)
        if chat.has(self.bot) and self._bot_hears(chat, message):
            self.updates.push(kind, self.json(message), lane=chat.id)

    def _bot_hears(self, chat: Chat, message: Message) -> bool:
        hears_all = chat.type == "private" or not self.privacy_mode or chat.is_admin(self.bot)
        replied = chat.messages.get(message.reply_to or 0)
        to_bot = replied and replied.sender is self.bot
        if hears_all or message.service or message.inline_id or to_bot:
            return True
        first = message.entities[0] if message.entities else None
        if not first or (first.type, first.offset) != ("bot_command", 0):
            return False
        return message.text[: first.length].partition("@")[2].lower() in ("", BOT_USERNAME)
