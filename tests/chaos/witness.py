"""A stand-in that remembers all that anyone was ever shown, even if it was edited away."""

from typing import NamedTuple

from bot.practice.telegram import Telegram


class Shown(NamedTuple):
    at: float
    # None for a whole group, or for a watcher of the live board.
    viewer: int | None
    text: str
    # One or the other: the chat that it was in, or the match whose live board it came to.
    chat: int | None = None
    match: int | None = None


class Witness(Telegram):
    def __init__(self, seed):
        super().__init__(seed=seed, log_size=None, history=10**6, keep_photos=False)
        self.shown = []

    def store(self, chat, message):
        if message.sender is self.bot:
            private = chat.id if chat.type == "private" else None
            viewer = message.receiver.id if message.receiver else private
            labels = " ".join(button.text for button in message.buttons)
            hidden = " ".join(b.data or b.url or b.web_app or "" for b in message.buttons)
            text = f"{message.html}\nButtons: {labels}\nData: {hidden}"
            self.shown.append(Shown(self.now(), viewer, text, chat.id))
        return super().store(chat, message)

    def all_shown(self):
        answers = [
            Shown(t.answered_at, t.user.id, f"{t.answer.text} {t.answer.url or ''}", t.chat_id)
            for t in self.taps()
            if t.answer
        ]
        return self.shown + answers
