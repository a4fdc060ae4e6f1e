"""Plain words for moderators."""

from datetime import datetime, timedelta
from typing import NamedTuple

from core.games.protocol import By
from core.models import GameName, Match, Move
from core.moderation.denials import Denial
from core.refusals import Refused, Why

DENIALS = {
    Denial.ALREADY_DECIDED: "{moderator} has already decided this case. Nothing more was done.",
    Denial.ALREADY_LIFTED: "This has already ended or been lifted.",
    Denial.CLAIMED_BY_ANOTHER: "{moderator} has claimed this case. Nothing was changed.",
    Denial.NO_REASON: "Give a reason.",
    Denial.NO_SUCH_ROUND: "That round moved no points, so there is nothing to reverse.",
    Denial.NOT_DICE: "Only a round of dice can be reversed. Void the match instead.",
    Denial.NOT_IN_MATCH: "That player did not play in this match.",
    Denial.NOT_YOUR_GROUP: "You can act only in the groups that you moderate.",
    Denial.PLAYER_FORGOTTEN: "That player asked to be forgotten, and can no longer be named.",
    Denial.ROUND_UNFINISHED: "That round is still being played. Wait for it to end.",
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


def refusal(why: str) -> str:
    return REFUSALS.get(why) or why.replace("_", " ").capitalize()


def _veiled(match: Match, move: Move) -> bool:
    """That a discard was the only one possible would give away the rest of the hand."""
    return match.is_open and move.move.startswith("discard") and move.by in (By.PLAYER, By.AUTO)


def account(match: Match, move: Move, sentences: list[str]) -> Account:
    """Every staff page tells a move through this, so that none shows more than another."""
    text = " ".join(sentences)
    if admin := move.removed_by:
        return Account(move.number, text, f"Group admin {admin}", made_at=move.made_at)
    if _veiled(match, move):
        return Account(move.number, text, "The player, or automatic")
    if match.is_open and match.game == GameName.DRAGON and move.by == By.AUTO:
        # It has the time of the move before, which would show whether a discard took any.
        return Account(move.number, text, MAKERS[move.by])
    timing = move.made_at, against_deadline(move)
    return Account(move.number, text, MAKERS[move.by], move.by == By.CLOCK, *timing)


def span(length: timedelta) -> str:
    seconds = abs(length.total_seconds())
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{round(seconds / size)} {unit}"
    return f"{round(seconds, 1 if seconds < 10 else 0):g} s"


def against_deadline(move: Move) -> str:
    if move.deadline is None:
        return "no deadline"
    margin = move.deadline - move.made_at
    return f"{span(margin)} {'after' if margin < timedelta(0) else 'before'} the deadline"
