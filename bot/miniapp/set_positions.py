"""Positions outside any match, and the lesson that is made of them. Nothing is stored."""

from collections.abc import Sequence

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.games.set_positions import LessonEnd, NotOffered, SetPosition
from bot.miniapp.refusals import ApiWhy
from core.games.protocol import By, Json
from core.models import Status
from core.refusals import Refused


def position_json(game: str, shown: SetPosition) -> Json:
    """Shaped like a match's state, so that the game's board draws it unchanged."""
    frontend = FRONTENDS[game]
    board, wording = frontend.live_board, frontend.presentation.wording
    assert board, "only a game with a live board sets positions"
    log = [
        {
            "number": number,
            "seat": events[0]["seat"],
            "by": By.PLAYER,
            "events": [
                board.event(event) | {"sentences": wording.tell(event, shown.names)}
                for event in events
            ],
        }
        for number, (_, events) in enumerate(shown.played, start=1)
    ]
    return {
        "text": shown.text,
        "task": shown.task,
        "objection": shown.objection,
        "played": [move for move, _ in shown.played],
        "legal": shown.legal,
        "log": log,
        "view": {
            "status": Status.LIVE,
            "seat": shown.seat,
            "turn": shown.seat if shown.legal else None,
            "seats": [{"name": name} for name in shown.names],
            "moves": len(log),
            "position": board.position(shown.view, shown.legal),
        },
    }


def lesson(step: str, moves: Sequence[str]) -> Json:
    """Of the first game that has one."""
    game, teach = next(
        (name, each.board_lesson) for name, each in FRONTENDS.items() if each.board_lesson
    )
    try:
        page = teach(step, moves)
    except NotOffered:
        raise Refused(ApiWhy.BAD_REQUEST, shape="?step=NAME&move=LEGAL&move=…") from None
    if isinstance(page, LessonEnd):
        end = {"more": page.more._asdict(), "back_label": gettext("Back to the invitation")}
        return {"game": game, "end": page._asdict() | end}
    return {
        "game": game,
        "steps": [each._asdict() for each in page.steps],
        "at": page.at,
        "next_label": gettext("Next: %(title)s") % {"title": page.steps[page.at + 1].title},
        "state": position_json(game, page.position),
    }
