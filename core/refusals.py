"""Why something was not done. The bot words these for players."""

from enum import StrEnum, auto
from typing import Any


class Why(StrEnum):
    ADMIN_IS_PLAYING = auto()
    ADMINS_ONLY = auto()
    ADMINS_OPEN = auto()
    ALREADY_ENTERED = auto()
    ALREADY_SEATED = auto()
    ALREADY_STARTED = auto()
    ANONYMOUS = auto()
    AVOIDED = auto()
    BAD_LUCK = auto()
    BANNED = auto()
    BAR_ON_SELF = auto()
    BARRED = auto()
    BEING_FORGOTTEN = auto()
    CHALLENGE_FOR_ANOTHER = auto()
    CHALLENGE_TO_SELF = auto()
    CLOCK_OUT_OF_RANGE = auto()
    COOLING_OFF = auto()
    DIRECT_DUELS_FULL = auto()
    DIRECT_TERMS = auto()
    FRIENDLY_ONLY = auto()
    GAME_OFF = auto()
    GROUP_BUSY = auto()
    GROUP_NOT_ALLOWED = auto()
    HAS_LEFT = auto()
    ILLEGAL_MOVE = auto()
    IN_A_FAST_DUEL = auto()
    JOIN_IN_THE_GROUP = auto()
    JUST_FORGOTTEN = auto()
    LOBBY_NOT_SHOWN = auto()
    MATCH_OVER = auto()
    NO_MATCH = auto()
    NOT_A_MEMBER = auto()
    NOT_ENTERED = auto()
    NOT_OPENER = auto()
    NOT_SEATED = auto()
    NOT_STARTED = auto()
    NOT_THEIR_REMATCH = auto()
    NOT_YOUR_TURN = auto()
    NOTHING_TO_CLAIM = auto()
    OFFER_GONE = auto()
    OLD_BUTTON = auto()
    OPPONENT_GONE = auto()
    OPPONENT_UNAVAILABLE = auto()
    OWN_INVITATION = auto()
    RANK_UNKNOWN = auto()
    RATE_OUT_OF_RANGE = auto()
    RIVAL_KEPT_OUT = auto()
    SEATED_ELSEWHERE = auto()
    SET_ASIDE = auto()
    STAKES_JUST_CHANGED = auto()
    TABLE_FULL = auto()
    TERMS_CHANGED = auto()
    TOO_FEW = auto()
    TOO_MANY_ABORTS = auto()
    TOO_MANY_OFFERS = auto()
    TOO_MANY_SLOW_DUELS = auto()
    TOURNAMENT_FULL = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_STARTED = auto()
    TOURNAMENT_TIME = auto()
    TOURNAMENT_TOO_FEW = auto()
    TOURNAMENT_UNDER_WAY = auto()
    WRONG_TOPIC = auto()


class Refused(Exception):
    """Raised before anything is changed. `facts` fill the gaps in its wording."""

    def __init__(self, why: StrEnum, **facts: Any) -> None:
        super().__init__(why)
        self.why = why
        self.facts = facts
