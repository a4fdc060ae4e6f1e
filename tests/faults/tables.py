"""Matches made through the services, with no bot, and ways to move them through time."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count

from django.db import connection
from django.db.models import F
from django.utils import timezone

from core.games import policy
from core.games.protocol import By
from core.games.registry import engine_of, position_of
from core.matches import deadlines, lobby, moves, opening, timeouts
from core.models import GameName, Heartbeat, Match, Outage, Role
from core.models.locks import locked_match
from core.people import groups, players
from core.refusals import Refused

DICE, DRAGON = GameName.CHINCHIRORIN, GameName.DRAGON
_ids = count(1)


def open_lobby(game=DICE, clock=30, **more):
    group = groups.meet_group(-next(_ids), "Table", False, "en")
    match = opening.open_table(group, _player("Fox"), "1", policy.Terms(game, clock=clock, **more))
    return show(match)


def start(game=DICE, clock=30, shown=True, **more):
    """Dice get four seats, so that no match ends within a few throws."""
    match = open_lobby(game, clock, **more)
    for name in ("Crane", "Tiger", "Carp") if game == DICE else ("Crane",):
        lobby.join(match.pk, _player(name), name)
    if game == DICE:
        lobby.go(match.pk, match.opener.telegram_id)
    return show(match) if shown else fresh(match)


def _player(name):
    return players.meet_player(next(_ids), name, "en")


def fresh(match):
    return Match.objects.get(pk=match.pk)


def show(match):
    with locked_match(match.pk) as match:
        deadlines.shown(match)
    return match


def mover(match):
    return match.seated[match.turn_seat].player.telegram_id


def move(match):
    """Taps the first button of the match as it was read. Says whether that was accepted."""
    try:
        with moves.at_seat(match.pk, mover(match)) as (current, seat):
            moves.check_turn(current, seat, match.decision)
            moves.play(current, seat, engine_of(current).moves(position_of(current))[0], By.PLAYER)
    except Refused:
        return False
    return True


def wait(**time):
    """Lets time pass, by moving everything that has happened into the past."""
    span = timedelta(**time)
    moments = {
        Match: ("deadline", "excused_until", "due_at", "unshown_since", "unreachable_since"),
        Outage: ("started_at", "ended_at"),
        Heartbeat: ("at",),
    }
    for model, fields in moments.items():
        model.objects.update(**{name: F(name) - span for name in fields})


def listen(**time):
    """The same, with the bot listening throughout."""
    wait(**time)
    Heartbeat.objects.update_or_create(role=Role.BOT, defaults={"at": timezone.now()})


def tick():
    """One scan by beat, and its tasks."""
    for due in timeouts.lease_due():
        timeouts.advance(due.match_id, due.version)


def timed_out(match):
    tick()
    return match.moves.filter(by=By.CLOCK).exists()


def together(*jobs):
    """Each on a thread and a connection of its own, let go at the same instant."""
    gate = threading.Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            gate.wait(60)
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
