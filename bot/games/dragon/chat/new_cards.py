"""The cards that came to a hand without a tap of its owner's."""

from collections import Counter

from django.db.models import QuerySet

from bot.ui.scene import Scene
from core.db.prepared import prepared
from core.games.dragon.rules.cards import CARDS, COPIES, HAND_SIZE, Card, Cards
from core.games.dragon.rules.state import Step, View
from core.games.dragon.rules.turn import deal
from core.games.protocol import By
from core.games.registry import chance_of
from core.models import Match, Move

# What a move after the refill does to the size of a hand.
_GROWTH = {"draw": 1, "claim": 1, "call": 1, "summon": -COPIES, "discard": -1}


def new_cards(scene: Scene) -> Cards:
    """All that the mover has gained this turn, if a refill or a forced draw had a part in it."""
    view: View = scene.view
    if view.side is not view.mover or view.step is Step.ARENA or not _came_unasked(scene):
        return ()
    return tuple((Counter(view.hand) & gained_this_turn(scene.match, view)).elements())


def _came_unasked(scene: Scene) -> bool:
    """A refill starts with the opponent's pile, and may go on from the deck."""
    return any(
        event["kind"] == "took" or (by is By.AUTO and event["kind"] in ("drew", "claimed"))
        for event, by in scene.news
        if event["seat"] == scene.seat
    )


def gained_this_turn(match: Match, view: View) -> Counter[Card]:
    """No stored move names a card from the deck, so those are what the moves leave unexplained."""
    gained: Counter[Card] = Counter()
    # Too high if the last refill fell short, but then the deck has had nothing to give since.
    size_before, discarded = HAND_SIZE, ""
    for turn, move in _moves_since(match.pk, match.turn - 2, match.move_count):
        verb, card, *_ = *move.split(), discarded
        if turn == match.turn - 2:
            size_before += _GROWTH.get(verb, 0)
        elif verb == "discard":
            discarded = card
        elif turn == match.turn and verb != "draw" and card in CARDS:
            gained[CARDS[card]] += -COPIES if verb == "summon" else 1
    if (dealt := len(view.hand) - size_before - gained.total()) > 0:
        deck = deal(view.settings, chance_of(match)).deck
        gained.update(deck[: len(deck) - view.deck_size][-dealt:])
    return +gained


@prepared
def _moves_since(match_id: int, turn: int, last: int) -> QuerySet[Move, tuple[int, str]]:
    moves = Move.objects.filter(match=match_id, turn__gte=turn, number__lte=last)
    return moves.order_by("number").values_list("turn", "move")
