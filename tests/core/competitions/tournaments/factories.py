"""Tournaments made and played through the real services."""

from dataclasses import replace
from unittest.mock import patch

from django.utils import timezone

from core.competitions.tournaments import entries, organising, rounds
from core.games.policy import Terms
from core.games.protocol import FORFEIT, By, Outcome
from core.games.registry import engine_of, position_of
from core.matches import lobby
from core.matches.finish import finish
from core.matches.moves import quit_match
from core.models import GameName, Notice, NoticeKind, Tournament
from core.models.locks import locked_match
from core.people.players import meet_player
from tests.core.factories import group

KNOCKOUT, LEAGUE = Tournament.Kind.KNOCKOUT, Tournament.Kind.LEAGUE
QUICK = Terms(GameName.DRAGON, quick=True)


def person(number):
    """They join in this order, which makes it their seed."""
    return meet_player(80_000 + number, f"Name{number} Surname", "en")


def join(tournament, player):
    entries.ask_to_join(tournament.pk, player, str(player.pk), True)
    entries.confirm(tournament.pk, player)


def opened(players, kind=KNOCKOUT, terms=QUICK, where=None, **how):
    tournament = organising.open_tournament(where or group(), kind, terms, True, **how)
    for number in range(1, players + 1):
        join(tournament, person(number))
    return tournament


def started(players, kind=KNOCKOUT, **how):
    tournament = opened(players, kind, **how)
    organising.start(tournament.pk, True)
    return work(tournament)


def work(tournament):
    """What beat and a worker do."""
    for due in rounds.due():
        rounds.advance(due)
    tournament.refresh_from_db()
    return tournament


def live(tournament):
    """By their seeds."""
    duels = entries.playing(tournament).filter(match__ended_at=None).order_by("pk")
    return {tuple(sorted(duel.pairing.seeds)): duel.match for duel in duels}


def end(match, winner):
    """With this seed's win, or None for a draw. Playing to either would take seconds."""
    with locked_match(match.pk) as match:
        seat = winner and match.seat_of(80_000 + winner).number
        outcome = Outcome("towers" if winner else "draw", seat)
        match.state = engine_of(match).dump(replace(position_of(match), outcome=outcome))
        with patch("core.ledger.ratings.rate"):
            finish(match, outcome.reason)


def abort(match, seed):
    lobby.leave(match.pk, 80_000 + seed)


def stay_away(match):
    """The first to move runs out of time. Returns the other's seed."""
    with locked_match(match.pk) as match:
        absent = match.turn_seat
        quit_match(match, match.seated[absent], By.CLOCK, FORFEIT)
    return match.seated[1 - absent].player.telegram_id - 80_000


def play_out(tournament, winner_of=min):
    while duels := live(work(tournament)):
        for seeds, match in duels.items():
            end(match, winner_of(seeds))
    return tournament


def results(tournament, number):
    rows = tournament.pairings.filter(round=number).order_by("slot")
    return list(rows.values_list("result", "winner"))


def told(news):
    return Notice.objects.filter(kind=NoticeKind.TOURNAMENT, facts__news=news)


def later(by):
    return patch("django.utils.timezone.now", return_value=timezone.now() + by)
