"""Picking the one thing worth saying about a move, from what its line of play brings about."""

from collections.abc import Iterable, Sequence

from core.games.dragon.review.deeds import (
    KILLS,
    Deed,
    deeds,
    done_anyway,
    lost_for_nothing,
    replies,
    spelt,
)
from core.games.dragon.review.shape import Reason
from core.games.dragon.rules.arena import REBIRTH, TOWER_OF, distance
from core.games.dragon.rules.cards import CARDS, COPIES
from core.games.dragon.rules.moves import PASS
from core.games.dragon.rules.state import March, Step, View

_WINS = ("fifth_seal", "fifth_tower", "count")
_CAPTURES = ("seal", "tower")
# The weightiest first.
_RANKS = (_WINS, KILLS, _CAPTURES, ("feeds", "weakens"))
_RANK = {kind: rank for rank, kinds in enumerate(_RANKS) for kind in kinds}
# Short of a win, a player cannot be expected to follow a longer line.
MOST_MOVES = 5


def reason_against(
    view: View, played: Sequence[str], better: Sequence[str]
) -> tuple[Reason, list[str]]:
    """Why one line is worse than another, with the moves that show it."""
    if cards := _for_the_hand(view, better[0], played[0]):
        return _reason(view, cards), [better[0] if cards.side is view.mover else played[0]]
    bad, good = deeds(view, played), deeds(view, better)
    lost = _beyond([deed for deed in bad if deed.side is not view.mover], good)
    missed = _beyond(_gains(view, good), bad)
    # A win in one move is what there is to say, whatever else followed.
    wins = [deed for deed in good if deed[:3] in {(kind, view.mover, 1) for kind in _WINS}]
    deed = _weightiest(wins or [*lost, *missed])
    if not (deed and deed.kind in _WINS) and (kill := lost_for_nothing(view, played[0])):
        return _reason(view, kill[0]), [played[0], kill[1]]
    fed = [each for each in _beyond(bad, deeds(view, better[:1])) if _feeds_at_once(each)]
    if fed and (not deed or (deed.kind not in _WINS and _is_later(view, deed))):
        deed = fed[0]
    if view.step is Step.ARENA and not (deed and deed.kind in _RANK):
        # The search may put off a kill that cannot be escaped, until past the end of its line.
        answers = replies(view, played[0])
        if allowed := _weightiest(_beyond(answers, replies(view, better[0]))):
            return _reason(view, allowed), [played[0], answers[allowed]]
    deed = deed or _quiet(view, better[0])
    line = better if deed.side is view.mover else played
    return _reason(view, deed), list(line[: deed.moves])


def gives_away(view: View, played: str, better: str) -> bool:
    """Whether the one move lets the opponent destroy a dragon or win at once, and the other not."""
    if view.step is not Step.ARENA:
        return False
    allowed = _beyond(replies(view, played), replies(view, better))
    return any(deed.kind in _WINS + KILLS for deed in allowed)


def win_left_open(view: View, move: str) -> Reason | None:
    """How the opponent wins at once in answer to an arena move, if they can."""
    if view.step is not Step.ARENA:
        return None
    win = _weightiest(deed for deed in replies(view, move) if deed.kind in _WINS)
    return _reason(view, win) if win else None


def sacrifice(view: View, move: str) -> Reason | None:
    """A kill that an arena move allows, and a pass would not."""
    if view.step is not Step.ARENA:
        return None
    allowed = _beyond(replies(view, move), replies(view, PASS))
    kill = _weightiest(deed for deed in allowed if deed.kind in KILLS)
    return _reason(view, kill) if kill else None


def reason_to_play(view: View, line: Sequence[str]) -> Reason:
    """If it is `theirs`, the move prevents it."""
    move = line[0]
    if view.step is not Step.ARENA:
        return _reason(view, _card(view, move))
    gains = _beyond(_gains(view, deeds(view, line)), [])
    at_once = [deed for deed in gains if deed.moves == 1]
    stopped = _beyond(replies(view, PASS), replies(view, move))
    earned = gains if move == PASS else _beyond(gains, done_anyway(view, line))
    wins = [deed for deed in earned + stopped if deed.kind in _WINS]
    deed = _weightiest(wins) or _weightiest(at_once) or _weightiest(stopped + earned)
    return _reason(view, deed or _quiet(view, move))


