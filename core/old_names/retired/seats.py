"""What `Match.seated` now does by itself."""

from core.models import Match


def read_seats(match: Match) -> None:
    match.seated = Match.seated.func(match)
