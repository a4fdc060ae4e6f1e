"""Every round of a match that moved a player's points, in their private chat."""

import math
from collections.abc import Sequence

from django.utils.translation import gettext

from bot.games.chinchirorin.chat.rounds import Round, rounds_in
from bot.routing.interaction import Interaction
from bot.ui.scene import heading
from bot.ui.screen import Button, Screen, button, start_link
from bot.ui.text import NAME_LIMIT, fill, joined, names_of, paragraphs
from core.games.chinchirorin.policy import POLICY
from core.ledger.points import reversed_rounds
from core.models import Match, Seat
from core.numbers import signed
from core.refusals import Refused, Why

VERB = "rounds"
# A banker's round names eleven others, and a page of those has to fit one message.
ROUNDS_A_PAGE = 8


def history_button(match: Match, bot_name: str) -> Button:
    return Button(gettext("📜 History"), url=start_link(bot_name, f"{VERB}_{match.pk}"))


def show(interaction: Interaction) -> None:
    """The link opens the newest page, and the buttons turn it."""
    started = Match.objects.filter(game=POLICY.name, started_at__isnull=False)
    match = started.filter(pk=interaction.number(0)).first()
    seat = match.seat_of(interaction.user.id) if match else None
    if match is None or seat is None:
        raise Refused(Why.NOT_SEATED)
    if not interaction.private:
        raise Refused(Why.OLD_BUTTON)
    page = interaction.number(1) if interaction.tap_id else None
    interaction.show(history_screen(match, seat, page))


def history_screen(match: Match, seat: Seat, page: int | None = None) -> Screen:
    last = match.restored_after if match.venue.paid_until_restored else match.move_count
    log = match.moves.filter(number__lte=last).order_by("number")
    rounds = rounds_in(log.values_list("by", "events"))
    own = [each for each in rounds if seat.number in each.gains]
    if not own:
        nothing = gettext("No round has moved your points in this match.")
        return Screen(paragraphs(heading(match), nothing))

    pages = math.ceil(len(own) / ROUNDS_A_PAGE)
    page = pages if page is None else min(max(page, 1), pages)
    names, undone = names_of(match.seated, NAME_LIMIT // 2), reversed_rounds(match)
    counted = [] if match.voided_at else [each for each in own if each.number not in undone]
    total = fill(
        gettext("📜 The rounds that moved your points. In all: <b>%(points)s</b>"),
        points=signed(sum(each.gains[seat.number] for each in counted)),
    )
    reversal = gettext("⚖️ Reversed by a moderator.")
    entries = [
        joined([_entry(each, seat.number, names, match.rate), reversal * (each.number in undone)])
        for each in own[(page - 1) * ROUNDS_A_PAGE : page * ROUNDS_A_PAGE]
    ]
    turns = [(gettext("◀️ Earlier rounds"), page - 1), (gettext("Later rounds ▶️"), page + 1)]
    buttons = [button(label, VERB, match.pk, to) for label, to in turns if 1 <= to <= pages]
    return Screen(paragraphs(heading(match), total, *entries), [buttons] if buttons else [])


def _entry(played: Round, seat: int, names: Sequence[str], rate: int) -> str:
    own = fill(gettext("You: <b>%(result)s</b>"), result=played.result_of(seat, rate))
    return joined([played.summary(names) if seat == played.banker else played.title(names), own])
