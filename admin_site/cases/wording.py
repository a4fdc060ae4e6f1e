"""Plain words for moderators."""

from datetime import datetime, timedelta
from typing import NamedTuple

from admin_site.parts.wording import moment
from core.games.protocol import By
from core.games.registry import presentation_of, remover_of
from core.models import Case, Match, Move, Sanction
from core.moderation.denials import Denial
from core.numbers import rough_duration
from core.refusals import Refused, Why

DENIALS = {
    Denial.ALREADY_DECIDED: "{moderator} has already decided this case. Nothing more was done.",
    Denial.ALREADY_LIFTED: "This has already ended or been lifted.",
    Denial.ALREADY_OPENED: "Staff have opened case {case} on this match, and it is still open.",
    Denial.CHANGED_MEANWHILE: "A match changed just now, so none was voided. Check, and try again.",
    Denial.CLAIMED_BY_ANOTHER: "{moderator} has claimed this case. Nothing was changed.",
    Denial.NEVER_BEGAN: "This match never began, so there is nothing to decide.",
    Denial.NO_REASON: "Give a reason.",
    Denial.NO_SUCH_MATCH: "No match in the groups that you moderate has the number {matches}.",
    Denial.NO_SUCH_ROUND: "That round moved no points, so there is nothing to reverse.",
    Denial.NOT_A_NUMBER: "“{word}” is not a match number. Write them as 12, 15, 19.",
    Denial.NOT_DICE: "Only a round of dice can be reversed. Void the match instead.",
    Denial.NOT_IN_MATCH: "That player did not play in this match.",
    Denial.NOT_YOUR_GROUP: "You can act only in the groups that you moderate.",
    Denial.NOTHING_TO_VOID: "There is no match here left to void. Nothing was changed.",
    Denial.PLAYER_FORGOTTEN: "That player asked to be forgotten, and can no longer be named.",
    Denial.ROUND_UNFINISHED: "That round is still being played. Wait for it to end.",
    Denial.TOO_MANY_MATCHES: "At most {most} matches can be voided at once.",
}

REFUSALS: dict[str, str] = {
    Why.HAS_LEFT: "They had left the table",
    Why.ILLEGAL_MOVE: "The rules did not allow that move",
    Why.MATCH_OVER: "The match was already over",
    Why.NOT_YOUR_TURN: "It was not their turn",
    Why.OLD_BUTTON: "The button was out of date",
    Why.SET_ASIDE: "The match was paused by a fault",
}

MAKERS: dict[str, str] = {
    By.PLAYER: "The player",
    By.CLOCK: "The clock",
    By.COMPUTER: "The computer",
    By.AUTO: "Automatic: the only move",
}


class Account(NamedTuple):
    """A move as staff may see it."""

    number: int
    text: str
    maker: str
    by_clock: bool = False
    made_at: datetime | None = None
    margin: str = ""


def denial(refused: Refused) -> str:
    return DENIALS[Denial(refused.why)].format(**refused.facts)


def imposed(sanction: Sanction) -> str:
    if sanction.kind == Sanction.Kind.WARNING:
        return f"{sanction.player} is warned, and can still play."
    length = f"until {moment(sanction.until)}" if sanction.until else "for good"
    if sanction.group is None:
        return f"{sanction.player} is banned everywhere {length}."
    return (
        f"{sanction.player} is banned in “{sanction.group}” {length}. "
        "This does not stop them from playing anywhere else."
    )


def refusal(why: str) -> str:
    return REFUSALS.get(why) or why.replace("_", " ").capitalize()


def moment_of(case: Case) -> str:
    return presentation_of(case.match.game).wording.moment_name(case.moment)


def account(match: Match, move: Move, sentences: list[str]) -> Account:
    """Every staff page tells a move through this, so that none shows more than another."""
    text = " ".join(sentences)
    if admin := remover_of(move):
        return Account(move.number, text, f"Group admin {admin}", made_at=move.made_at)
    staff_view = presentation_of(match.game).staff_view
    if match.is_open and staff_view.hides_maker(move):
        return Account(move.number, text, "The player, or automatic")
    if match.is_open and staff_view.hides_time(move):
        return Account(move.number, text, MAKERS[move.by])
    timing = move.made_at, against_deadline(move)
    return Account(move.number, text, MAKERS[move.by], move.by == By.CLOCK, *timing)


def against_deadline(move: Move) -> str:
    if move.asked_at:
        return f"asked for {rough_duration(move.made_at - move.asked_at)} before it was played"
    if move.deadline is None:
        return "no deadline"
    margin = move.deadline - move.made_at
    return f"{rough_duration(margin)} {'after' if margin < timedelta(0) else 'before'} the deadline"
