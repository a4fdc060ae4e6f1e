"""Making an `Interaction` of an update, however the command was typed."""

import re
import unicodedata

from django.conf import settings
from django.utils import translation
from telegram import CallbackQuery, MaybeInaccessibleMessage, Message

from bot.routing.interaction import Interaction
from core.games.registry import POLICIES

# Any reply to the bot, and any other talk in a private chat.
REPLY = "(reply)"
TALK = "(talk)"
WORDS_IN_A_TITLE = 4

_COMMAND = re.compile(r"\s*[/／](\w+)(?:[@＠](\w+))?(?:\s+(.*))?", re.DOTALL)


def folded(text: str) -> str:
    """Full-width forms, capitals and decomposed accents all come out as their plain kind."""
    return unicodedata.normalize("NFKC", text).casefold()


def game_called(word: str) -> str | None:
    """By its name, its command, a nickname, or its title in any of our languages."""
    for game, policy in POLICIES.items():
        names = {game, policy.presentation.short_name, *policy.presentation.nicknames}
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                names.add(folded(str(policy.presentation.title)))
        if folded(word) in names:
            return game
    return None


def split_game(words: list[str]) -> tuple[list[str], str | None]:
    """The words before a game's name that ends them, and that game. The longest name is taken."""
    for start in range(max(len(words) - WORDS_IN_A_TITLE, 0), len(words)):
        if game := game_called(" ".join(words[start:]).rstrip(",")):
            return words[:start], game
    return words, None


def topic_of(message: Message) -> int | None:
    # Plain reply threads have an id too, which Telegram would refuse as a topic.
    return message.message_thread_id if message.is_topic_message else None


def thread_of(message: Message) -> int | None:
    """Comments are a plain thread of replies, and below the first they look like any other."""
    return None if message.is_topic_message else message.message_thread_id


def ephemeral_id_of(message: MaybeInaccessibleMessage) -> int:
    number = message.api_kwargs.get("ephemeral_message_id")
    return number if isinstance(number, int) else 0


def read_message(message: Message, bot_name: str, bot_id: int) -> Interaction | None:
    """None for what is not meant for this bot."""
    if message.from_user is None or message.forward_origin:
        return None
    replied = message.reply_to_message
    # Every message of a topic counts as a reply to the topic's first.
    if replied and (replied.forum_topic_created or replied.message_id == topic_of(message)):
        replied = None

    text = message.text or ""
    if command := _COMMAND.fullmatch(text):
        name, addressee, text = command[1], command[2], (command[3] or "").strip()
        if addressee and folded(addressee) != bot_name.casefold():
            return None
        verb = folded(name)
    elif replied and replied.from_user and replied.from_user.id == bot_id:
        verb = REPLY
    elif message.chat.id > 0:
        verb = TALK
    else:
        return None

    sender_chat = message.sender_chat
    return Interaction(
        message.from_user,
        bot_name,
        verb,
        folded(text).split(),
        text,
        chat=message.chat,
        topic=topic_of(message),
        message_id=message.message_id,
        ephemeral_id=ephemeral_id_of(message),
        thread=thread_of(message),
        replied=replied,
        mentions={each.user: message.parse_entity(each) for each in message.entities if each.user},
        anonymous=sender_chat is not None,
        # Only an admin can write as the group itself. Anyone can write as a channel.
        admin=None if sender_chat is None else sender_chat.id == message.chat.id,
    )


def read_tap(tap: CallbackQuery, bot_name: str) -> Interaction:
    verb, *words = (tap.data or "").split(":")
    message = tap.message
    return Interaction(
        tap.from_user,
        bot_name,
        verb,
        words,
        chat=message.chat if message else None,
        topic=topic_of(message) if isinstance(message, Message) else None,
        message_id=message.message_id if message else 0,
        ephemeral_id=ephemeral_id_of(message) if message else 0,
        tap_id=tap.id,
        thread=thread_of(message) if isinstance(message, Message) else None,
    )


def unaccented(word: str) -> str:
    """Without Latin accents. Japanese voicing marks lie outside this range, and stay."""
    return unicodedata.normalize(
        "NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    )
