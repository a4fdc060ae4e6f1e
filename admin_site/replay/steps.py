"""A match cut into steps to look at: one for each go of dice, or each turn of Dragon."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.utils.translation import gettext

from admin_site.replay.sentences import tell
from bot.features.disputes.steps import moment_name
from core.accounts import namesakes
from core.games.chinchirorin.hands import hand_of_go
from core.games.protocol import IllegalMove
from core.matches.replays import duel_view_after
from core.models import GameName, Match, Move
from core.pictures.chinchirorin.bowl import draw_bowl
from core.pictures.dragon.board import draw_board


class Told(NamedTuple):
    move: Move
    sentences: list[str]


@dataclass(frozen=True)
class Step:
    # The round of dice or turn of Dragon; 0 before the first move.
    moment: int
    title: str
    moves: list[Told]
    # Each seat's points so far, at dice.
    points: list[tuple[str, int]]

    @property
    def last_move(self) -> int:
        return self.moves[-1].move.number if self.moves else 0


def steps_of(match: Match) -> list[Step]:
    """Told from events, never from a move's text, which can name a card taken into a hand."""
    dice = match.game == GameName.CHINCHIRORIN
    names = namesakes.told_apart(match.seated)
    points = [0] * len(names) if dice else []
    steps = [Step(0, gettext("The start"), [], list(zip(names, points, strict=False)))]
    log = match.moves.order_by("number")
    for _, together in groupby(log, lambda move: move.number if dice else move.turn):
        moves = list(together)
        for event in moves[0].events:
            for payer, payee, amount in event.get("paid", ()):
                points[payer] -= amount
                points[payee] += amount
        moment = moves[0].round if dice else moves[0].turn
        told = [Told(move, _sentences(move, names)) for move in moves]
        standing = list(zip(names, points, strict=False))
        title = f"{moment_name(match, moment)} · {names[moves[0].seat]}"
        steps.append(Step(moment, title, told, standing))
    return steps


def _sentences(move: Move, names: list[str]) -> list[str]:
    # Only giving up makes no event.
    events = move.events or [{"kind": move.move, "seat": move.seat}]
    if move.removed_by:
        events = [{"kind": "removed", "seat": move.seat}, *events[1:]]
    return [sentence for event in events for sentence in tell(event, names)]


def picture(match: Match, move_number: int) -> HttpResponse:
    """The bowl or the public board after that move."""
    if move_number > match.move_count:
        raise Http404
    if match.game == GameName.CHINCHIRORIN:
        throws = match.moves.filter(number=move_number).values_list("throws", flat=True).first()
        image = draw_bowl(throws[-1], hand_of_go(throws)) if throws else draw_bowl(None, None)
    else:
        try:
            view = duel_view_after(match, move_number)
        except IllegalMove:
            # The log no longer follows from the secret, which the fairness check reports.
            raise Http404 from None
        image = draw_board(view, namesakes.for_picture(match.seated))
    cache = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(image, content_type="image/png", headers=cache)
