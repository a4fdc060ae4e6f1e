"""A move costs the same few queries, however big its table and however long its match."""

import json
import random
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from telegram import Update

from bot.dispatch.flood_guard import FloodGuard
from bot.dispatch.handle import handle
from bot.intake import store
from core.demo import play
from core.games.dragon.rules.moves import MARCH, PASS
from core.games.policy import Terms
from core.games.registry import engine_of, position_of
from core.models import GameName, Move, Status, Transfer
from core.people import groups, players

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]

# Store the update, claim it, lock the match and read its seats. Then log the move and save the
# match, which PostgreSQL does in one, with any payments.
IN_ONE = connection.vendor == "postgresql"
READING, WRITING = ["INSERT", "UPDATE", "SELECT", "SELECT"], ["INSERT", "UPDATE"]
_ids = count(1)


class Bot:
    username = "dragonbowl_bot"


def start(game, seats):
    group = groups.meet_group(-next(_ids), "Table", False, "en")
    seated = [players.meet_player(next(_ids), "Fox", "en") for _ in range(seats)]
    return play.start(group, seated, Terms(game))


def statements(match, data):
    """The first word of each query that the mover's tap causes."""
    mover = match.seated[match.turn_seat].player
    user = {"id": mover.telegram_id, "first_name": mover.name, "is_bot": False}
    tap = {"id": "1", "from": user, "chat_instance": "1", "data": data}
    [stored] = store.stored_updates_of(1, [{"update_id": next(_ids), "callback_query": tap}])
    update = Update.de_json(json.loads(stored.payload), Bot())
    moves = Move.objects.count()
    with CaptureQueriesContext(connection) as captured:
        store.store([stored])
        handle(stored, update, FloodGuard(False))
    words = [query["sql"].split()[0] for query in captured]
    assert Move.objects.count() > moves
    match.refresh_from_db()
    return [word for word in words if word not in ("SAVEPOINT", "RELEASE")]


@pytest.mark.parametrize("seats", [2, 8])
def test_a_throw_takes_at_most_six_queries_and_one_more_for_all_its_payments(seats):
    match = start(GameName.CHINCHIRORIN, seats)
    while match.status == Status.LIVE:
        booked = Transfer.objects.count()
        made = statements(match, f"throw:{match.pk}:{match.decision}")
        paid = Transfer.objects.count() > booked
        # The last throw also finds each seat's best hand, saves the seats and looks for a season.
        ended = match.status == Status.FINISHED
        writes = 1 if IN_ONE and not ended else len(WRITING) + paid
        assert len(made) == len(READING) + writes + 3 * ended


def test_every_step_of_a_duel_takes_at_most_six_queries_and_one_more_in_a_panel():
    match, rng = start(GameName.DRAGON, 2), random.Random(1)
    for _ in range(40):
        moves, place = (
            engine_of(match).moves(position_of(match)),
            rng.choice(["board", "ephemeral"]),
        )
        move = rng.choice(moves)
        word = move if move == PASS or MARCH.fullmatch(move) else moves.index(move)
        made = statements(match, f"move:{match.pk}:{match.decision}:{place}:{word}")
        writes = ["WITH"] if IN_ONE else WRITING
        assert made == READING + writes + ["UPDATE"] * (place == "ephemeral")
