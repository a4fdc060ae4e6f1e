"""A worker may die at any moment, and several may run at once."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import connection
from django.utils import timezone

from core.competitions.tournaments import rounds
from core.models import Match, Tournament, TournamentDuel
from tests.core.competitions.tournaments.factories import (
    KNOCKOUT,
    LEAGUE,
    end,
    live,
    opened,
    person,
    told,
)


class Killed(BaseException):
    pass


def due_to_start(players, kind):
    tournament = opened(players, kind)
    Tournament.objects.update(due_at=timezone.now())
    return tournament


def play_with(worker, tournament):
    """The first duel is drawn, and the higher seed wins the rest."""
    drawn = False
    while worker() or (duels := live(tournament)):
        for seeds, match in duels.items():
            end(match, min(seeds) if drawn else None)
            drawn = True
    tournament.refresh_from_db()


def check(tournament, duels, played_rounds):
    assert Match.objects.count() == TournamentDuel.objects.count() == duels
    assert (told("round").count(), told("duel").count()) == (played_rounds, 2 * duels)
    assert (told("over").count(), tournament.champion) == (1, person(1))


@pytest.mark.django_db
@pytest.mark.parametrize("kind", [KNOCKOUT, LEAGUE])
def test_killed_at_each_write_it_pairs_nobody_twice_and_crowns_one_champion(kind):
    """Each step dies at its first write, then at its second, and so on until it gets through."""
    deaths = []

    def step_dying_at(write, tournament_id):
        writes = count()

        def watch(execute, sql, *rest):
            done = execute(sql, *rest)
            if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) == write:
                raise Killed
            return done

        try:
            with connection.execute_wrapper(watch):
                rounds.step(tournament_id)
        except Killed:
            deaths.append(write)
            return True
        return False

    def worker():
        # Asked afresh each time, as after a death between two steps.
        while due := rounds.due():
            write = 0
            while step_dying_at(write, due[0]):
                write += 1

    tournament = due_to_start(3, kind)
    play_with(worker, tournament)
    check(tournament, duels=3, played_rounds=2 if kind == KNOCKOUT else 3)
    assert len(deaths) > 40


@pytest.mark.postgresql_only
@pytest.mark.django_db(transaction=True)
def test_three_workers_at_once_pair_nobody_twice_and_crown_one_champion():
    tournament, together = due_to_start(7, KNOCKOUT), threading.Barrier(3)

    def one(_):
        try:
            together.wait(30)
            rounds.advance(tournament.pk)
        finally:
            connection.close()

    def workers():
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(one, range(3)))

    play_with(workers, tournament)
    check(tournament, duels=7, played_rounds=3)
