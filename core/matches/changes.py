"""Telling everyone who shows a match that it has changed, once the change is committed.

It is only a prompt to read the match: whoever follows it also looks for itself now and then.
"""

from collections.abc import Callable
from typing import NamedTuple, NoReturn

from django.utils import timezone

from core.db.notifications import listen, notify, save_and_notify
from core.models import Match

CHANNEL = "dragonbowl_changes"


class Change(NamedTuple):
    match_id: int
    # None when the clock has started or stopped, which makes no new version.
    version: int | None


def publish(match: Match) -> None:
    """Saves a locked match under a new version, so that its screens are drawn again."""
    match.version += 1
    match.changed_at = timezone.now()
    save_and_notify(match, channel=CHANNEL, message=f"{match.pk}:{match.version}")


def publish_clock(match: Match) -> None:
    """Saves a locked match's clock, which only a live board shows running."""
    columns = "deadline", "excused_until", "due_at", "unshown_since", "unreachable_since"
    save_and_notify(match, *columns, channel=CHANNEL, message=f"{match.pk}:")


def announce(match_id: int, version: int) -> None:
    """For a version that was saved some other way, or that a screen has yet to show."""
    notify(CHANNEL, f"{match_id}:{version}")


async def follow(
    on_change: Callable[[Change], None], on_connect: Callable[[], None] = lambda: None
) -> NoReturn:
    """Runs until cancelled. Changes made before an `on_connect` may have gone unheard."""

    def on_message(message: str) -> None:
        match_id, version = message.split(":")
        on_change(Change(int(match_id), int(version) if version else None))

    await listen(CHANNEL, on_message, on_connect)
