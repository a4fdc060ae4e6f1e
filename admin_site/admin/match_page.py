"""One match's page. Moves are public in both games, so they show while it is live."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model
from django.utils import timezone

from admin_site.admin.rates.figures import LABELS, worded
from admin_site.admin.wording import (
    NOTHING,
    Button,
    Table,
    anchor,
    duration,
    link,
    moment,
    page_url,
    signed,
    tag,
)
from core.games.protocol import By
from core.models import GameName, Match, Move, Status
from core.services import staff
from core.services.rate_history import RATES, figures_of

ENDINGS = {
    "cycle": "Everyone has been banker",
    "too_few": "Too few players were left",
    "five_towers": "All five towers held",
    "towers": "More towers",
    "levels": "Higher levels",
    "expired": "No one started it",
    "emptied": "Everyone left",
}
MADE_BY = {
    By.PLAYER: "Player",
    By.CLOCK: "Clock",
    By.COMPUTER: "Computer",
    By.AUTO: "Rules",
}


def standing(match: Match) -> tuple[str, str]:
    if match.voided_at:
        return "Voided", "bad"
    if match.set_aside_at:
        return "Set aside", "bad"
    return match.get_status_display(), "good" if match.status == Status.LIVE else ""


def status_tag(match: Match) -> str:
    return tag(*standing(match))


def ending(match: Match) -> str:
    return ENDINGS.get(match.reason) or match.reason.replace("_", " ").capitalize()


def describe(match: Match, viewer: User) -> dict[str, Any]:
    # A moderator cannot open the pages of players, groups or cards.
    show: Callable[[Model], str] = link if staff.role_of(viewer) == staff.ADMIN else str
    version = match.rate_version
    cases = [
        [link(case), case.get_complaint_display(), case.get_status_display()]
        for case in match.cases.order_by("pk")
    ]
    return {
        "alert": match.set_aside_at
        and "This match kept failing, so it was set aside. Its players are waiting.",
        "buttons": _buttons(match),
        "facts": [
            ("Status", status_tag(match)),
            ("Group", show(match.group)),
            ("Opened", moment(match.opened_at)),
            ("Ended", moment(match.ended_at)),
            ("Ending", ending(match) or NOTHING),
            ("Clock", f"{duration(match.clock)} a turn"),
            ("Rate", "Friendly: no points" if match.friendly else f"{match.rate:,}"),
            ("Rate card", anchor(page_url(version.card), version) if show is link else version),
            *_multiples(match),
        ],
        "tables": [
            *([Table("Cases", ["Case", "Complaint", "Status"], cases)] if cases else []),
            _seats(match, show),
            _transfers(match, show),
            _moves(match),
        ],
    }


def _buttons(match: Match) -> list[Button]:
    offers = [
        (
            match.status == Status.FINISHED,
            Button("Watch the replay", f"/replay/{match.slug}/", True),
        ),
        (match.set_aside_at, Button("Resume", page_url(match, "resume"), True)),
        (match.is_open, Button("Cancel the match", page_url(match, "cancel"))),
    ]
    return [button for offered, button in offers if offered]


def _multiples(match: Match) -> list[tuple[str, str]]:
    dragon = match.game == GameName.DRAGON
    return [
        (LABELS[name], worded(name, value))
        for name, value in figures_of(match.rate_version).items()
        if name not in RATES and (name == "five_towers") == dragon
    ]


def _seats(match: Match, show: Callable[[Model], str]) -> Table:
    over = match.status == Status.FINISHED and not match.friendly
    rows = [
        [
            seat.number + 1,
            show(seat.player) if seat.player else str(seat),
            signed(seat.points) if over else NOTHING,
            NOTHING if seat.rating_change is None else signed(seat.rating_change),
            "Left" if seat.left else "On turn" if seat.number == match.turn_seat else "",
        ]
        for seat in match.seated
    ]
    return Table("Seats", ["Seat", "Player", "Result", "Rating", ""], rows)


def _transfers(match: Match, show: Callable[[Model], str]) -> Table:
    rows = [
        [
            transfer.round,
            show(transfer.payer),
            show(transfer.payee),
            f"{transfer.amount:,}",
            tag("Reversal", "warn") if transfer.reverses_id else "",
        ]
        for transfer in match.transfers.select_related("payer", "payee").order_by("pk")
    ]
    return Table("Transfers", ["Round", "From", "To", "Points", ""], rows, "No points have moved.")


def _moves(match: Match) -> Table:
    rows = [
        [
            move.round,
            str(match.seated[move.seat]),
            _move_text(move),
            MADE_BY[By(move.by)],
            f"{timezone.localtime(move.made_at):%H:%M:%S}",
        ]
        for move in match.moves.order_by("number")
    ]
    return Table("Moves", ["Round", "Player", "Move", "Made by", "Time"], rows, "None yet.")


def _move_text(move: Move) -> str:
    dash = "\N{NON-BREAKING HYPHEN}"
    throws = [dash.join(throw) if throw.isdigit() else throw for throw in move.throws]
    return ", ".join(throws) or move.move
