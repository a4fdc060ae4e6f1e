"""What a line of play brings about, found by playing it on the engine."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import NamedTuple

from core.games.dragon.rules import turn
from core.games.dragon.rules.arena import TOWERS, Arena, Dragon, Side, Square
from core.games.dragon.rules.cards import COPIES, fresh_deck
from core.games.dragon.rules.ending import FIVE_TOWERS
from core.games.dragon.rules.moves import PASS, legal_marches
from core.games.dragon.rules.state import Duel, Position, Step, View
from core.games.protocol import Event, IllegalMove, Played

KILLS = ("destroys_only", "destroys")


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
    stage = _Stage.of(view)
    found: list[Deed] = []
    for move in line:
        try:
            stage, done = stage.after(move)
        except IllegalMove:
            break
        found += done
    return found


def done_anyway(view: View, line: Sequence[str]) -> list[Deed]:
    """With a pass in place of the line's first move, and of each move that needed it."""
    stage, found = _Stage.of(view).after(PASS)
    for move in line[1:]:
        if stage.duel.outcome:
            break
        stage, done = stage.after(move if move in map(str, legal_marches(stage.duel)) else PASS)
        found += done
    return found


def replies(view: View, move: str) -> dict[Deed, str]:
    """All that the opponent can do in answer to an arena move, and by which move."""
    stage, _ = _Stage.of(view).after(move)
    if stage.duel.outcome:
        return {}
    marches = legal_marches(stage.duel)
    telling = [str(march) for march in marches if march.attack or march.end in TOWERS]
    return {
        deed: reply
        # A pass can win at the count.
        for reply in (*telling, PASS)
        for deed in stage.after(reply)[1]
        if deed.side is stage.duel.mover
    }


def lost_for_nothing(view: View, move: str) -> tuple[Deed, str] | None:
    """The kill and its move, if a walk takes one's strongest dragon from safety to its death.

    Not if the walk captures a tower, or the killer can be destroyed in return.
    """
    walk = next((m for m in legal_marches(view) if str(m) == move and not m.attack), None)
    levels = [dragon.level for dragon in view.arena.values() if dragon.side is view.mover]
    if view.step is not Step.ARENA or not walk or view.arena[walk.start].level < max(levels):
        return None
    before = _Stage.of(view)
    stage, done = before.after(move)
    if any(deed.side is view.mover for deed in done) or _kills(before.after(PASS)[0], walk.start):
        return None
    for kill, (after, (deed, *_)) in _kills(stage, walk.end).items():
        if not _kills(after, walk.end):
            return deed, kill
    return None


def _kills(stage: "_Stage", square: Square) -> dict[str, tuple["_Stage", list[Deed]]]:
    marches = [] if stage.duel.outcome else legal_marches(stage.duel)
    blows = {str(m): stage.after(str(m)) for m in marches if m.attack and m.end == square}
    return {move: then for move, then in blows.items() if then[1][0].kind in KILLS}


def _play(duel: Duel, move: str) -> Played[Duel]:
    return turn.play(duel, duel.seat_of(duel.mover), move)


class _Stage(NamedTuple):
    """Part of the way through a line, whose reader sees only its first board and first move."""

    shown: Arena
    duel: Duel
    # By where each dragon is now: what it is on that board, and where that move leaves it.
    known: dict[Square, tuple[Dragon, Square]]
    moves: int = 0

    @classmethod
    def of(cls, view: View) -> "_Stage":
        known = {square: (dragon, square) for square, dragon in view.arena.items()}
        return cls(view.arena, imagined(view), known)

    def after(self, move: str) -> tuple["_Stage", list[Deed]]:
        played, known = _play(self.duel, move), dict(self.known)
        arena = played.state.arena
        for event in played.events:
            if event["kind"] == "summoned":
                known[event["square"]] = arena[event["square"]], event["square"]
            elif "start" in event and event["start"] not in arena:
                dragon, square = known.pop(event["start"])
                known[event["end"]] = dragon, square if self.moves else event["end"]
        # After its first move a line has arena moves only.
        after = _Stage(self.shown, played.state.but(step=Step.ARENA), known, self.moves + 1)
        return after, list(_done(self, after, played.events))


def _done(before: _Stage, after: _Stage, events: Sequence[Event]) -> Iterator[Deed]:
    duel, side = after.duel, before.duel.mover
    for event in events:
        if event["kind"] == "attacked":
            yield _blow(before, event)
        elif event["kind"] in ("reborn", "fused", "grew", "summoned"):
            dragon, (_, square) = duel.arena[event["square"]], after.known[event["square"]]
            sealed = event["kind"] == "summoned" and dragon.element in duel.seals[side]
            kind = "summoned_sealed" if sealed else event["kind"]
            yield Deed(kind, dragon.side, after.moves, spelt(dragon), square=square)
    for square, element in TOWERS.items():
        if element in duel.towers(side) - before.duel.towers(side):
            kind = "seal" if duel.rules.has_seals else "tower"
            kind = f"fifth_{kind}" if len(duel.towers(side)) == len(TOWERS) else kind
            yield Deed(kind, side, after.moves, spelt(after.known[square][0]), square=square)
    if duel.outcome and duel.outcome.reason in ("towers", "levels"):
        assert duel.outcome.winner is not None
        yield Deed("count", duel.side_of(duel.outcome.winner), after.moves)


def _blow(before: _Stage, event: Event) -> Deed:
    duel, side = before.duel, before.duel.mover
    (dragon, _), (target, square) = before.known[event["start"]], before.known[event["end"]]
    struck, left = duel.arena[event["end"]], event["blow"][1]
    if left > struck.level:
        kind, side = "feeds", side.other
    elif left:
        kind = "weakens"
    else:
        alone = all(
            sum(each[:2] == target[:2] for each in arena.values()) == 1
            for arena in (before.shown, duel.arena)
        )
        needed = struck.element is target.element and target.element not in duel.seals[target.side]
        kind = "destroys_only" if needed and alone else "destroys"
    return Deed(kind, side, before.moves + 1, spelt(dragon), spelt(target), square)
