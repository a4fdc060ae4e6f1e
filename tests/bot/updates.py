"""Handling one command or tap in this thread, with no Telegram and no sender."""

import json
import time
from itertools import count

from telegram import Update

from bot.dispatch.flood_guard import FloodGuard
from bot.dispatch.handle import handle
from bot.intake import store

_ids = count(1)


class Bot:
    id, username = 1, "dragonbowl_bot"


def send(player, chat_id, text="", data=None, floods=None):
    """A command, or with `data` a tap. Returns its interaction."""
    number = next(_ids)
    user = {"id": player.telegram_id, "first_name": player.name, "is_bot": False}
    chat = {"id": chat_id, "type": "private" if chat_id > 0 else "supergroup", "title": "Den"}
    message = {"message_id": number, "date": int(time.time()), "chat": chat}
    if data:
        tap = {"id": str(number), "from": user, "chat_instance": "1", "data": data}
        fields = {"callback_query": tap | {"message": message}}
    else:
        command = {"type": "bot_command", "offset": 0, "length": len(text.split()[0])}
        fields = {"message": message | {"from": user, "text": text, "entities": [command]}}
    [stored] = store.stored_updates_of(Bot.id, [{"update_id": number, **fields}])
    store.store([stored])
    update = Update.de_json(json.loads(stored.payload), Bot())
    return handle(stored, update, floods or FloodGuard(False))
