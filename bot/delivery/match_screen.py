"""Which screen a tracked message shows."""

from django.db.models import Q, QuerySet

from bot.features.finding.screens import offer_screen
from bot.features.lobby.screens import lobby_screen
from bot.games.registry import FRONTENDS
from bot.models import Place, TrackedMessage
from bot.ui.scene import Scene
from bot.ui.screen import Screen
from core.db.prepared import prepared
from core.games.protocol import By, Event
from core.models import Match, Move

MOVES_RETOLD = 40


def screen_of(tracked: TrackedMessage, bot_name: str) -> Screen:
    match = tracked.match
    if match.started_at is None and match.venue.by_offer:
        return offer_screen(Scene(match, bot_name, Place.PRIVATE, tracked.seat))
    if match.started_at is None:
        return lobby_screen(Scene(match, bot_name))
    scene = Scene(
        match,
        bot_name,
        Place(tracked.place),
        tracked.seat,
        news=_news(match, tracked),
        chosen=tracked.chosen if tracked.chosen_at_decision == match.decision else "",
        resigning=tracked.resigning if tracked.asks_to_resign else None,
    )
    return FRONTENDS[match.game].screen(scene)


def _news(match: Match, tracked: TrackedMessage) -> list[tuple[Event, By]]:
    """The last turns, and all since it was last drawn, so that a skipped frame hides nothing."""
    since = match.turn - FRONTENDS[match.game].turns_retold + (not match.is_open)
    unseen = tracked.shown_moves if tracked.message_id else match.move_count
    moves = _retold(match.pk, match.move_count - MOVES_RETOLD, match.move_count, since, unseen)
    return [(event, By(by)) for by, events in moves for event in events]


@prepared
def _retold(
    match_id: int, first: int, last: int, since_turn: int, after_move: int
) -> QuerySet[Move, tuple[str, list[Event]]]:
    moves = Move.objects.filter(match=match_id, number__gte=first, number__lte=last)
    fresh = moves.filter(Q(turn__gte=since_turn) | Q(number__gt=after_move))
    return fresh.order_by("number").values_list("by", "events")
