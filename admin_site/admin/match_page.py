"""One match's page. While it is live, its moves are told as far as they are public."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model
from django.utils import timezone

from admin_site.cases.voiding import void_url
from admin_site.cases.wording import account
from admin_site.parts.results import no_stake, results
from admin_site.parts.wording import NOTHING, Button, Table, anchor, link, moment, page_url, tag
from admin_site.rates.figures import LABELS, worded
from admin_site.replay.steps import steps_of
from core.games.registry import presentation_of
from core.models import Match, Status, Transfer
from core.moderation import voids
from core.numbers import duration
from core.people import staff
from core.rates.history import figures_of


def standing(match: Match) -> tuple[str, str]:
    if match.voided_at:
        return "Voided", "bad"
    if match.set_aside_at:
        return "Set aside", "bad"
    return match.get_status_display(), "good" if match.status == Status.LIVE else ""


def status_tag(match: Match) -> str:
    return tag(*standing(match))


def ending(match: Match) -> str:
    return presentation_of(match.game).wording.ending(match.reason).label


def describe(match: Match, viewer: User) -> dict[str, Any]:
    # A moderator cannot open the pages of players, groups or cards.
    is_admin = staff.role_of(viewer) == staff.ADMIN
    show: Callable[[Model], str] = link if is_admin else str
    version = match.rate_version
    cases = [
        [link(case), case.get_complaint_display(), case.get_status_display()]
        for case in match.cases.order_by("pk")
    ]
    return {
        "alert": match.set_aside_at
        and "This match kept failing, so it was set aside. Its players are waiting.",
        "buttons": _buttons(match, is_admin),
        "facts": [
            ("Status", status_tag(match)),
            *_voided(match),
            ("Group", show(match.group)),
            ("Opened", moment(match.opened_at)),
            ("Ended", moment(match.ended_at)),
            ("Ending", ending(match) or NOTHING),
            (
                "Clock",
                f"{duration(match.clock, spelled=True)} a turn" if match.is_timed else "None",
            ),
            (
                "Rate",
                f"{match.rate:,}" if match.venue.for_points else f"{no_stake(match)}: no points",
            ),
            ("Rate card", anchor(page_url(version.card), version) if is_admin else version),
            *_multiples(match),
        ],
        "tables": [
            *([Table("Cases", ["Case", "Complaint", "Status"], cases)] if cases else []),
            _seats(match, show),
            _transfers(match, show),
            _moves(match),
        ],
    }


def _buttons(match: Match, is_admin: bool) -> list[Button]:
    offers = [
        (
            match.status == Status.FINISHED,
            Button("Watch the replay", f"/replay/{match.slug}/", True),
        ),
        (match.set_aside_at, Button("Resume", page_url(match, "resume"), True)),
        (match.is_open and is_admin, Button("Cancel the match", page_url(match, "cancel"))),
        (match.started_at, Button("Open a case", page_url(match, "open_case"))),
        (match.started_at and not match.voided_at, Button("Void", void_url([match.pk]))),
    ]
    return [button for offered, button in offers if offered]


def _voided(match: Match) -> list[tuple[str, str]]:
    entry = voids.entry_of(match)
    return [("Voided", f"{moment(entry.at)}, by {entry.actor}: {entry.reason}")] if entry else []


def _multiples(match: Match) -> list[tuple[str, str]]:
    figures = figures_of(match.rate_version)
    names = presentation_of(match.game).staff_view.figures_in(match)
    return [(LABELS[name], worded(name, figures[name])) for name in names]


def _seats(match: Match, show: Callable[[Model], str]) -> Table:
    rows = [
        [
            seat.number + 1,
            show(seat.player) if seat.player else str(seat),
            points,
            rating,
            "Left" if seat.left else "On turn" if seat.number == match.turn_seat else "",
        ]
        for seat, points, rating in results(match.seated)
    ]
    return Table("Seats", ["Seat", "Player", "Result", "Rating", ""], rows)


def _transfers(match: Match, show: Callable[[Model], str]) -> Table:
    rows = [
        [
            transfer.round,
            show(transfer.payer),
            show(transfer.payee),
            f"{transfer.amount:,}",
            _fate(transfer),
        ]
        for transfer in match.transfers.select_related("payer", "payee", "reversal").order_by("pk")
    ]
    return Table("Transfers", ["Round", "From", "To", "Points", ""], rows, "No points have moved.")


def _fate(transfer: Transfer) -> str:
    if transfer.reverses_id:
        return tag("Refund", "warn")
    return tag("Reversed") if hasattr(transfer, "reversal") else ""


def _moves(match: Match) -> Table:
    moves = [
        (presentation_of(match.game).wording.moment_name(step.moment), account(match, *told))
        for step in steps_of(match)
        for told in step.moves
    ]
    rows = [
        [
            when,
            move.text,
            move.maker,
            f"{timezone.localtime(move.made_at):%H:%M:%S %Z}" if move.made_at else NOTHING,
        ]
        for when, move in moves
    ]
    return Table("Moves", ["When", "Move", "Made by", "Time"], rows, "None yet.")
