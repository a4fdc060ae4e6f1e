"""Pictures asked for by a game's name, or of all the games."""

from core.pictures import covers
from core.policies.registry import POLICIES


def draw_cover(game: str) -> bytes:
    if game not in POLICIES:
        raise ValueError(f"no game is called {game!r}")
    return covers.cover(str(POLICIES[game].title), POLICIES[game].pictures)


def draw_all_games() -> bytes:
    return covers.side_by_side([(str(each.title), each.pictures) for each in POLICIES.values()])


def warm_up() -> None:
    """Takes about half a second, which a bot that starts under load cannot spare later."""
    for policy in POLICIES.values():
        policy.pictures.warm_up()
