"""The open streams of one process. A change is read once, for all who watch its match."""

import asyncio
import logging
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.miniapp import limits, reading
from bot.miniapp.calls import Call
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.state import State, Viewer
from bot.ui import board_links
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.matches import open_boards
from core.matches.changes import Change
from core.refusals import Refused

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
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
    _confirm_by: float = math.inf
    _state: bytes | None = None
    _replies: list[bytes] = field(default_factory=list)
    _ended: bool = False
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def in_sight(self) -> bool:
        until = min(self._confirm_by, self.heard_at + SILENT_SECONDS)
        return self.confirmed is not None and time.monotonic() < until

    def show(self, state: bytes, version: int) -> None:
        self._state, self.version = state, version
        self._confirm_by = min(self._confirm_by, time.monotonic() + CONFIRM_SECONDS)
        self._news.set()

    def confirm(self, version: int) -> None:
        if version == self.version:
            self.confirmed, self._confirm_by = version, math.inf
        elif (self.confirmed or 0) < version < self.version:
            # It is keeping up, and the newest is on its way.
            self.confirmed, self._confirm_by = version, time.monotonic() + CONFIRM_SECONDS

    def reply(self, message: bytes) -> None:
        self._replies.append(message)
        self._news.set()

    def end(self) -> None:
        self._ended = True
        self._news.set()

    async def messages(self) -> AsyncIterator[bytes]:
        """A move's state goes before its reply."""
        while await self._news.wait() and not self._ended:
            self._news.clear()
            waiting = [self._state, *self._replies] if self._state else self._replies
            self._state, self._replies = None, []
            for message in waiting:
                yield message


class _AlreadyStarted(Exception):
    pass


class _Unseen(NamedTuple):
    """A decision whose clock stands still until these seats have been shown it."""

    version: int
    decision: int
    seat_ids: frozenset[int]


@dataclass(slots=True)
class _Audience:
    key: str
    streams: set[Stream] = field(default_factory=set)
    # Held from reading to showing, so that no older state can follow a newer.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Streams and calls that need this to stay in the hub.
    users: int = 0
    shown_version: int = 0
    heard_version: int = 0
    # Heard of and not yet shown. Below zero while one made here has yet to be heard of.
    clock_changes: int = 0
    unseen: _Unseen | None = None
    refreshing: asyncio.Task[None] | None = None

    @property
    def behind(self) -> bool:
        return bool(self.streams) and (
            self.clock_changes > 0 or self.heard_version > self.shown_version
        )

    def has_seen(self, unseen: _Unseen) -> bool:
        return unseen.seat_ids <= {
            stream.seat_id for stream in self.streams if (stream.confirmed or 0) >= unseen.version
        }


