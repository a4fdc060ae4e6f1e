"""What a member does in inline mode, in any chat, whether or not the bot is in it."""

import secrets

from bot.practice import api_json
from bot.practice.chats import Chat, Message, User
from bot.practice.inline import InlineQuery, InlineResult, Prepared
from bot.practice.members import Members
from bot.practice.world import ANSWER_WITHIN, Place

LONGEST_QUERY = 256


class InlineMembers(Members):
    def query(self, user: User, chat: Place, text: str = "") -> InlineQuery:
        """Type the bot's name and `text`. The bot is not asked what has a cached answer."""
        if not self.inline.on:
            raise ValueError("The bot's inline mode is off.")
        if len(text) > LONGEST_QUERY:
            raise ValueError(f"A query holds at most {LONGEST_QUERY} characters.")
        with self.changing():
            chat, inline = self._entered(user, chat), self.inline
            inline.forget_expired(self.now())
            query = InlineQuery(
                self._query_id(user), user, chat.id, text, self.now() + ANSWER_WITHIN
            )
            inline.queries[query.id] = query
            if cached := inline.cache.get((text, user.id)) or inline.cache.get((text, None)):
                query.answer = cached.answer
                return query
            asked = {
                "id": query.id,
                "from": api_json.user_json(user),
                "chat_type": "sender" if chat.type == "private" else chat.type,
                "query": text,
                "offset": "",
            }
            self.updates.push("inline_query", asked, lane=("query", user.id))
        return query

    def choose(self, query: InlineQuery, place: int = 0) -> Message:
        """Send one of the answer's results, to the chat in which the query was typed."""
        if query.answer is None or not 0 <= place < len(query.answer.results):
            raise ValueError("The bot has offered no such result.")
        return self._send(query.user, self.chat(query.chat_id), query.answer.results[place])

    def send_prepared(self, user: User, prepared_id: str, chat: Place) -> Message:
        """Pick a chat for the message that a Mini App asks them to send."""
        prepared, chat = self._prepared(user, prepared_id), self.chat(chat)
        if ("bot" if chat.type == "private" else "group") not in prepared.chat_kinds:
            raise ValueError("That message is not for this kind of chat.")
        return self._send(user, chat, prepared.result)

    def _prepared(self, user: User, prepared_id: str) -> Prepared:
        with self.lock:
            self.inline.forget_expired(self.now())
            prepared = self.inline.prepared.get(prepared_id)
        if prepared is None or prepared.user is not user:
            raise ValueError("That message has expired, or was prepared for someone else.")
        return prepared

    def _send(self, user: User, chat: Chat, result: InlineResult) -> Message:
        if result.file and not (chat.photos_allowed or chat.is_admin(user)):
            raise ValueError("That chat allows no photos.")
        with self.changing():
            draft = Message(
                self._entered(user, chat).id,
                user,
                result.text,
                entities=result.entities,
                file=result.file,
                keyboard=result.keyboard,
                inline_id=secrets.token_urlsafe(12),
            )
            message = self.post(chat, draft)
            self._tell_bot("message", message)
        return message
