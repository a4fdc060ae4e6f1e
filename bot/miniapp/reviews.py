"""The API's calls for a finished match's review, and for trying again from a turning point."""

from dataclasses import dataclass

from django.core import signing
from django.utils.translation import gettext
from telegram import User

from bot.features.reviews.screens import advice
from bot.games.registry import FRONTENDS
from bot.games.set_positions import SetPosition
from bot.miniapp import limits
from bot.miniapp.calls import Call
from bot.miniapp.reading import find
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.set_positions import position_json
from bot.miniapp.state import encode
from bot.routing.interaction import meet
from bot.ui.text import name_of
from core.db.threads import Database
from core.games.protocol import Json, Outcome
from core.games.registry import engine_of
from core.games.reviewer import TurningPoint
from core.models import Seat
from core.refusals import Refused, Why
from core.reviews import asking, reading
from core.reviews.reading import Reading
from core.reviews.retrying import Retry

RETRY_SHAPE = '{"moment": its move, "past": as last given, "move": a legal one}'


@dataclass(frozen=True)
class ReviewApi:
    limiter: limits.RateLimiter
    db: Database
    slow_db: Database

    async def review(self, call: Call) -> bytes:
        viewer = call.viewer()
        if progress := await self.db(_progress, call.key):
            return encode(progress)
        self.limiter.spend(call.caller, limits.SLOW_REQUESTS)
        return await self.slow_db(call.in_language, _review, call.key, viewer.telegram_id)

    async def ask(self, call: Call) -> bytes:
        await self.db(_ask, call.key, call.user())
        return await self.review(call)

    async def retry(self, call: Call) -> bytes:
        user, body = call.user(), await call.body()
        moment, past, move = body.get("moment"), body.get("past", ""), body.get("move", "")
        if (type(moment), type(past), type(move)) != (int, str, str):
            raise Refused(ApiWhy.BAD_REQUEST, shape=RETRY_SHAPE)
        self.limiter.spend(call.caller, limits.SLOW_REQUESTS)
        return await self.slow_db(call.in_language, _retry, call.key, user.id, moment, past, move)


def _ask(key: str, user: User) -> None:
    asking.ask(find(key), meet(user))


def _progress(key: str) -> Json | None:
    """None once it is made."""
    review = asking.review_of(find(key))
    if review is None:
        return {"status": "unasked"}
    if review.has_failed:
        raise Refused(Why.REVIEW_FAILED)
    if review.due_at is None:
        return None
    return {"status": "waiting", "ahead": asking.ahead_of(review), "percent": review.percent}


def _review(key: str, telegram_id: int | None) -> Json:
    read = reading.read(find(key), telegram_id)
    return {
        "status": "ready",
        "chances": read.chart.chances,
        "moments": [_moment(read, point) for point in read.turning_points],
        "luck": [
            {"step": read.place_of(move), "seat": seat, "text": words}
            for move, seat, words in read.luck
        ],
        "can_retry": read.sees_hands,
    }


def _moment(read: Reading, point: TurningPoint) -> Json:
    board = FRONTENDS[read.match.game].live_board
    assert board, "the page asks only about a game with a live board"
    view = engine_of(read.match).view(read.before(point.move), point.seat if point.hidden else None)
    return point._asdict() | {
        "why": advice(read, point),
        "step": read.place_of(point.move),
        "position": board.position(view, ()),
    }


def _retry(key: str, telegram_id: int, moment: int, past: str, move: str) -> Json:
    match = find(key)
    read, game = reading.read(match, telegram_id), engine_of(match)
    # Signed, or a caller could move for both sides, and so ask about any position.
    salt = f"retry:{match.commitment}:{moment}"
    try:
        retry = Retry(read, moment, signing.loads(past, salt=salt) if past else ())
    except signing.BadSignature:
        raise Refused(ApiWhy.BAD_REQUEST, shape=RETRY_SHAPE) from None
    found = not retry.played and move == retry.point.better
    if move:
        retry.play(move)
    seat, computer = retry.point.seat, str(Seat(computer=retry.level))
    own = name_of(match.seat_of(telegram_id) or match.seated[seat])
    position = SetPosition(
        view=game.view(retry.state, seat),
        seat=seat,
        names=[computer, own] if seat else [own, computer],
        legal=retry.legal,
        played=retry.played,
        text=gettext("For no points or rating. The deck is as it was in the match."),
        task=_task(retry, game.outcome(retry.state), found),
    )
    past = signing.dumps(retry.choices, salt=salt, compress=True)
    return position_json(match.game, position) | {"past": past}


def _task(retry: Retry, outcome: Outcome | None, found: bool) -> str:
    if outcome and outcome.winner is None:
        return gettext("The match was drawn.")
    if outcome:
        won = outcome.winner == retry.point.seat
        return gettext("You win!") if won else gettext("The computer wins.")
    if not retry.played:
        return gettext("Make a better move, and play on.")
    return gettext("You found the better move!") if found else gettext("Play on to the end.")
