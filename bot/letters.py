"""Leaving one-off messages for the sender, in the same transaction as their cause."""

from typing import Any

from bot.models import Letter
from bot.screens.screen import Screen


def write(chat_id: int, screen: Screen, **address: Any) -> None:
    """`address` takes a letter's `topic`, `reply_to`, `edits`, `match` and `turn`."""
    if address.get("edits"):
        # Of several quick page turns only the last is worth a message.
        Letter.objects.filter(chat_id=chat_id, edits=address["edits"]).delete()
    letter = Letter(
        chat_id=chat_id,
        text=screen.text,
        buttons=screen.buttons,
        asks_reply=screen.asks_reply,
        **address,
    )
    if screen.document:
        letter.file_name, letter.attachment = screen.document
    elif screen.picture:
        letter.attachment = screen.picture.draw()
        letter.picture = screen.picture.key if screen.picture.shared else ""
    letter.save()
