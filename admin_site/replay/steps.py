"""A match cut into steps to look at: its moves where rounds are paid, or else its turns."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.utils.translation import gettext

from core.games.pictures import AfterMove
from core.games.protocol import IllegalMove
from core.games.registry import policy_of, presentation_of, remover_of
from core.games.wording import REMOVED, Wording
from core.matches.records import view_after
from core.models import Match, Move
from core.people import namesakes


class Told(NamedTuple):
    move: Move
    sentences: list[str]


@dataclass(frozen=True)
class Step:
    # The round or turn that a dispute would name; 0 before the first move.
    moment: int
    title: str
    moves: list[Told]
    # Each seat's points so far, where rounds are paid.
    points: list[tuple[str, int]]

    @property
    def last_move(self) -> int:
        return self.moves[-1].move.number if self.moves else 0


def steps_of(match: Match) -> list[Step]:
    """Told from events, never from a move's text, which can name a card taken into a hand."""
    policy = policy_of(match.game)
    by_round, wording = policy.pays_by_round, policy.presentation.wording
    names = namesakes.told_apart(match.seated)
    points = [0] * len(names) if by_round else []
    steps = [Step(0, gettext("The start"), [], list(zip(names, points, strict=False)))]
    log = match.moves.order_by("number")
    for _, together in groupby(log, lambda move: move.number if by_round else move.turn):
        moves = list(together)
        unpaid = match.venue.paid_until_restored and not match.venue.pays_on(moves[0].number)
        for event in moves[0].events if by_round and not unpaid else ():
            for payer, payee, amount in event.get("paid", ()):
                points[payer] -= amount
                points[payee] += amount
        moment = policy.moment_of(moves[0])
        told = [Told(move, _sentences(wording, move, names)) for move in moves]
        standing = list(zip(names, points, strict=False))
        title = f"{wording.moment_name(moment)} · {names[moves[0].seat]}"
        steps.append(Step(moment, title, told, standing))
    return steps


def _sentences(wording: Wording, move: Move, names: list[str]) -> list[str]:
    # A move that makes no event, such as giving up, stands for its own.
    events = move.events or [{"kind": move.move, "seat": move.seat}]
    if remover_of(move):
        events = [{"kind": REMOVED, "seat": move.seat}, *events[1:]]
    return [sentence for event in events for sentence in wording.tell(event, names)]


def picture(match: Match, move_number: int) -> HttpResponse:
    """What the public saw after that move."""
    pictures = presentation_of(match.game).pictures
    if move_number > match.move_count or not pictures.step_size:
        raise Http404
    throws = match.moves.filter(number=move_number).values_list("throws", flat=True).first()
    names = namesakes.for_picture(match.seated)
    try:
        image = pictures.draw_step(
            AfterMove(throws or (), names, partial(view_after, match, move_number))
        )
    except IllegalMove:
        # The log no longer follows from the secret, which the fairness check reports.
        raise Http404 from None
    cache = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(image, content_type="image/png", headers=cache)
