"""What a line of play brings about, found by playing it on the engine."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from core.games.dragon.rules import turn
from core.games.dragon.rules.arena import TOWERS, Dragon, Side, Square
from core.games.dragon.rules.cards import COPIES, fresh_deck
from core.games.dragon.rules.ending import FIVE_TOWERS
from core.games.dragon.rules.moves import legal_marches
from core.games.dragon.rules.state import Duel, Position, Step, View
from core.games.protocol import Event, IllegalMove, Played


class Deed(NamedTuple):
    kind: str
    # Who gains by it.
    side: Side
    # How many moves of the line it takes.
    moves: int
    dragon: str = ""
    target: str = ""
    square: Square = ""


def spelt(dragon: Dragon) -> str:
    return f"{dragon.element}{dragon.level}"


def imagined(view: View) -> Duel:
    """A duel that its mover cannot tell from the real one, with the unseen cards in order."""
    seen = Counter((*view.hand, *view.piles[0], *view.piles[1], *view.summoned * COPIES))
    unseen = tuple((Counter(fresh_deck(view.settings.top_level)) - seen).elements())
    theirs = unseen[view.deck_size :][: view.hand_sizes[view.mover.other]]
    return Duel(
        **{each.name: getattr(view, each.name) for each in fields(Position)},
        deck=unseen[: view.deck_size],
        hands=(view.hand, theirs) if view.mover is Side.SOUTH else (theirs, view.hand),
    )


def winning_move(view: View) -> str | None:
    """The move that takes the fifth seal now, if there is one."""
    if view.step is not Step.ARENA or len(view.towers(view.mover)) != len(TOWERS) - 1:
        return None
    duel = imagined(view)
    for march in legal_marches(view):
        if march.end in TOWERS:
            outcome = _play(duel, str(march)).state.outcome
            if outcome and outcome.reason == FIVE_TOWERS:
                return str(march)
    return None


def deeds(view: View, line: Sequence[str]) -> list[Deed]:
    """The line is cut where it needs a dragon that has not yet been summoned."""
    duel = imagined(view)
    found: list[Deed] = []
    for moves, move in enumerate(line, start=1):
        try:
            played = _play(duel, move)
        except IllegalMove:
            break
        found += (deed._replace(moves=moves) for deed in _done(duel, played))
        # After its first move a line has arena moves only.
        duel = replace(played.state, step=Step.ARENA)
    return found


def replies(view: View, move: str) -> dict[Deed, str]:
    """All that the opponent can do in answer to an arena move, and by which move."""
    duel = replace(_play(imagined(view), move).state, step=Step.ARENA)
    marches = [] if duel.outcome else legal_marches(duel)
    telling = [str(march) for march in marches if march.attack or march.end in TOWERS]
    return {
        deed._replace(moves=2): reply
        for reply in telling
        for deed in _done(duel, _play(duel, reply))
        if deed.side is duel.mover
    }


def _play(duel: Duel, move: str) -> Played[Duel]:
    return turn.play(duel, duel.seat_of(duel.mover), move)


def _done(before: Duel, played: Played[Duel]) -> Iterator[Deed]:
    after, side = played.state, before.mover
    for event in played.events:
        yield from _told(before, after, event)
    for square, element in TOWERS.items():
        if element in after.towers(side) - before.towers(side):
            kind = "seal" if before.rules.has_seals else "tower"
            fifth = len(after.towers(side)) == len(TOWERS)
            dragon = spelt(after.arena[square])
            yield Deed(f"fifth_{kind}" if fifth else kind, side, 0, dragon, square=square)
    if after.outcome and after.outcome.reason in ("towers", "levels"):
        assert after.outcome.winner is not None
        yield Deed("count", after.side_of(after.outcome.winner), 0)


def _told(before: Duel, after: Duel, event: Event) -> Iterator[Deed]:
    side = before.side_of(event["seat"])
    if event["kind"] in ("reborn", "fused", "grew", "summoned"):
        square = event["square"]
        yield Deed(event["kind"], side, 0, spelt(after.arena[square]), square=square)
    elif event["kind"] == "attacked":
        dragon, target = before.arena[event["start"]], before.arena[event["end"]]
        left = event["blow"][1]
        if left > target.level:
            kind, side = "feeds", side.other
        elif left:
            kind = "weakens"
        else:
            alike = [each for each in before.arena.values() if each[:2] == target[:2]]
            needed = target.element not in before.seals[target.side]
            kind = "destroys_only" if needed and len(alike) == 1 else "destroys"
        yield Deed(kind, side, 0, spelt(dragon), spelt(target), event["end"])
