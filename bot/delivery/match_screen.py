"""Which screen a tracked message shows."""

from bot.delivery.snapshots import Snapshot
from bot.features.finding.screens import offer_screen
from bot.features.lobby.screens import lobby_screen
from bot.games.registry import FRONTENDS
from bot.models import Place, TrackedMessage
from bot.ui.scene import Scene
from bot.ui.screen import Screen
from core.games.protocol import By, Event


def screen_of(tracked: TrackedMessage, bot_name: str, snapshot: Snapshot | None = None) -> Screen:
    match = tracked.match
    if match.started_at is None and match.venue.by_offer:
        return offer_screen(Scene(match, bot_name, Place.PRIVATE, tracked.seat))
    if match.started_at is None:
        return lobby_screen(Scene(match, bot_name))
    news = _news(tracked, snapshot or Snapshot(match))
    return FRONTENDS[match.game].screen(_scene(tracked, bot_name, news))


def is_unchanged(tracked: TrackedMessage, bot_name: str) -> bool:
    """Whether its game can tell, with no screen made, that the message needs no edit."""
    if not (tracked.frame and tracked.match.started_at) or tracked.seat == tracked.match.turn_seat:
        return False
    return tracked.frame == FRONTENDS[tracked.match.game].frame(_scene(tracked, bot_name, []))


def _scene(tracked: TrackedMessage, bot_name: str, news: list[tuple[Event, By]]) -> Scene:
    return Scene(
        tracked.match,
        bot_name,
        Place(tracked.place),
        tracked.seat,
        news=news,
        chosen=tracked.chosen if tracked.chosen_at_decision == tracked.match.decision else "",
        resigning=tracked.resigning if tracked.asks_to_resign else None,
    )


def _news(tracked: TrackedMessage, snapshot: Snapshot) -> list[tuple[Event, By]]:
    """The last turns, and all since it was last drawn, so that a skipped frame hides nothing."""
    match = tracked.match
    since = match.turn - FRONTENDS[match.game].turns_retold + (not match.is_open)
    unseen = tracked.shown_moves if tracked.message_id else match.move_count
    return snapshot.news(since, unseen)
