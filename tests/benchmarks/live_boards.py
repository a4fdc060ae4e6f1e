"""Duels whose players have the live board open."""

import random
from itertools import cycle

from bot.practice.mini_app import init_data
from bot.ui.board_links import key_of
from core.models import Match, Status
from tests.benchmarks.board_clients import Board
from tests.benchmarks.tables import DRAGON, live_tables
from tests.cluster.processes import free_port


def duels(on, count):
    """Returns the command that starts their web process, and each duel's two boards."""
    [command], pairs = shared_duels(on, count, 1)
    return command, pairs


def shared_duels(on, count, processes):
    """The same, with a command for each of several web processes."""
    random.seed(0)
    tables = live_tables(on.telegram, count, taps=1, games=(DRAGON,))
    keys = {match.pk: key_of(match) for match in Match.objects.filter(status=Status.LIVE)}
    ports = [free_port() for _ in range(processes)]
    pairs = [
        [Board(root, keys[table.match_id], init_data(on.telegram, each)) for each in table.players]
        for table, root in zip(tables, cycle(f"http://127.0.0.1:{port}" for port in ports))
    ]
    return [f"web --port {port}" for port in ports], pairs
