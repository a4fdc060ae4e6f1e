"""What happens to people and groups, apart from talk."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from bot.practice import api_json
from bot.practice.chats import Chat, Json, Message, Status, Topic, User
from bot.practice.members import ANONYMOUS_ADMIN, Members
from bot.practice.world import Place

# Real ids outgrow 32 bits, so these do too.
FIRST_USER = 5_000_000_000
FIRST_GROUP = -4_000_000_000
FIRST_SUPERGROUP = -1_002_000_000_000
CHANNEL = -1_001_000_000_000
CHANNEL_POSTER = User(777000, "Telegram")


class Events(Members):
    def add_user(
        self,
        name: str,
        language_code: str | None = "en",
        *,
        username: str | None = None,
        last_name: str | None = None,
        started: bool = False,
    ) -> User:
        """A new user. With `started` the bot may write to them, as if they had once sent /start."""
        with self.changing():
            user = User(FIRST_USER + len(self.users), name, language_code, username, last_name)
            self.users[user.id] = user
            members: dict[int, Status] = {user.id: "member"}
            if started:
                members[self.bot.id] = "member"
            self.chats[user.id] = Chat(user.id, "private", members=members)
        return user

    def add_group(
        self,
        title: str,
        members: Iterable[User] = (),
        *,
        admins: Iterable[User] = (),
        kind: Literal["group", "supergroup", "forum"] = "supergroup",
        with_bot: bool = True,
    ) -> Chat:
        """A new group, made without any update. The first admin is its creator."""
        statuses: dict[int, Status] = {user.id: "member" for user in members}
        for place, admin in enumerate(admins):
            statuses[admin.id] = "administrator" if place else "creator"
        if with_bot:
            statuses[self.bot.id] = "member"
        with self.changing():
            if kind == "group":
                chat = Chat(FIRST_GROUP - len(self.chats), "group", title)
            else:
                chat = Chat(FIRST_SUPERGROUP - len(self.chats), "supergroup", title)
            chat.is_forum, chat.members = kind == "forum", statuses
            self.chats[chat.id] = chat
        return chat

    def rename(self, who: User | Chat, name: str) -> None:
        """Only a group's new name is announced; a user's shows in their next update."""
        with self.changing():
            if isinstance(who, User):
                who.name = name
            else:
                who.title = name
                self._announce(who, None, {"new_chat_title": name})

    def join(self, user: User, chat: Chat, *, admin: bool = False) -> None:
        with self.changing():
            was_in = chat.has(user)
            chat.members[user.id] = "administrator" if admin else "member"
            if not was_in:
                self._announce(chat, user, {"new_chat_members": [api_json.user_json(user)]})

    def leave(self, user: User, chat: Chat) -> None:
        with self.changing():
            chat.members[user.id] = "left"
            self._announce(chat, user, {"left_chat_member": api_json.user_json(user)})

    def block(self, user: User) -> None:
        self._move_bot(self.chat(user), user, "kicked")

    def unblock(self, user: User) -> None:
        self._move_bot(self.chat(user), user, "member")

    def allow_writing(self, user: User) -> None:
        """They grant a Mini App's request that the bot may write to them."""
        with self.changing():
            chat = self.chat(user)
            chat.members[self.bot.id] = "member"
            self._announce(chat, user, {"write_access_allowed": {"from_request": True}})

    def set_auto_delete(self, user: User, chat: Place, seconds: int) -> None:
        """It is only announced: no message is deleted."""
        with self.changing():
            timer = {"message_auto_delete_time": seconds}
            self._announce(self.chat(chat), user, {"message_auto_delete_timer_changed": timer})

    def add_bot(self, chat: Chat, by: User | None = None, *, admin: bool = False) -> None:
        """Add the bot to a group, or change its rank there."""
        with self.changing():
            was_in = chat.has(self.bot)
            self._move_bot(chat, by, "administrator" if admin else "member")
            if not was_in:
                self._announce(chat, by, {"new_chat_members": [api_json.user_json(self.bot)]})

    def remove_bot(self, chat: Chat, by: User | None = None) -> None:
        with self.changing():
            self._announce(chat, by, {"left_chat_member": api_json.user_json(self.bot)})
            self._move_bot(chat, by, "kicked")

    def upgrade(self, chat: Chat, *, announce: bool = True) -> Chat:
        """Turn a group into a supergroup. Unannounced, the bot learns of it from an error."""
        if chat.type != "group" or chat.migrated_to:
            raise ValueError("Only a basic group can be upgraded.")
        with self.changing():
            new = self.add_group(chat.title)
            new.members, new.photos_allowed = dict(chat.members), chat.photos_allowed
            chat.migrated_to = new.id
            if announce:
                self._announce(chat, None, {"migrate_to_chat_id": new.id})
                self._announce(new, None, {"migrate_from_chat_id": chat.id})
        return new

    def add_topic(self, chat: Chat, name: str) -> int:
        """Open a forum topic, and return its thread id."""
        if not chat.is_forum:
            raise ValueError("Only a forum has topics.")
        with self.changing():
            thread = chat.last_id + 1
            chat.topics[thread] = Topic(name)
            created = {"name": name, "icon_color": 0x6FB9F0}
            self._announce(chat, None, {"forum_topic_created": created}, thread)
        return thread

    def close_topic(self, chat: Chat, thread: int) -> None:
        with self.changing():
            chat.topics[thread].closed = True
            self._announce(chat, None, {"forum_topic_closed": {}}, thread)

    def reopen_topic(self, chat: Chat, thread: int) -> None:
        with self.changing():
            chat.topics[thread].closed = False
            self._announce(chat, None, {"forum_topic_reopened": {}}, thread)

    def delete_topic(self, chat: Chat, thread: int) -> None:
        with self.changing():
            del chat.topics[thread]
            chat.messages = {key: m for key, m in chat.messages.items() if m.thread != thread}

    def forbid_photos(self, chat: Chat, forbidden: bool = True) -> None:
        with self.changing():
            chat.photos_allowed = not forbidden

    def pin(self, admin: User, message: Message) -> None:
        with self.changing():
            self.chat(message.chat_id).pinned.append(message.id)
            pinned = {"pinned_message": self.json(message)}
            self._announce(self.chat(message.chat_id), admin, pinned, message.thread)

    def forward_channel_post(self, chat: Chat, text: str) -> Message:
        """A linked channel's post arrives in its discussion group. Replies to it are comments."""
        if chat.type != "supergroup" or chat.is_forum:
            raise ValueError("Only a supergroup without topics can hold a channel's comments.")
        with self.changing():
            channel = {"id": CHANNEL, "type": "channel", "title": "Channel"}
            origin = {"type": "channel", "chat": channel, "message_id": 1, "date": int(self.now())}
            marks = {"sender_chat": channel, "forward_origin": origin, "is_automatic_forward": True}
            return self.post(chat, Message(chat.id, CHANNEL_POSTER, text, service=marks))

    def delete(self, message: Message) -> None:
        """Someone deletes a message. The bot is not told."""
        with self.changing():
            self.chat(message.chat_id).messages.pop(message.key, None)

    def vanish(self, message: Message) -> None:
        """An ephemeral message goes by itself."""
        if not message.receiver:
            raise ValueError("Only an ephemeral message vanishes.")
        self.delete(message)

    def inject(self, update: Json) -> Json:
        """Queue any JSON as an update. One that has an `update_id` already is sent as a repeat."""
        return self.updates.inject(update)

    def _announce(
        self, chat: Chat, by: User | None, service: Json, thread: int | None = None
    ) -> None:
        draft = Message(chat.id, by or self._owner(chat), service=service, thread=thread)
        draft = replace(draft, anonymous=draft.sender is ANONYMOUS_ADMIN)
        self._tell_bot("message", self.post(chat, draft))

    def _move_bot(self, chat: Chat, by: User | None, status: Status) -> None:
        with self.changing():
            change = {
                "chat": api_json.chat_json(chat, self.users),
                "from": api_json.user_json(by or self._owner(chat)),
                "date": int(self.now()),
                "old_chat_member": api_json.member_json(
                    self.bot, chat.members.get(self.bot.id, "left")
                ),
                "new_chat_member": api_json.member_json(self.bot, status),
            }
            chat.members[self.bot.id] = status
            self.updates.push("my_chat_member", change, lane=chat.id)

    def _owner(self, chat: Chat) -> User:
        owners = (self.users[user] for user, rank in chat.members.items() if rank == "creator")
        return next(owners, ANONYMOUS_ADMIN)