class Hub:
    def __init__(self, db: Database) -> None:
        self._db = db
        # By key within a match, since a key is only checked once the match is read.
        self._audiences: dict[int, dict[str, _Audience]] = {}
        self._streams_of: Counter[Hashable] = Counter()
        self._streams: set[Stream] = set()
        self._closed = False

    @property
    def in_use(self) -> bool:
        return bool(self._audiences)

    def seats_in_sight(self) -> set[int]:
        return {stream.seat_id for stream in self._streams if stream.seat_id and stream.in_sight}

    @asynccontextmanager
    async def stream(self, call: Call, most_seconds: float) -> AsyncIterator[Stream]:
        """Its first state is ready when it is yielded. It ends with its login at the latest."""
        key, viewer, caller = call.key, call.viewer(), call.caller
        most = limits.STREAMS_A_USER if viewer.telegram_id else limits.STREAMS_AN_ADDRESS
        if self._streams_of[caller] >= most:
            raise Refused(ApiWhy.TOO_MANY_BOARDS, boards=most)
        if self._closed or len(self._streams) >= limits.STREAMS:
            raise Refused(ApiWhy.UNAVAILABLE)
        stream = Stream(viewer)
        with self._audience(key) as audience:
            self._streams_of[caller] += 1
            self._streams.add(stream)
            lasts = min(most_seconds, call.login.seconds_left() if call.login else most_seconds)
            ending = asyncio.get_running_loop().call_later(lasts, stream.end)
            try:
                async with audience.lock:
                    first = not audience.streams
                    audience.streams.add(stream)
                    state, _ = await self._show(
                        audience, [stream], lambda: reading.look(key, [viewer])
                    )
                    if first:
                        audience.shown_version = state.match.version
                yield stream
            finally:
                ending.cancel()
                audience.streams.discard(stream)
                self._streams.remove(stream)
                self._streams_of[caller] -= 1
                if not self._streams_of[caller]:
                    del self._streams_of[caller]

    async def change(self, key: str, viewer: Viewer, work: Callable[[], State]) -> bytes:
        """Shows what `work` has made of the match, with no new read. Returns the viewer's state."""
        with self._audience(key) as audience:
            async with audience.lock:
                state, rendered = await self._show(audience, list(audience.streams), work, viewer)
                audience.shown_version = state.match.version
                return rendered[viewer]

    async def start_clock_if_seen(self, key: str) -> None:
        """Touches the database only if a clock waits, and for none but those who have seen it.

        Players who share a clock from different processes are left to the chat.
        """
        with self._audience(key) as audience:
            async with audience.lock:
                if not (audience.unseen and audience.has_seen(audience.unseen)):
                    return
                match_id, decision = board_links.match_id_in(key), audience.unseen.decision

                def start() -> State:
                    if match := open_boards.show(match_id, decision):
                        return State(match)
                    raise _AlreadyStarted

                with suppress(_AlreadyStarted):
                    await self._show(audience, list(audience.streams), start)
                    # Shown just now, so hearing of it need cost no read.
                    audience.clock_changes -= 1

    def clock_waits_for(self, key: str, stream: Stream) -> bool:
        unseen = self._audiences[board_links.match_id_in(key)][key].unseen
        return unseen is not None and stream.seat_id in unseen.seat_ids

    def hear(self, change: Change) -> None:
        for audience in self._audiences.get(change.match_id, {}).values():
            audience.clock_changes += change.version is None
            audience.heard_version = max(audience.heard_version, change.version or 0)
            if audience.behind and not audience.refreshing:
                audience.refreshing = asyncio.create_task(self._refresh(audience))

    def read_all_again(self) -> None:
        for match_id, by_key in self._audiences.items():
            for audience in by_key.values():
                audience.clock_changes = 0
            self.hear(Change(match_id, None))

    def close(self) -> None:
        self._closed = True
        for stream in self._streams:
            stream.end()

    @contextmanager
    def _audience(self, key: str) -> Iterator[_Audience]:
        match_id = board_links.match_id_in(key)
        by_key = self._audiences.setdefault(match_id, {})
        audience = by_key.get(key) or by_key.setdefault(key, _Audience(key))
        audience.users += 1
        try:
            yield audience
        finally:
            audience.users -= 1
            if not audience.users:
                del by_key[key]
            if not by_key:
                del self._audiences[match_id]

    async def _refresh(self, audience: _Audience) -> None:
        try:
            while audience.behind:
                try:
                    async with audience.lock:
                        if audience.behind:
                            await self._read(audience)
                except DATABASE_ERRORS:
                    audience.clock_changes = 1
                    await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception(
                "Match %s cannot be shown on its live boards", board_links.match_id_in(audience.key)
            )
            for stream in audience.streams:
                stream.end()
        finally:
            audience.refreshing = None

    async def _read(self, audience: _Audience) -> None:
        audience.clock_changes = 0
        streams, heard = list(audience.streams), audience.heard_version
        viewers = {stream.viewer for stream in streams}
        state, _ = await self._show(audience, streams, lambda: reading.look(audience.key, viewers))
        audience.shown_version = max(state.match.version, heard)

    async def _show(
        self, audience: _Audience, streams: list[Stream], work: Callable[[], State], *others: Viewer
    ) -> tuple[State, dict[Viewer, bytes]]:
        state, rendered, audience.unseen = await self._db(_render, work, streams, others)
        for stream in streams:
            stream.show(rendered[stream.viewer], state.match.version)
        return state, rendered


def _render(
    work: Callable[[], State], streams: list[Stream], others: tuple[Viewer, ...]
) -> tuple[State, dict[Viewer, bytes], _Unseen | None]:
    state = work()
    match = state.match
    for stream in streams if match.is_open else ():
        # They may have sat down in the chat since their stream began.
        seat = stream.viewer.seat_in(match)
        stream.seat_id = seat.pk if seat else None
    rendered = state.render([*(stream.viewer for stream in streams), *others])
    seat_ids = open_boards.waits_for(match)
    return state, rendered, _Unseen(match.version, match.decision, seat_ids) if seat_ids else None
