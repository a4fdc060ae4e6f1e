"""The demo's season and tournament."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from core.competitions import seasons
from core.competitions.tournaments import entries, organising, rounds
from core.demo import play
from core.games.policy import Terms
from core.games.registry import POLICIES
from core.matches import direct_duels
from core.models import Group, Player, Season, Tournament
from core.people.bans import is_kept_out


def hold(group: Group, players: Sequence[Player], at: datetime, rng: random.Random) -> None:
    """A whole knockout."""
    terms = Terms(direct_duels.games()[0], quick=True)
    tournament = organising.open_tournament(group, Tournament.Kind.KNOCKOUT, terms, admin=True)
    for player in players:
        if is_kept_out(player.telegram_id, group):
            continue
        entries.ask_to_join(tournament.pk, player, str(player.telegram_id), member=True)
        entries.confirm(tournament.pk, player)
    organising.start(tournament.pk, admin=True)
    now = at
    rounds.advance(tournament.pk)
    while playing := list(entries.playing(tournament).order_by("pk")):
        for duel in playing:
            play.backdate(play.play_on(duel.match, rng), now, rng)
        now += timedelta(minutes=20)
        rounds.advance(tournament.pk)
    Tournament.objects.filter(pk=tournament.pk).update(opened_at=at, started_at=at, ended_at=now)


def start(group: Group, since: datetime) -> None:
    """Before the demo's matches are played, so that they count."""
    last = timezone.localdate(timezone=group.zone) + timedelta(days=14)
    season = seasons.start(
        group, seasons.draft(group, "Lantern Cup", list(POLICIES), last, None).pk
    )
    Season.objects.filter(pk=season.pk).update(opened_at=since, starts_at=since)
