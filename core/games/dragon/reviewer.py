"""A duel's review, as the rest of Dragonbowl asks for it."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from core.games.dragon.computer import Level
from core.games.dragon.pictures import review as pictures
from core.games.dragon.review import Moment, Review, luck_in_words, move_in_words, review, why
from core.games.dragon.rules.moves import MARCH
from core.games.protocol import Json
from core.games.reviewer import Findings, LuckyTurn, Reviewer, TurningPoint


class DuelReviewer(Reviewer):
    opponent = Level.HARD.value
    draw_chart = staticmethod(pictures.draw_chart)
    draw_turning_point = staticmethod(pictures.draw_turning_point)

    def make(self, frames: Iterable[Any], progress: Callable[[float], None]) -> Json:
        return dict(review(frames, progress))

    def findings(self, review: Json) -> Findings:
        made = cast(Review, review)
        return Findings(
            {point["move"]: point["chances"][0] for point in made["points"]},
            [_turning_point(moment) for moment in made["moments"]],
            [LuckyTurn(luck["move"], luck["seat"], luck_in_words(luck)) for luck in made["luck"]],
        )


def _turning_point(moment: Moment) -> TurningPoint:
    played, better = moment["played"], moment["better"]
    return TurningPoint(
        moment["move"],
        moment["seat"],
        played,
        better,
        moment["chance_played"],
        moment["chance_better"],
        move_in_words(played),
        move_in_words(better),
        why(moment),
        hidden=not (better == "pass" or MARCH.fullmatch(better)),
    )
