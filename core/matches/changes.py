"""Telling everyone who shows a match that it has changed, once the change is committed.

It is only a prompt to read the match: whoever follows it also looks for itself now and then.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from django.db.models import Model
from django.utils import timezone

from core.db.listener import Listener
from core.db.notifications import notify, save_and_notify
from core.models import Match

CHANNEL = "dragonbowl_changes"
# For a change that need not wake the bot.
BOARDS_CHANNEL = "dragonbowl_boards"
CLOCK_COLUMNS = "deadline", "excused_until", "due_at", "unshown_since", "unreachable_since"

# By the identity of each match that is being changed without its lock, the rows to add with it.
_unsaved: dict[int, list[Model]] = {}


class Change(NamedTuple):
    match_id: int
    # None for a change that makes no new version, as when the clock starts or stops.
    version: int | None


def publish(match: Match, adding: Sequence[Model] = ()) -> None:
    """Saves a locked match under a new version, so that its screens are drawn again."""
    match.version += 1
    match.changed_at = timezone.now()
    if id(match) in _unsaved:
        _unsaved[id(match)] += adding
    else:
        columns = match.changed_columns()
        save_and_notify(match, *columns, news=news_of(match, new_version=True), adding=adding)
        if match.previous_id and not match.move_count:
            # The result before it shows whether a rematch is on offer.
            notify(CHANNEL, f"{match.previous_id}:")


def publish_clock(match: Match) -> None:
    """Saves a locked match's clock, which only a live board shows running."""
    if id(match) not in _unsaved:
        # Noted, so that a column which is set back afterwards is written again.
        match.changed_columns()
        save_and_notify(match, *CLOCK_COLUMNS, news=news_of(match, new_version=False))


@contextmanager
def unsaved(match: Match) -> Iterator[list[Model]]:
    """Leaves it to the caller to save and announce the match, with the rows that this yields."""
    try:
        yield _unsaved.setdefault(id(match), [])
    finally:
        del _unsaved[id(match)]


def news_of(match: Match, new_version: bool) -> tuple[str, str]:
    """The channel and the message."""
    channel = CHANNEL if new_version and match.wakes_bot else BOARDS_CHANNEL
    return channel, f"{match.pk}:{match.version if new_version else ''}"


def read(message: str) -> Change:
    match_id, version = message.split(":")
    return Change(int(match_id), int(version) if version else None)


def announce(match_id: int, version: int) -> None:
    """For a version that was saved some other way, or that a screen has yet to show."""
    notify(CHANNEL, f"{match_id}:{version}")


async def follow(
    on_change: Callable[[Change], None], on_connect: Callable[[], None] = lambda: None
) -> NoReturn:
    """Runs until cancelled. Changes made before an `on_connect` may have gone unheard."""
    await Listener(CHANNEL).run(lambda message: on_change(read(message)), on_connect)
