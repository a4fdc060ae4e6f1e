"""Skill ratings, for the games that are rated."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core.games.protocol import FORFEIT, RESIGN
from core.games.registry import engine_of, position_of
from core.ledger import rating_history
from core.ledger.rating_history import NOTED, Skill, Skills
from core.models import Match, Player, RatingCounter, Seat
from core.models.matches import Unrated

# So that two friends cannot feed a rating.
TURNS_EACH = 5
RATED_A_DAY = 3


def rate(match: Match) -> None:
    """Updates both players by who won, and notes the change on the seats.

    Or notes on the match why it is not rated.
    """
    if _is_too_short(match, _finished_turns(match)):
        match.unrated = Unrated.TOO_SHORT
        return
    counter = lock()
    players = _locked_players(seat.player_id or 0 for seat in match.seated)
    if _rated_today(players) >= RATED_A_DAY:
        match.unrated = Unrated.TOO_OFTEN
        return
    match.rated_number = counter.last = counter.last + 1
    counter.save()
    outcome = engine_of(match).outcome(position_of(match))
    winner = outcome.winner if outcome else None
    for seat in match.seated:
        seat.lost = winner not in (None, seat.number)
    skills = _skills(players)
    rating_history.rate_seats(match.seated, skills)
    _save(players, skills)


def cost_of_losing(match: Match, loser: int) -> int | None:
    """How far that seat's rating would fall if a live duel ended now. None if it is unrated."""
    players = [seat.player for seat in match.seated if seat.player]
    if _is_too_short(match, match.turn - 1) or _rated_today(players) >= RATED_A_DAY:
        return None
    seats = [Seat(player=seat.player, lost=seat.number == loser) for seat in match.seated]
    rating_history.rate_seats(seats, _skills(players))
    return -(seats[loser].rating_change or 0)


def lock() -> RatingCounter:
    """Holds every rating still. Take it after matches, and before players and seasons."""
    return RatingCounter.objects.select_for_update().get_or_create(pk=1)[0]


def _locked_players(ids: Iterable[int]) -> list[Player]:
    locked = Player.objects.select_for_update(no_key=True).order_by("pk")
    return list(locked.filter(pk__in=list(ids)))


def _skills(players: list[Player]) -> Skills:
    return {player.pk: Skill(player.skill, player.uncertainty) for player in players}


def _is_too_short(match: Match, finished_turns: int) -> bool:
    return finished_turns < TURNS_EACH * len(match.seated)


def _save(players: list[Player], skills: Skills) -> None:
    for player in players:
        player.skill, player.uncertainty = skills[player.pk]
        player.save(update_fields=["skill", "uncertainty", "rerated_by", "rerated_at"])


def _finished_turns(match: Match) -> int:
    last = match.moves.latest("number")
    return last.turn - (last.move in (RESIGN, FORFEIT))


def _rated_today(players: list[Player]) -> int:
    """Between these players, in any group, in the last 24 hours."""
    duels = Match.objects.filter(ended_at__gt=timezone.now() - timedelta(days=1), voided_at=None)
    for player in players:
        duels = duels.filter(seats__player__in=player.selves, seats__rating_change__isnull=False)
    return duels.count()


@transaction.atomic
def take_back(matches: Iterable[Match]) -> None:
    """Works the ratings out again as if these duels, about to be void, were never played."""
    lock()
    skills, seats = rating_history.without([match.pk for match in matches])
    players = _locked_players(skills)
    for player in players:
        if moved := skills[player.pk].rating - player.rating:
            player.rerated_by += moved
            player.rerated_at = timezone.now()
    _save(players, skills)
    # Every row exists. This is many times quicker than `bulk_update`.
    Seat.objects.bulk_create(
        seats, batch_size=500, update_conflicts=True, update_fields=NOTED, unique_fields=["pk"]
    )
