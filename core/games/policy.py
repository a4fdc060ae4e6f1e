"""How a game's matches are run. A game overrides only what differs."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from core.games.presentation import Presentation
from core.games.protocol import FORFEIT, LEAVE, RESIGN, Game, Json
from core.games.reviewer import Reviewer
from core.models import Group, Match, Move, Player, RateVersion, Seat

TIMEOUTS_ALLOWED = 3
HOUR = 3600


@dataclass(frozen=True)
class Terms:
    """What the opener asked for. None takes the group's default."""

    game: str
    rate: int | None = None
    clock: int | None = None
    quick: bool = False
    # The level of a computer opponent, or the one person who may sit down.
    computer: str = ""
    challenged: Player | None = None
    # How many seats `computer` takes.
    computers: int = 1
    # The match or lobby that this is a rematch of.
    previous: Match | None = None
    # By the game's first rule set, where it has a newer one.
    classic: bool = False


class Hint(NamedTuple):
    move: str
    # Plain text, in the active language.
    reason: str


class Threat(NamedTuple):
    """The opponent's winning reply. Both are empty if there is none."""

    move: str = ""
    # Plain text, in the active language.
    text: str = ""


class Policy:
    engine: Game[Any, Any]
    presentation: Presentation
    reviewer: Reviewer | None = None

    # The fields of a group that switch it on and hold its clock, if it has any.
    switch_field = ""
    clock_field = ""
    # The clocks, in seconds, among which a group can choose its default.
    clock_choices: tuple[int, ...] = ()
    usual_clock = 60
    shortest_clock = 30
    first_turn_extra = timedelta(0)

    # Players `join` and `leave` a match under way. Otherwise they can only `resign` or `forfeit`.
    drop_in = False
    # A move that needs no choice and that each player makes once a round, so that they may make
    # it before their turn. It is also made for a leaver, who can stay until the round ends.
    move_ahead = ""
    rated = False
    # Whether `Terms.quick` shortens it.
    has_quick_game = False
    # Giving up before this turn is early: too soon, as a rule, to know that the match is lost.
    early_before_turn = 0
    # Whether a moderator can reverse one round, and not only void the match.
    pays_by_round = False

    # The levels at which a computer opponent can be asked for.
    levels: tuple[str, ...] = ()
    # The level of the computers that an opener can add to a lobby, if any.
    lobby_computer = ""
    # A duel against the computer has `hint`, `may_take_back` and `warning`.
    has_aids = False
    computer_pause = timedelta(0)

    @property
    def name(self) -> str:
        return self.engine.name

    @property
    def starts_when_full(self) -> bool:
        return self.engine.min_seats == self.engine.max_seats

    @property
    def quit_move(self) -> str:
        return LEAVE if self.drop_in else RESIGN

    def position(self, match: Match) -> Any:
        return self.engine.load(match.state or {})

    def is_on(self, group: Group) -> bool:
        return bool(getattr(group, self.switch_field, True))

    def default_clock(self, group: Group) -> int:
        return int(getattr(group, self.clock_field, self.usual_clock))

    def settings(self, version: RateVersion, rate: int, terms: Terms) -> Json:
        """The rules that a new match copies."""
        return {**self.engine.default_settings, "rate": rate}

    def variant(self, rules: Mapping[str, Any]) -> Terms:
        """The terms that ask for these rules again, but for the rate."""
        return Terms(self.name)

    def usual_turns(self, rules: Mapping[str, Any]) -> int:
        """Roughly, of all seats together, or 0 if that is not known."""
        return 0

    def prepare_computer(self) -> None:
        """Called as a process starts. It may begin slow work, but must return at once."""

    def computer_is_ready(self) -> bool:
        """Whether that work is done."""
        return True

    def computer_move(self, view: Any, level: str, rng: random.Random) -> str:
        raise NotImplementedError(f"{self.name} has no computer player")

    def hint(self, view: Any) -> Hint:
        raise NotImplementedError(f"{self.name} gives no hints")

    def may_take_back(self, move: str, seat: int, before: Any, after: Any) -> bool:
        """Whether that seat's move is still open, once it or a later one has led to `after`.

        It is not if points were paid, or something hidden that bears on it was shown.
        """
        return False

    def warning(self, state: Any) -> Threat:
        """For the seat on turn, from public facts alone."""
        return Threat()

    def order_of_play(self, state: Any) -> Sequence[int]:
        """With `move_ahead`: the seats that may yet move in this round, from the one on turn."""
        return ()

    def shares_clock(self, state: Any) -> bool:
        """With `move_ahead`: whether one clock covers all of those."""
        return False

    def last_time_out(self, match: Match, seat: Seat) -> str | None:
        """The move that puts a player out, if the time-out just counted is their last."""
        if seat.timeouts < TIMEOUTS_ALLOWED:
            return None
        return LEAVE if self.drop_in else FORFEIT

    def verdict(self, match: Match, names: Sequence[str]) -> str:
        """Why a started match ended, as plain text in the active language. `names` are by seat."""
        return self.presentation.wording.ending(match.reason).sentence

    def given_up_early(self, reason: str, turn: int) -> bool:
        return reason in (RESIGN, FORFEIT) and turn < self.early_before_turn

    def tally(self, match: Match) -> None:
        """Notes on an ending match's seats whatever the game keeps beside points."""

    def best_hand(self, hands: Iterable[str]) -> str:
        """Of those that `tally` has noted."""
        return ""

    def moment_of(self, move: Move) -> int:
        """A dispute points at a moment: a round where rounds are paid, or else a turn."""
        return move.round if self.pays_by_round else move.turn

    def last_moment(self, match: Match) -> int:
        """The newest, finished or not."""
        return self.engine.round(self.position(match)) if self.pays_by_round else match.turn
