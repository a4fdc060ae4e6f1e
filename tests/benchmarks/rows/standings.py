"""/top, with its picture, in a group whose ledger has a million transfers."""

import random
import time
from datetime import timedelta
from statistics import median

from django.db import connection, transaction
from django.utils import timezone

from bot.features.standings.top import top_screen
from core.competitions import seasons
from core.demo import play
from core.games.policy import Terms
from core.ledger.periods import Period
from core.models import Transfer
from core.people.groups import meet_group
from core.people.players import meet_player
from tests.benchmarks.copying import last_id
from tests.benchmarks.figures import Figure, at_most, ms
from tests.benchmarks.stage import stage

TRANSFERS = 1_000_000
PLAYERS = 500
DAYS = 365
DICE = "chinchirorin"


def measure():
    with stage(limited=False):
        group = meet_group(-1, "Den", False, "en")
        players = [meet_player(70_001 + n, f"Player {n}", "en") for n in range(PLAYERS)]
        seasons.start(group, seasons.draft(group, "Cup", [DICE], None, None).pk)
        for first in range(0, PLAYERS, 10):
            match = play.start(group, players[first : first + 10], Terms(DICE))
            play.play_on(match, random.Random(first))
        _fill_ledger(group, match, players[0].pk)
        yield Figure("stored", f"{Transfer.objects.count():,} transfers among {PLAYERS} players")
        for period in (*Period, "season"):
            first, *rest = (_timed(group, period) for _ in range(21))
            beside = f"(first, with no subtotal: {ms(first)})"
            yield at_most(f"/top {period}, median", median(rest) * 1000, 100, " ms", 1, beside)


def _timed(group, period):
    began = time.perf_counter()
    with transaction.atomic():
        top_screen(group, None, period).picture.draw()
    return time.perf_counter() - began


def _fill_ledger(group, match, first_player):
    """Spread over a year, oldest first. The newest 900 are too recent for a subtotal."""
    count, now = TRANSFERS - last_id(Transfer), timezone.now()
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")
        cursor.execute(
            "INSERT INTO core_transfer "
            "(group_id, match_id, payer_id, payee_id, amount, key, round, created_at) "
            f"SELECT %s, %s, {first_player} + mod(n, {PLAYERS}), "
            f"{first_player} + mod(n + 1 + mod(n, 97), {PLAYERS}), 10, 'filler:' || n, 1, "
            f"%s - %s * greatest({count} - 900 - n, 0) FROM generate_series(1, {count}) AS n",
            [group.pk, match.pk, now, timedelta(days=DAYS) / count],
        )
        cursor.execute("ANALYZE")