def _gains(view: View, some: Iterable[Deed]) -> list[Deed]:
    """Being fed is the opponent's doing, and no reason for a move."""
    return [deed for deed in some if deed.side is view.mover and deed.kind != "feeds"]


def _feeds_at_once(deed: Deed) -> bool:
    return deed.kind == "feeds" and deed.moves == 1


def _is_later(view: View, deed: Deed) -> bool:
    # A card step's line holds one move more, and the opponent's turn follows one's own.
    return deed.moves > 1 + (view.step is not Step.ARENA) + (deed.side is not view.mover)


def _beyond(some: Iterable[Deed], others: Iterable[Deed]) -> list[Deed]:
    """Those that are near enough to tell, and do not happen either way."""
    shared = set(map(_gist, others))
    near = (deed for deed in some if deed.moves <= MOST_MOVES or deed.kind in _WINS)
    return [deed for deed in near if _gist(deed) not in shared]


def _gist(deed: Deed) -> tuple[object, ...]:
    """A loss is the same whoever strikes, wherever and at whatever level."""
    if deed.kind in _WINS:
        return deed.side, _WINS
    if deed.kind in _CAPTURES:
        return deed.side, deed.square
    about = (deed.target or deed.dragon).rstrip("0123456789")
    return deed.side, KILLS if deed.kind in KILLS else deed.kind, about


def _weightiest(some: Iterable[Deed]) -> Deed | None:
    def order(deed: Deed) -> tuple[int, int]:
        return _RANK.get(deed.kind, len(_RANKS)), deed.moves

    return min(some, key=order, default=None)


def _for_the_hand(view: View, better: str, played: str) -> Deed | None:
    """None where the difference lies in the arena."""
    verb, *named = played.split()
    if view.step is Step.ARENA or verb == "summon":
        return None
    if verb != "discard" or better.startswith("summon"):
        return _card(view, better)
    card, other = CARDS[named[0]], view.mover.other
    if view.shown and card in view.shown[other]:
        return Deed("collects", other, 1, str(card))
    if card in view.piles[view.mover]:
        return Deed("takes_both", other, 1, str(card))
    kind = ("keeps_card", "keeps_pair", "keeps_triple")[view.hand.count(card) - 1]
    return Deed(kind, view.mover, 1, str(card))


def _card(view: View, move: str) -> Deed:
    verb, *named = move.split()
    if verb == "summon":
        return deeds(view, [move])[0]
    if verb == "draw":
        return Deed("new_card", view.mover, 1)
    card = CARDS[named[0]] if named else view.claimable
    assert card
    copies = view.hand.count(card)
    if verb == "discard":
        pairs = any(view.hand.count(each) > 1 for each in view.hand)
        kind = "spares_single" if copies == 1 and pairs else "spares"
    elif copies < COPIES - 1 and copies + view.piles[view.mover.other].count(card) == COPIES:
        kind = "triple_in_sight"
    else:
        kind = ("card", "pair", "triple")[copies]
    return Deed(kind, view.mover, 1, str(card))


def _quiet(view: View, move: str) -> Deed:
    """For a move whose line shows no blow and no seal."""
    if move == PASS:
        return Deed("stays", view.mover, 1)
    if view.step is not Step.ARENA:
        return _card(view, move)
    march = March.parse(move)
    dragon = view.arena[march.start]
    if dragon.element in view.seals[view.mover]:
        kind, goals = "nears_rebirth", list(REBIRTH[view.mover])
    else:
        kind, goals = "nears_tower", [TOWER_OF[dragon.element]]
    was, now = (
        min(distance(square, goal) for goal in goals) for square in (march.start, march.end)
    )
    if march.attack:
        return Deed("strikes", view.mover, 1, spelt(dragon), square=march.end)
    return Deed(kind if now < was else "stands", view.mover, 1, spelt(dragon), square=march.end)


def _reason(view: View, deed: Deed) -> Reason:
    theirs = deed.side is not view.mover
    reason: Reason = {"kind": deed.kind, "theirs": theirs, "later": _is_later(view, deed)}
    if deed.dragon:
        reason["dragon"] = deed.dragon
    if deed.target:
        reason["target"] = deed.target
    if deed.square:
        reason["square"] = deed.square
    return reason
