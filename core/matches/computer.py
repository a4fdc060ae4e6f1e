"""Computer seats. They see their own view, and think with no lock held."""

import random

from django.utils import timezone

from core.games.protocol import By
from core.games.registry import policy_of, view_of
from core.matches.moves import play
from core.models import Match, Seat, Status
from core.models.locks import locked_match


def waiting() -> list[tuple[int, int]]:
    """The id and version of each match in which a computer could move now."""
    matches = Match.objects.filter(status=Status.LIVE, computer_to_move=True, set_aside_at=None)
    rows = matches.order_by("changed_at").values_list("pk", "version", "game", "changed_at")
    now = timezone.now()
    return [(pk, v) for pk, v, game, at in rows if at + policy_of(game).computer_pause <= now]


def take_turn(match_id: int, version: int) -> None:
    match = Match.objects.get(pk=match_id)
    if match.version != version or not match.computer_to_move or match.set_aside_at:
        return
    turn = match.turn
    while match.computer_to_move and match.turn == turn:
        seat, decision = match.seated[match.turn_seat or 0], match.decision
        move = best_move(match, seat, seat.computer)
        with locked_match(match_id) as match:
            if match.decision != decision or not match.computer_to_move or match.set_aside_at:
                return
            play(match, match.seated[seat.number], move, By.COMPUTER)


def best_move(match: Match, seat: Seat, level: str) -> str:
    # Seeded from public facts: the match's own chance is not the computer's to use.
    rng = random.Random(f"{match.commitment}:{match.decision}")
    return policy_of(match.game).computer_move(view_of(match, seat.number), level, rng)
