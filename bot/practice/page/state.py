"""What the page shows to one player."""

from bot.practice import api_json
from bot.practice.api import menu_button
from bot.practice.chats import Chat, Json, Message, User
from bot.practice.inline import InlineAnswer
from bot.practice.telegram import Telegram
from bot.practice.world import BOT_USERNAME

LANGUAGES = {"en": "English", "ja": "日本語", "vi": "Tiếng Việt"}
SHOWN = 200


def players(telegram: Telegram) -> list[User]:
    return [user for user in telegram.users.values() if not user.is_bot]


def group(telegram: Telegram) -> Chat | None:
    """The page shows the world's first group."""
    chats = telegram.chats.values()
    return next((chat for chat in chats if chat.type != "private" and not chat.migrated_to), None)


def state(telegram: Telegram, viewer: User, shared: Chat) -> Json:
    about = telegram.descriptions
    return {
        "viewer": viewer.id,
        "bot": {
            "name": telegram.bot.name,
            "username": telegram.bot.username,
            "description": about.get(("description", viewer.language_code or ""))
            or about.get(("description", ""), ""),
        },
        "players": [_player(telegram, user, shared) for user in players(telegram)],
        "languages": LANGUAGES,
        "menuButton": menu_button.shown_to(telegram, viewer.id),
        "ephemeral": telegram.ephemeral.support == "honoured",
        "group": _chat(telegram, shared, viewer),
        "private": _chat(telegram, telegram.chat(viewer), viewer),
    }


def inline_answer(answer: InlineAnswer) -> Json:
    results = [
        {"title": each.title, "description": each.description, "file": each.file and each.file.id}
        for each in answer.results
    ]
    return {"button": answer.button and vars(answer.button), "results": results}


def _player(telegram: Telegram, user: User, shared: Chat) -> Json:
    private = telegram.bot_messages(user)
    return {
        "id": user.id,
        "name": user.name,
        "language": user.language_code,
        "admin": shared.is_admin(user),
        "latestPrivate": private[-1].date if private else 0,
    }


def _chat(telegram: Telegram, chat: Chat, viewer: User) -> Json:
    messages = [message for message in telegram.messages(chat, viewer) if not message.service]
    return {
        "id": chat.id,
        "title": chat.title or telegram.bot.name,
        "commands": telegram.menu(chat, viewer),
        "messages": [_message(message, chat) for message in messages[-SHOWN:]],
    }


def _message(message: Message, chat: Chat) -> Json:
    replied = chat.messages.get(message.reply_to or 0)
    return {
        "key": message.key,
        "sender": {"id": message.sender.id, "name": message.sender.name},
        "date": message.date,
        "edits": message.edits,
        "text": message.text,
        "entities": [vars(entity) for entity in message.entities],
        "keyboard": [[vars(button) for button in row] for row in message.keyboard],
    } | api_json.present(
        file=message.file and vars(message.file) | {"content": None},
        receiver=message.receiver and message.receiver.id,
        above=message.caption_above,
        via=message.inline_id and BOT_USERNAME,
        forceReply=message.force_reply,
        placeholder=message.placeholder,
        quote=replied and {"key": replied.key, "name": replied.sender.name, "text": replied.text},
    )
