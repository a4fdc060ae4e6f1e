"""The databases that released versions made, and playing on in them."""

import random
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection

from core.games.protocol import By
from core.matches import moves
from core.models import Match, Status
from core.models.locks import locked_match
from tests.journeys import in_process
from tests.journeys.chat import turn_buttons
from tests.operations.installation import PATIENCE

RELEASES = Path(__file__).parents[1] / "data/releases"
DUMPS = sorted(RELEASES.glob("*.sql"))
WITH_CHATS = sorted(path.parent for path in RELEASES.glob("*/chats.sqlite3"))
IN_PLAY = ("throw:", "move:", "pick:", "join:")
# Enough for each side of a duel to open a panel and use it.
TURNS_BY_BUTTONS = 3
ENDS = "SELECT status, reason FROM core_match WHERE started_at IS NOT NULL ORDER BY id"
BUSY = """
    SELECT 1 FROM core_arrival WHERE NOT handled UNION SELECT 1 FROM bot_letter UNION
    SELECT 1 FROM bot_post JOIN core_match m ON m.id = match_id
    WHERE shown_version < version OR shown_revision < revision
"""
SCHEMA = """
    SELECT concat_ws(' ', table_name, column_name, data_type, character_maximum_length,
        is_nullable, column_default) FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT concat(conrelid::regclass, pg_get_constraintdef(oid)) FROM pg_constraint
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
"""


def load(dump, installation):
    installation.home.mkdir()
    with closing(sqlite3.connect(installation.sqlite)) as database:
        database.execute("PRAGMA synchronous=OFF")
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


@contextmanager
def running_bot(installation, telegram):
    with installation.entered(), in_process.running(telegram):
        yield


def rows(query):
    """Of the running bot's database, on its own connection."""
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall()


def rest(telegram):
    telegram.wait_for(lambda: not telegram.driven.busy and not rows(BUSY), PATIENCE)


def tap_a_button(telegram, users, match, rng):
    rest(telegram)
    mover = users[match.seated[match.turn_seat].player.telegram_id]
    seen = telegram.bot_messages(telegram.chats[match.group.chat_id], mover)
    offers = [(m, b) for m in seen if m.receiver for b in turn_buttons(m)]
    offers = [(m, b) for m, b in offers if not b.data.endswith(":")]
    if match.game != "dragon" or not offers:
        opening = (f"throw:{match.pk}:", f"panel:{match.pk}")
        offers = [(m, b) for m in seen for b in m.buttons if (b.data or "").startswith(opening)]
    telegram.answer(telegram.tap(mover, *rng.choice(offers)), PATIENCE)


def play_out(telegram, users):
    """Plays every live match to its end: by a running bot's buttons, then with no board drawn."""
    rng = random.Random(1)
    for match in Match.objects.filter(status=Status.LIVE).order_by("pk"):
        until = match.turn + TURNS_BY_BUTTONS
        while match.status == Status.LIVE and match.turn < until:
            tap_a_button(telegram, users, match, rng)
            match = Match.objects.get(pk=match.pk)
        rest(telegram)
        with locked_match(match.pk) as match:
            while match.status == Status.LIVE:
                seat = match.seated[match.turn_seat]
                moves.play(match, seat, rng.choice(moves.legal_moves(match, seat)), By.PLAYER)
    rest(telegram)
    assert all(status == "finished" and why != "cancelled" for status, why in rows(ENDS))
