"""For a player against the computer: what may be taken back, and what is about to lose."""

from core.games.dragon.rules.arena import TOWERS, Side
from core.games.dragon.rules.moves import MARCH, PASS, legal_marches
from core.games.dragon.rules.state import Duel, Step
from core.games.dragon.rules.turn import play


def may_take_back(move: str, side: Side, before: Duel, after: Duel) -> bool:
    """Whether a side's move is still open after one more, which led from `before` to `after`.

    A card that has come to light closes every choice that it bears on.
    """
    # The deck deals only to the side that is then to move.
    if after.mover is side and len(after.deck) < len(before.deck):
        return False
    if before.mover is side or before.step is Step.ARENA:
        return True
    # The opponent's cards bear on the arena only once they are a dragon.
    return after.summoned == before.summoned and (move == PASS or bool(MARCH.fullmatch(move)))


def winning_reply(duel: Duel) -> str | None:
    """An arena move with which the opponent would win at once, if the mover passed."""
    mover = duel.seat_of(duel.mover)
    passed = play(duel.but(step=Step.ARENA), mover, PASS).state
    if passed.outcome:
        return None
    # Their cards are left out: those are hidden, and a new dragon cannot move.
    theirs = passed.but(step=Step.ARENA)
    # Any other walk wins only if a pass does.
    marches = [str(each) for each in legal_marches(theirs) if each.attack or each.end in TOWERS]
    for move in (PASS, *marches):
        outcome = play(theirs, 1 - mover, move).state.outcome
        if outcome and outcome.winner == 1 - mover:
            return move
    return None
