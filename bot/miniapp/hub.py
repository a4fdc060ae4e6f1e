"""The open streams of one process. A change is read once, for all who watch its match."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, NoReturn

from bot.miniapp import limits, playing, reading
from bot.miniapp.calls import Call
from bot.miniapp.held_states import HeldStates
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.state import State, Viewer
from bot.miniapp.streams import Stream
from bot.ui import board_links
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.matches import held, open_boards
from core.matches.changes import Change
from core.models import Match, Move
from core.refusals import Refused

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
# Clocks that start within so long share a commit, and one that a move overtakes needs none.
CLOCK_SECONDS = 0.25

_Shown = dict[Viewer, bytes]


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
    clock_changed: bool = False
    unseen: _Unseen | None = None
    refreshing: asyncio.Task[None] | None = None

    @property
    def behind(self) -> bool:
        newer = self.clock_changed or self.heard_version > self.shown_version
        return newer and bool(self.streams)

    def has_seen(self, unseen: _Unseen) -> bool:
        return unseen.seat_ids <= {
            stream.seat_id for stream in self.streams if (stream.confirmed or 0) >= unseen.version
        }


class Hub:
    def __init__(self, db: Database) -> None:
        self._db, self._writer, self._held = db, held.Writer(db), HeldStates()
        # By key within a match, since a key is only checked once the match is read.
        self._audiences: dict[int, dict[str, _Audience]] = {}
        self._streams_of: Counter[Hashable] = Counter()
        self._streams: dict[Stream, _Audience] = {}
        self._closed = False
        # By key, the decisions that have been seen and whose clocks are about to start.
        self._seen: dict[str, int] = {}
        self._any_seen = asyncio.Event()

    async def run(self) -> None:
        """Ends every stream when it is cancelled."""
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._writer.follow(self.hear, self.read_all_again))
                await self._start_clocks(group)
        finally:
            self._closed = True
            for stream in self._streams:
                stream.end()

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
            self._streams[stream] = audience
            lasts = min(most_seconds, call.login.seconds_left() if call.login else most_seconds)
            ending = asyncio.get_running_loop().call_later(lasts, stream.end)
            try:
                async with audience.lock:
                    first = not audience.streams
                    audience.streams.add(stream)
                    state, shown = await self._look(key, {viewer})
                    self._show(audience, [stream], state, shown)
                    if first:
                        audience.shown_version = state.match.version
                yield stream
            finally:
                ending.cancel()
                audience.streams.discard(stream)
                del self._streams[stream]
                self._streams_of[caller] -= 1
                if not self._streams_of[caller]:
                    del self._streams_of[caller]

    async def state(self, key: str, viewer: Viewer) -> bytes:
        state, shown = await self._look(key, {viewer})
        self._held.keep(key, state)
        return shown[viewer]

    async def move(self, call: Call, body: dict[str, Any]) -> bytes:
        """Shows the move to all who watch, with no new read. Returns the caller's state."""
        user, decision, move = call.user(), body.get("decision"), body.get("move")
        if type(decision) is not int or not isinstance(move, str):
            raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"decision": 1, "move": "…"}')
        key, viewer = call.key, call.viewer()
        with self._audience(key) as audience:
            async with audience.lock:
                shown = await self._change(
                    audience,
                    partial(playing.move_held, user, decision, move),
                    partial(playing.move, key, user, decision, move),
                    viewer,
                )
                return shown[viewer]

    def confirm(self, stream: Stream, version: int) -> None:
        """Players who share a clock from different processes are left to the chat."""
        stream.confirm(version)
        audience = self._streams[stream]
        if audience.unseen and audience.has_seen(audience.unseen):
            self._seen[audience.key] = audience.unseen.decision
            self._any_seen.set()

    def hear(self, change: Change) -> None:
        for audience in self._audiences.get(change.match_id, {}).values():
            audience.clock_changed |= change.version is None
            audience.heard_version = max(audience.heard_version, change.version or 0)
            if audience.behind and not audience.refreshing:
                audience.refreshing = asyncio.create_task(self._refresh(audience))

    def read_all_again(self) -> None:
        for match_id in self._audiences:
            self.hear(Change(match_id, None))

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
                    audience.clock_changed = True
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
        audience.clock_changed = False
        streams, heard = list(audience.streams), audience.heard_version
        state, shown = await self._look(audience.key, {stream.viewer for stream in streams})
        self._show(audience, streams, state, shown)
        audience.shown_version = max(state.match.version, heard)

    async def _start_clocks(self, group: asyncio.TaskGroup) -> NoReturn:
        while True:
            await self._any_seen.wait()
            await asyncio.sleep(CLOCK_SECONDS)
            self._any_seen.clear()
            for key in self._seen:
                group.create_task(self._start_clock(key))

    async def _start_clock(self, key: str) -> None:
        with self._audience(key) as audience:
            async with audience.lock:
                if (decision := self._seen.pop(key, None)) is None:
                    return
                try:
                    await self._change(
                        audience,
                        lambda match: [] if open_boards.show(match, decision) else None,
                        partial(playing.start_clock, key, decision),
                    )
                except DATABASE_ERRORS:
                    self._seen.setdefault(key, decision)
                    asyncio.get_running_loop().call_later(RETRY_SECONDS, self._any_seen.set)
                except Exception:
                    log.exception("Match %s cannot start its clock", board_links.match_id_in(key))

    async def _change(
        self,
        audience: _Audience,
        on_held: Callable[[Match], list[Move] | None],
        with_lock: Callable[[], State],
        *others: Viewer,
    ) -> _Shown:
        """The same work in two ways, of which one is stored."""
        streams = list(audience.streams)
        viewers = {*(stream.viewer for stream in streams), *others}

        def change_held(state: State, match: Match) -> tuple[list[Stream], _Shown] | None:
            """It renders too, while the processor's cache still has the match."""
            if (made := on_held(match)) is None:
                return None
            state.recent = made
            if made or others:
                return streams, state.render(viewers)
            # Only the clock has changed.
            behind = [stream for stream in streams if not stream.has_shown(match.version)]
            return behind, state.render({stream.viewer for stream in behind}) if behind else {}

        stored = None
        if state := self._held.take(audience.key):
            in_sight = {stream.seat_id for stream in streams if stream.in_sight}
            state.match.wakes_bot = not state.seats_in_chat <= in_sight
            stored = await self._writer.change(state.match, partial(change_held, state))
        if state and stored:
            behind, shown = stored
            for stream in set(streams).difference(behind):
                stream.reply(state.render_clock())
            streams = behind
        else:
            state, shown = await self._db(_rendered, with_lock, viewers)
        self._show(audience, streams, state, shown)
        audience.shown_version = state.match.version
        return shown

    async def _look(self, key: str, viewers: set[Viewer]) -> tuple[State, _Shown]:
        return await self._db(_rendered, partial(reading.look, key, viewers), viewers)

    def _show(
        self, audience: _Audience, streams: list[Stream], state: State, shown: _Shown
    ) -> None:
        match, key = state.match, audience.key
        for stream in streams:
            # They may have sat down in the chat since their stream began.
            if match.is_open:
                seat = stream.viewer.seat_in(match)
                stream.seat_id = seat.pk if seat else None
            stream.show(shown[stream.viewer], match.version)
        seat_ids = open_boards.waits_for(match)
        audience.unseen = _Unseen(match.version, match.decision, seat_ids) if seat_ids else None
        if not seat_ids or self._seen.get(key) != match.decision:
            self._seen.pop(key, None)
        self._held.keep(key, state)


def _rendered(read: Callable[[], State], viewers: set[Viewer]) -> tuple[State, _Shown]:
    state = read()
    return state, state.render(viewers)
