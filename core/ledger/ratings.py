"""Skill ratings, for the games that are rated."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from openskill.models import PlackettLuce

from core.games.protocol import FORFEIT, RESIGN
from core.models import Match, Player
from core.models.matches import Unrated

_MODEL = PlackettLuce()
# So that two friends cannot feed a rating.
TURNS_EACH = 5
RATED_A_DAY = 3


def rate(match: Match) -> None:
    """Updates both players by who won, and notes the change on the seats.

    Or notes on the match why it is not rated.
    """
    if _finished_turns(match) < TURNS_EACH * len(match.seated):
        match.unrated = Unrated.TOO_SHORT
        return
    # Locked in one order, since the same two may finish elsewhere at the same moment.
    locked = Player.objects.select_for_update(no_key=True).order_by("pk")
    by_id = {p.pk: p for p in locked.filter(pk__in=[s.player_id or 0 for s in match.seated])}
    players = [by_id[seat.player_id or 0] for seat in match.seated]
    if _rated_today(players) >= RATED_A_DAY:
        match.unrated = Unrated.TOO_OFTEN
        return
    outcome = match.engine.outcome(match.position())
    winner = outcome.winner if outcome else None
    rated = _MODEL.rate(
        [[_MODEL.rating(player.skill, player.uncertainty)] for player in players],
        ranks=[float(winner not in (None, seat.number)) for seat in match.seated],
    )
    for seat, player, (after,) in zip(match.seated, players, rated, strict=True):
        before = player.rating
        seat.skill_change = after.mu - player.skill
        seat.uncertainty_change = after.sigma - player.uncertainty
        player.skill, player.uncertainty = after.mu, after.sigma
        player.save(update_fields=["skill", "uncertainty"])
        seat.rating, seat.rating_change = player.rating, player.rating - before


def _finished_turns(match: Match) -> int:
    last = match.moves.latest("number")
    return last.turn - (last.move in (RESIGN, FORFEIT))


def _rated_today(players: list[Player]) -> int:
    """Between these players, in any group, in the last 24 hours."""
    duels = Match.objects.filter(ended_at__gt=timezone.now() - timedelta(days=1), voided_at=None)
    for player in players:
        duels = duels.filter(seats__player=player, seats__rating_change__isnull=False)
    return duels.count()


def take_back(match: Match) -> None:
    """Undoes this match's change and keeps those of later matches. Call it once a match."""
    for seat in match.seats.exclude(rating_change=None).order_by("player"):
        Player.objects.filter(pk=seat.player_id or 0).update(
            skill=F("skill") - seat.skill_change,
            uncertainty=F("uncertainty") - seat.uncertainty_change,
        )
