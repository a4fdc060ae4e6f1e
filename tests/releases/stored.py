"""The databases that released versions made, and playing on in them."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.journeys.chat import turn_buttons
from tests.operations.installation import PATIENCE, eventually

RELEASES = Path(__file__).parents[1] / "data/releases"
DUMPS = sorted(RELEASES.glob("*.sql"))
WITH_CHATS = sorted(path.parent for path in RELEASES.glob("*/chats.sqlite3"))
IN_PLAY = ("throw:", "move:", "pick:", "join:")
ENDS = "SELECT status, reason FROM core_match WHERE started_at IS NOT NULL ORDER BY id"
MOVERS = """
    SELECT m.id, game, chat_id, telegram_id FROM core_match m
    JOIN core_group g ON g.id = group_id
    JOIN core_seat s ON s.match_id = m.id AND s.number = turn_seat
    JOIN core_player p ON p.id = player_id WHERE status = 'live' ORDER BY m.id
"""
BUSY = """
    SELECT 1 FROM core_arrival WHERE NOT handled UNION SELECT 1 FROM bot_letter UNION
    SELECT 1 FROM bot_post JOIN core_match m ON m.id = match_id
    WHERE shown_version < version OR shown_revision < revision
"""


def load(dump, installation):
    installation.home.mkdir()
    with closing(sqlite3.connect(installation.home / "dragonbowl.sqlite3")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))


def meet_again(installation, telegram, players):
    """The same people and groups in a new stand-in, where the old messages are gone."""
    users, groups = {user.id: user for user in players}, []
    for (number,) in installation.sql("SELECT chat_id FROM core_group WHERE chat_id < 0"):
        group = telegram.chats.pop(telegram.add_group("Friends", players).id)
        group.id = number
        groups.append(group)
    telegram.chats.update({group.id: group for group in groups})
    return users


def rest(installation):
    eventually(lambda: not installation.sql(BUSY))


def play_out(installation, telegram, users):
    """Plays every live match to its end, by the buttons of a running bot."""
    rng = random.Random(1)
    while movers := installation.sql(MOVERS):
        match, game, chat_id, mover = movers[0]
        rest(installation)
        seen = telegram.bot_messages(telegram.chats[chat_id], users[mover])
        offers = [(m, b) for m in seen if m.receiver for b in turn_buttons(m)]
        offers = [(m, b) for m, b in offers if not b.data.endswith(":")]
        if game != "dragon" or not offers:
            opening = (f"throw:{match}:", f"panel:{match}")
            offers = [(m, b) for m in seen for b in m.buttons if (b.data or "").startswith(opening)]
        telegram.answer(telegram.tap(users[mover], *rng.choice(offers)), PATIENCE)
