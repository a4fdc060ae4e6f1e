"""What `Match.seated` now does by itself."""

from core.models import Match


def read_seats(match: Match) -> None:
    vars(match).pop("seated", None)
    match.seated = list(match.seated)
