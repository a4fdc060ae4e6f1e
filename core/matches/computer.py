"""Computer seats. They see their own view, and think with no lock held."""

import random

from core.db.locks import locked_match
from core.games.chinchirorin.rules import THROW
from core.games.dragon.computer import Level, choose
from core.games.protocol import By
from core.matches.moves import play
from core.models import GameName, Match, Seat


def take_turn(match_id: int, version: int) -> None:
    match = Match.objects.get(pk=match_id)
    if match.version != version or not match.computer_to_move or match.set_aside_at:
        return
    turn = match.turn
    while match.computer_to_move and match.turn == turn:
        seat, decision = match.seated[match.turn_seat or 0], match.decision
        dice = match.game == GameName.CHINCHIRORIN
        move = THROW if dice else best_move(match, seat, Level(seat.computer))
        with locked_match(match_id) as match:
            if match.decision != decision or not match.computer_to_move or match.set_aside_at:
                return
            play(match, match.seated[seat.number], move, By.COMPUTER)


def best_move(match: Match, seat: Seat, level: Level) -> str:
    # Seeded from public facts: the match's own chance is not the computer's to use.
    rng = random.Random(f"{match.commitment}:{match.decision}")
    return choose(match.view(seat.number), level, rng)
