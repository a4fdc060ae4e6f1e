"""The open streams of one process. A change is read once, for all who watch its match."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from bot.miniapp import keys, limits, reading
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.state import State, Viewer
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.matches import open_boards
from core.matches.changes import Change
from core.refusals import Refused

log = logging.getLogger(__name__)

RETRY_SECONDS = 1


@dataclass(eq=False, slots=True)
class Stream:
    """Holds only the newest state, so a slow reader skips some and costs no memory."""

    viewer: Viewer
    seat_id: int | None = None
    _newest: bytes | None = b""
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    def show(self, state: bytes) -> None:
        if self._newest is not None:
            self._newest = state
            self._news.set()

    def end(self) -> None:
        self._newest = None
        self._news.set()

    async def events(self) -> AsyncIterator[bytes]:
        while await self._news.wait() and self._newest is not None:
            self._news.clear()
            yield b"data: %b\n\n" % self._newest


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
    clock_changed: bool = False
    refreshing: asyncio.Task[None] | None = None

    @property
    def behind(self) -> bool:
        return bool(self.streams) and (
            self.clock_changed or self.heard_version > self.shown_version
        )


class Hub:
    def __init__(self, db: Database) -> None:
        self._db = db
        # By key within a match, since a key is only checked once the match is read.
        self._audiences: dict[int, dict[str, _Audience]] = {}
        self._streams_of: Counter[Hashable] = Counter()
        self._streams: set[Stream] = set()
        self._closed = False
        # Seats that have had a stream here since `Upkeep` last took them out.
        self.seats_seen: set[int] = set()

    @property
    def in_use(self) -> bool:
        return bool(self._audiences)

    def open_seats(self) -> set[int]:
        return {stream.seat_id for stream in self._streams if stream.seat_id}

    @asynccontextmanager
    async def stream(self, key: str, viewer: Viewer, caller: Hashable) -> AsyncIterator[Stream]:
        """Its first event is ready when it is yielded."""
        most = limits.STREAMS_A_USER if viewer.telegram_id else limits.STREAMS_AN_ADDRESS
        if self._streams_of[caller] >= most:
            raise Refused(ApiWhy.TOO_MANY_BOARDS, boards=most)
        if self._closed or len(self._streams) >= limits.STREAMS:
            raise Refused(ApiWhy.UNAVAILABLE)
        stream = Stream(viewer)
        with self._audience(key) as audience:
            self._streams_of[caller] += 1
            self._streams.add(stream)
            try:
                async with audience.lock:
                    first = not audience.streams
                    audience.streams.add(stream)
                    state, _ = await self._show([stream], lambda: reading.look(key, [viewer]))
                    if first:
                        audience.shown_version = state.match.version
                yield stream
            finally:
                audience.streams.discard(stream)
                self._streams.remove(stream)
                self._streams_of[caller] -= 1
                if not self._streams_of[caller]:
                    del self._streams_of[caller]

    async def change(self, key: str, viewer: Viewer, work: Callable[[], State]) -> bytes:
        """Shows what `work` has made of the match, with no new read. Returns the viewer's state."""
        with self._audience(key) as audience:
            async with audience.lock:
                state, rendered = await self._show(list(audience.streams), work, viewer)
                audience.shown_version = state.match.version
                return rendered[viewer]

    def hear(self, change: Change) -> None:
        for audience in self._audiences.get(change.match_id, {}).values():
            audience.clock_changed |= change.version is None
            audience.heard_version = max(audience.heard_version, change.version or 0)
            if audience.behind and not audience.refreshing:
                audience.refreshing = asyncio.create_task(self._refresh(audience))

    def read_all_again(self) -> None:
        for match_id in self._audiences:
            self.hear(Change(match_id, None))

    def close(self) -> None:
        self._closed = True
        for stream in self._streams:
            stream.end()

    @contextmanager
    def _audience(self, key: str) -> Iterator[_Audience]:
        match_id = keys.match_id_in(key)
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
                    audience.clock_changed = True
                    await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception(
                "Match %s cannot be shown on its live boards", keys.match_id_in(audience.key)
            )
            for stream in audience.streams:
                stream.end()
        finally:
            audience.refreshing = None

    async def _read(self, audience: _Audience) -> None:
        audience.clock_changed = False
        streams, heard = list(audience.streams), audience.heard_version
        viewers = {stream.viewer for stream in streams}
        state, _ = await self._show(streams, lambda: reading.look(audience.key, viewers))
        audience.shown_version = max(state.match.version, heard)

    async def _show(
        self, streams: list[Stream], work: Callable[[], State], *others: Viewer
    ) -> tuple[State, dict[Viewer, bytes]]:
        state, rendered = await self._db(_render, work, streams, others)
        for stream in streams:
            stream.show(rendered[stream.viewer])
            if stream.seat_id:
                self.seats_seen.add(stream.seat_id)
        return state, rendered


def _render(
    work: Callable[[], State], streams: list[Stream], others: tuple[Viewer, ...]
) -> tuple[State, dict[Viewer, bytes]]:
    state = work()
    for stream in streams:
        seat = stream.viewer.seat_in(state.match)
        # They may have sat down in the chat since their stream began.
        if seat and seat.pk != stream.seat_id and state.match.is_open:
            open_boards.open_board(seat)
            stream.seat_id = seat.pk
    return state, state.render([*(stream.viewer for stream in streams), *others])
