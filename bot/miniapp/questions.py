"""A page's questions about a game's rules. None reads a match, so anyone may ask."""

from bot.games.registry import FRONTENDS
from bot.miniapp.calls import Call
from bot.miniapp.refusals import ApiWhy
from bot.miniapp.state import encode
from core.refusals import Refused


async def answer(call: Call) -> bytes:
    frontend = FRONTENDS.get(call.connection.path_params["game"])
    board = frontend.live_board if frontend else None
    if not (board and board.answer):
        raise Refused(ApiWhy.BAD_REQUEST, shape="games/GAME/questions")
    question = await call.body()
    try:
        return encode(board.answer(question))
    except ValueError as example:
        raise Refused(ApiWhy.BAD_REQUEST, shape=f"JSON: {example}") from None
