"""Why a moderator's action was not taken. The staff site words these."""

from enum import StrEnum, auto

from core.refusals import Refused


class Denial(StrEnum):
    ALREADY_DECIDED = auto()
    ALREADY_LIFTED = auto()
    ALREADY_OPENED = auto()
    CHANGED_MEANWHILE = auto()
    CLAIMED_BY_ANOTHER = auto()
    NEVER_BEGAN = auto()
    NO_REASON = auto()
    NO_SUCH_MATCH = auto()
    NO_SUCH_ROUND = auto()
    NOT_A_NUMBER = auto()
    NOT_DICE = auto()
    NOT_IN_MATCH = auto()
    NOT_YOUR_GROUP = auto()
    NOTHING_TO_VOID = auto()
    PLAYER_FORGOTTEN = auto()
    ROUND_UNFINISHED = auto()
    TOO_MANY_MATCHES = auto()


def required(reason: str) -> str:
    if not reason.strip():
        raise Refused(Denial.NO_REASON)
    return reason.strip()
