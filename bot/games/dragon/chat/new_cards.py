"""The cards that came to a hand without a tap of its owner's."""

from collections import Counter

from bot.ui.scene import Scene
from core.games.dragon.rules.cards import Card, Cards
from core.games.dragon.rules.state import Step, View
from core.games.protocol import By, IllegalMove
from core.games.registry import chance_of, engine_of
from core.models import Match


def new_cards(scene: Scene) -> Cards:
    """All that the mover has gained this turn, if a refill or a forced draw had a part in it."""
    view: View = scene.view
    if view.side is not view.mover or view.step is Step.ARENA or not _came_unasked(scene):
        return ()
    try:
        before = _hand_as_turn_began(scene.match)
    except IllegalMove:
        # The audit reports such a match. Its panel must still be shown.
        return ()
    return tuple((Counter(view.hand) - before).elements())


def _came_unasked(scene: Scene) -> bool:
    """A refill starts with the opponent's pile, and may go on from the deck."""
    return any(
        event["kind"] == "took" or (by is By.AUTO and event["kind"] in ("drew", "claimed"))
        for event, by in scene.news
        if event["seat"] == scene.seat
    )


def _hand_as_turn_began(match: Match) -> Counter[Card]:
    """Played again from the start, since no stored event may name a card from the deck."""
    game, chance = engine_of(match), chance_of(match)
    state = game.start(match.rules, len(match.seated), chance)
    # The opponent's last move brings the refill with it, so their turn is left out.
    earlier = match.moves.filter(turn__lt=match.turn - 1).order_by("number")
    for seat, move in earlier.values_list("seat", "move"):
        state = game.play(state, seat, move, chance).state
    return Counter(game.view(state, match.turn_seat).hand)
