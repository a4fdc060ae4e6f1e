"""The demo's tournament."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from core.competitions.tournaments import entries, organising, rounds
from core.demo import play
from core.direct import duels
from core.models import Group, Player, Tournament
from core.moderation.bans import is_banned
from core.policies.terms import Terms


def hold(group: Group, players: Sequence[Player], at: datetime, rng: random.Random) -> None:
    """A whole knockout."""
    terms = Terms(duels.games()[0], quick=True)
    tournament = organising.open_tournament(group, Tournament.Kind.KNOCKOUT, terms, admin=True)
    for player in players:
        if is_banned(player.telegram_id, group):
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
