"""The world that a newcomer finds in the practice chat."""

from pathlib import Path

from bot.practice import saving
from bot.practice.files import MEGABYTE
from bot.practice.telegram import Limits, Telegram

PLAYERS = ("Fox", "Crane", "Tiger", "Carp")


def practice_world(token: str, path: Path, limits: Limits | None = None) -> Telegram:
    """One group with four players and the bot, kept at `path`. Call `close()` on shutdown."""
    telegram = Telegram(token, limits, log_size=0, history=200, spare_bytes=16 * MEGABYTE)
    telegram.main_app = telegram.inline.on = True
    if not saving.load(telegram, path):
        players = [telegram.add_user(name) for name in PLAYERS]
        telegram.add_group("Practice group", players, admins=players[:1])
        saving.skip_used_ids(telegram)
    saver = saving.Saver(telegram, path)
    # Marks the file as open, so that a crash before the next save is noticed.
    saver.save()
    telegram.watchers.append(saver)
    return telegram
