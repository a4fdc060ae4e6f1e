"""Dragon skill ratings."""

from django.db.models import F
from openskill.models import PlackettLuce

from core.models import Match, Player

_MODEL = PlackettLuce()


def rate(match: Match) -> None:
    """Updates both players from their seats' points, and notes the change on the seats."""
    # Locked in one order, since the same two may finish elsewhere at the same moment.
    locked = Player.objects.select_for_update(no_key=True).order_by("pk")
    by_id = {p.pk: p for p in locked.filter(pk__in=[s.player_id or 0 for s in match.seated])}
    players = [by_id[seat.player_id or 0] for seat in match.seated]
    rated = _MODEL.rate(
        [[_MODEL.rating(player.skill, player.uncertainty)] for player in players],
        ranks=[float(seat.points < 0) for seat in match.seated],
    )
    for seat, player, (after,) in zip(match.seated, players, rated, strict=True):
        before = player.rating
        seat.skill_change = after.mu - player.skill
        seat.uncertainty_change = after.sigma - player.uncertainty
        player.skill, player.uncertainty = after.mu, after.sigma
        player.save(update_fields=["skill", "uncertainty"])
        seat.rating, seat.rating_change = player.rating, player.rating - before


def take_back(match: Match) -> None:
    """Undoes this match's change and keeps those of later matches. Call it once a match."""
    for seat in match.seats.exclude(rating_change=None).order_by("player"):
        Player.objects.filter(pk=seat.player_id or 0).update(
            skill=F("skill") - seat.skill_change,
            uncertainty=F("uncertainty") - seat.uncertainty_change,
        )
