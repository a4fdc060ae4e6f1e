"""A match as one viewer may see it. All of its position comes through `engine.view`."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from contextvars import copy_context
from functools import cached_property
from typing import Any, NamedTuple

import orjson
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.miniapp import levels
from bot.miniapp.page_json import log_json
from bot.models import TrackedMessage
from bot.ui.board_links import key_of
from bot.ui.scene import (
    restored_line,
    season_line,
    set_aside_line,
    time_outs_line,
    void_verdict,
    voided_line,
)
from bot.ui.share_links import has_shareable_result
from bot.ui.text import name_of, names_of
from core.db.prepared import prepared
from core.games.protocol import Json
from core.games.registry import engine_of, has_aids, policy_of, position_of, view_of
from core.matches import aids, deadlines, rematches
from core.matches.moves import legal_moves
from core.models import Match, Move, Seat, Status, Transfer
from core.reviews.asking import can_review


class Viewer(NamedTuple):
    # None for someone who has not logged in.
    telegram_id: int | None
    language: str

    def seat_in(self, match: Match) -> Seat | None:
        return match.seat_of(self.telegram_id) if self.telegram_id else None


def encode(answer: Json) -> bytes:
    return orjson.dumps(answer, default=_plain, option=orjson.OPT_NON_STR_KEYS)


def _plain(value: object) -> list[object]:
    if not isinstance(value, tuple):
        raise TypeError
    return list(value)


class State:
    """One reading of a match. It is rendered once for each seat and language, however many look.

    It is made on a database thread. While its match is live, it needs no query after that.
    """

    def __init__(self, match: Match, recent: Sequence[Move] = ()) -> None:
        self.match, self.recent, self.read_at = match, recent, time.monotonic()
        self._policy, self._board = policy_of(match.game), FRONTENDS[match.game].live_board
        live = match.status == Status.LIVE
        has_payments = match.venue.has_ledger and (self._policy.pays_by_round or not live)
        self._ledger = _transfers(match.pk) if has_payments else []
        ids = {seat.number: seat.pk for seat in match.seated}
        # The ids of the seats that have a chat message of their own, and 0 for one that all see.
        self.seats_in_chat = (
            {ids.get(seat, 0) for (seat,) in _messages(match.pk)} if live else set()
        )
        self._names: dict[str, tuple[str, list[str]]] = {}

    def render(self, viewers: Iterable[Viewer]) -> dict[Viewer, bytes]:
        seats = {viewer: viewer.seat_in(self.match) for viewer in viewers}
        public = {
            language: copy_context().run(self._public, language)
            for language in {viewer.language for viewer in seats}
        }
        shared = self._position(None, ())
        rendered: dict[tuple[int | None, str], bytes] = {}
        shown = {}
        for viewer, seat in seats.items():
            alike = seat.number if seat else None, viewer.language
            if alike not in rendered:
                rendered[alike] = encode(self._json(seat, public[viewer.language], shared))
            shown[viewer] = rendered[alike]
        return shown

    def render_clock(self) -> bytes:
        """For a socket that has confirmed this version."""
        return encode({"clock": self._clock()})

    @cached_property
    def outcome(self) -> Json | None:
        match = self.match
        if match.is_open:
            return None
        if match.voided_at:
            return {"reason": "void", "winner": None}
        played_out = match.started_at and engine_of(match).outcome(position_of(match))
        return {"reason": match.reason, "winner": played_out.winner if played_out else None}

    def points(self, seat: Seat) -> int | None:
        """At the end, as the ledger has them. With none at stake, only a running score is told."""
        scored = self.match.venue.for_points or self._policy.pays_by_round
        # The position's own score goes on counting rounds that pay nothing.
        restored = self.match.venue.paid_until_restored
        if not scored or not (restored or self.match.status == Status.FINISHED):
            return None
        if self.match.voided_at:
            return 0
        back: Counter[int | None] = Counter()
        for payer, payee, amount, reverses in self._ledger:
            if reverses or restored:
                back.update({payer: -amount, payee: amount})
        return (0 if restored else seat.points) + back[seat.player_id]

    def _json(self, seat: Seat | None, public: Json, shared: Json | None) -> Json:
        match = self.match
        legal = legal_moves(match, seat) if seat else []
        view = public | {
            "seat": seat and seat.number,
            "can": self._can(seat),
            "rematch": self._offer(seat) if seat and not match.is_open else None,
            "position": self._position(seat, legal, shared) if seat else shared,
        }
        return {"version": match.version, "decision": match.decision, "legal": legal, "view": view}

    def _public(self, language: str) -> Json:
        """All the words are here. It leaves the language active in its context."""
        translation.activate(language)
        match = self.match
        if language not in self._names:
            self._names[language] = str(self._policy.presentation.title), names_of(match.seated)
        title, names = self._names[language]
        threat = aids.warning(match)
        return {
            "game": match.game,
            "title": title,
            "status": match.status,
            "seats": list(map(self._seat, match.seated, names)),
            "friendly": not match.venue.for_points,
            "private": not match.venue.in_group_chat,
            "turn": match.turn_seat,
            "clock": self._clock(),
            "outcome": self.outcome,
            "ending": self._ending(names),
            "beaten": self._beaten(),
            "notice": self._notice(names, threat.text),
            "threat": threat.move or None,
            "moves": match.move_count,
            "take_backs": match.take_backs,
            "recent": self._recent(names),
        }

    def _notice(self, names: Sequence[str], warning: str) -> str:
        match = self.match
        return (
            set_aside_line(match)
            or warning
            or time_outs_line(match, names)
            or voided_line(match)
            or self._reversed_line()
            or restored_line(match)
            or season_line(match)
        )

    def _position(
        self, seat: Seat | None, legal: Sequence[str], shared: Json | None = None
    ) -> Json | None:
        if not (self._board and self.match.started_at):
            return None
        view = view_of(self.match, seat.number if seat else None)
        if shared and self._board.own_part:
            return shared | self._board.own_part(view, legal)
        return self._board.position(view, legal)

    def _seat(self, seat: Seat, name: str) -> Json:
        rated = not self.match.voided_at
        return {
            "name": name,
            "computer": bool(seat.computer),
            "queued": self.match.queued_by(seat.number),
            "points": self.points(seat),
            "rating": seat.rating if rated else None,
            "rating_change": seat.rating_change if rated else None,
        }

    def _clock(self) -> Json | None:
        match = self.match
        if match.status != Status.LIVE or not match.deadline or match.set_aside_at:
            return None
        left = match.deadline - (match.unshown_since or timezone.now())
        return {
            "seconds": round(deadlines.allowance(match).total_seconds()),
            "left": max(round(left.total_seconds(), 1), 0),
            "running": match.unshown_since is None,
        }

    def _can(self, seat: Seat | None) -> Json:
        match = self.match
        live = match.status == Status.LIVE and not match.set_aside_at
        playing = bool(live and seat and not seat.left)
        return {
            "hint": playing and has_aids(match),
            "undo": bool(playing and seat and aids.can_take_back(match, seat)),
            "quit": playing,
            "review": can_review(match),
            "share": bool(seat) and not match.is_open and has_shareable_result(match),
            # Who is an admin is known only in the chat.
            "rematch": bool(seat)
            and not match.is_open
            and (match.venue.by_offer or not match.group.only_admins_open),
        }

    @cached_property
    def _next_lobby(self) -> Match | None:
        return rematches.lobby_after(self.match)

    def _offer(self, seat: Seat) -> Json | None:
        """A rematch that waits for this seat's player."""
        lobby = self._next_lobby
        if not lobby or any(each.player_id == seat.player_id for each in lobby.seated):
            return None
        return {
            "key": key_of(lobby),
            "name": name_of(lobby.opener, among=lobby.seated),
            "personal": lobby.challenged_id == seat.player_id,
        }

    def _ending(self, names: Sequence[str]) -> str:
        if self.outcome is None:
            return ""
        if self.match.voided_at:
            return void_verdict()
        if not self.match.started_at:
            return self._policy.presentation.wording.ending(self.match.reason).sentence
        return self._policy.verdict(self.match, names)

    def _beaten(self) -> Json | None:
        if not (self._board and self.outcome):
            return None
        return levels.on_result(self.match, self.outcome["winner"], self._board)

    def _recent(self, names: Sequence[str]) -> list[Json]:
        if not (self._board and self.recent):
            return []
        wording = self._policy.presentation.wording
        return log_json(self._board, wording, self.recent, self.match.seated, names)

    def _reversed_line(self) -> str:
        if self._policy.pays_by_round and any(reverses for *_, reverses in self._ledger):
            return gettext("⚖️ A moderator has reversed some of this match's payments.")
        return ""


@prepared
def _messages(match_id: int) -> QuerySet[TrackedMessage, tuple[Any]]:
    return TrackedMessage.objects.filter(match=match_id).values_list("seat")


@prepared
def _transfers(match_id: int) -> QuerySet[Transfer, tuple[int, int, int, int | None]]:
    transfers = Transfer.objects.filter(match=match_id)
    return transfers.values_list("payer", "payee", "amount", "reverses")
