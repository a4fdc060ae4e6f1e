"""What waits to be sent to one open board, and whether its player is looking."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from bot.miniapp.state import Viewer

# A board is out of sight once it has owed a confirmation for so long,
CONFIRM_SECONDS = 2
# or has said nothing for so long. A player's page pings every three seconds.
SILENT_SECONDS = 6


@dataclass(eq=False, slots=True)
class Stream:
    """One socket or event stream. It holds only the newest state, so a slow reader skips some."""

    viewer: Viewer
    seat_id: int | None = None
    # The newest that it was sent, and the newest that it says it has shown.
    version: int = 0
    confirmed: int | None = None
    heard_at: float = 0
    ended: bool = False
    # Called when there is something to `take`, or it has ended.
    on_news: Callable[[], object] = lambda: None
    _confirm_by: float = math.inf
    _state: bytes | None = None
    _replies: list[bytes] = field(default_factory=list)

    @property
    def in_sight(self) -> bool:
        until = min(self._confirm_by, self.heard_at + SILENT_SECONDS)
        return self.confirmed is not None and time.monotonic() < until

    def has_shown(self, version: int) -> bool:
        return self.confirmed == version and not self._state

    def show(self, state: bytes, version: int) -> None:
        self._state, self.version = state, version
        self._confirm_by = min(self._confirm_by, time.monotonic() + CONFIRM_SECONDS)
        self.on_news()

    def confirm(self, version: int) -> None:
        if version == self.version:
            self.confirmed, self._confirm_by = version, math.inf
        elif (self.confirmed or 0) < version < self.version:
            # It is keeping up, and the newest is on its way.
            self.confirmed, self._confirm_by = version, time.monotonic() + CONFIRM_SECONDS

    def reply(self, message: bytes) -> None:
        self._replies.append(message)
        self.on_news()

    def reply_with_state(self, message: bytes) -> None:
        """As one object, since each message costs both ends a waking."""
        state, self._state = self._state, None
        self.reply(state[:-1] + b"," + message[1:] if state else message)

    def end(self) -> None:
        self.ended = True
        self.on_news()

    def take(self) -> list[bytes]:
        waiting = [*self._replies, self._state] if self._state else self._replies
        self._state, self._replies = None, []
        return waiting

    async def messages(self) -> AsyncIterator[bytes]:
        news = asyncio.Event()
        self.on_news = news.set
        while not self.ended:
            news.clear()
            for message in self.take():
                yield message
            await news.wait()
