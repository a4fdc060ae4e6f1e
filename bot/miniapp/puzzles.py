"""The API's calls that play puzzles. A solution is sent only to someone who has given up."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from django.utils.translation import gettext
from telegram import User

from bot.features.puzzles import words
from bot.games.registry import puzzles
from bot.miniapp import limits
from bot.miniapp.calls import Call
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.set_positions import position_json
from bot.routing.interaction import meet
from core.db.threads import Database
from core.games.protocol import Json
from core.models import Player, PuzzleAttempt
from core.puzzles import attempts, choosing
from core.refusals import Refused


@dataclass(frozen=True)
class PuzzleApi:
    limiter: limits.RateLimiter
    db: Database
    ask_bot_name: Callable[[], Awaitable[str]]

    async def begin(self, call: Call) -> bytes:
        user, daily = call.user(), (await call.body()).get("daily", True)
        if not isinstance(daily, bool):
            raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"daily": true|false}')
        self.limiter.spend(call.caller, limits.SLOW_REQUESTS)
        return await self.db(call.in_language, _begin, user, daily)

    async def move(self, call: Call) -> bytes:
        user, body = call.user(), await call.body()
        turn, move = body.get("turn"), body.get("move")
        if type(turn) is not int or not isinstance(move, str):
            raise Refused(ApiWhy.BAD_REQUEST, shape='JSON: {"turn": 0, "move": "…"}')
        self.limiter.spend(call.caller, limits.SLOW_REQUESTS)
        return await self.db(call.in_language, _move, user, call.key, turn, move)

    async def give_up(self, call: Call) -> bytes:
        self.limiter.spend(call.caller, limits.SLOW_REQUESTS)
        return await self.db(call.in_language, _give_up, call.user(), call.key)

    async def share(self, call: Call) -> bytes:
        user = call.user()
        return await self.db(call.in_language, _share, user, call.key, await self.ask_bot_name())


def on_home(player: Player | None) -> Json:
    day = choosing.today()
    done = player and player.puzzle_attempts.filter(day=day).exclude(result=attempts.Result.OPEN)
    streak = words.streak(attempts.streak(player.pk, day)) if player else ""
    usual = gettext("More puzzles await") if done else gettext("A new one each day")
    return {"title": words.title(day), "detail": streak or usual, "done": bool(done)}


def _begin(user: User, daily: bool) -> Json:
    return _page((attempts.daily if daily else attempts.another)(puzzles(), meet(user)))


def _move(user: User, key: str, turn: int, move: str) -> Json:
    player = meet(user)
    attempt, wrong = attempts.move(puzzles(), player, _find(player, key).pk, turn, move)
    if not wrong:
        return _page(attempt)
    refuted = puzzles().position(attempt.puzzle, [*attempt.moves, move])
    return _page(attempt) | {"refutation": position_json(puzzles().game, refuted)}


def _give_up(user: User, key: str) -> Json:
    player = meet(user)
    return _page(attempts.give_up(puzzles(), player, _find(player, key).pk))


def _share(user: User, key: str, bot_name: str) -> Json:
    attempt = _find(meet(user), key)
    if not words.can_share(attempt):
        raise Refused(ApiWhy.NOTHING_TO_SHARE)
    return {"link": words.sharing_link(attempt, bot_name)}


def _find(player: Player, key: str) -> PuzzleAttempt:
    try:
        if key.isascii() and key.isdigit() and len(key) < 18:
            return attempts.find(puzzles(), player, int(key))
    except Refused:
        pass
    raise Refused(ApiWhy.NO_PUZZLE)


def _page(attempt: PuzzleAttempt) -> Json:
    game, name, moves = puzzles().game, attempt.puzzle, attempt.moves
    given_up = attempt.result == attempts.Result.GIVEN_UP
    solution = puzzles().solution(name, moves) if given_up else []
    return {
        "id": attempt.pk,
        "game": game,
        "title": words.title(attempt.day),
        "detail": words.detail(name, attempt.day),
        "score": words.score(attempt),
        "question": words.give_up_question(attempt),
        "result": attempt.result,
        "can_share": words.can_share(attempt),
        "turn": len(moves),
        "state": position_json(game, puzzles().position(name, moves)),
        "solution": [position_json(game, each) for each in solution],
    }
