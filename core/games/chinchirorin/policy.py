"""Chinchirorin: a table that players come to and go from, paid round by round."""

import random
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.utils.translation import gettext_lazy

from core.games.chinchirorin.game import CHINCHIRORIN
from core.games.chinchirorin.pictures.bowl import DicePictures
from core.games.chinchirorin.rates import pay_table_of
from core.games.chinchirorin.rules.hands import HANDS, hand_of_go, hand_of_throw
from core.games.chinchirorin.rules.rounds import THROW
from core.games.chinchirorin.rules.state import Table
from core.games.chinchirorin.staff_view import DiceStaffView
from core.games.chinchirorin.words import DiceWording
from core.games.policy import HOUR, Policy, Terms
from core.games.presentation import DemoPlan, Presentation, Unfinished
from core.games.protocol import Json
from core.models import Match, RateVersion


class ChinchirorinPolicy(Policy):
    engine = CHINCHIRORIN
    presentation = Presentation(
        title=gettext_lazy("Chinchirorin"),
        icon="🎲",
        short_name="dice",
        nicknames=("ちんちろ", "チンチロ", "チンチロリン", "サイコロ", "xúc xắc", "xuc xac"),
        wording=DiceWording(),
        pictures=DicePictures(),
        staff_view=DiceStaffView(),
        demo=DemoPlan(
            most_seats=4,
            level="dice",
            matches_a_day=(1, 2, 2, 3, 4),
            time_out_share=0.06,
            unfinished=[Unfinished(people=4, turns=3)],
        ),
    )

    switch_field = "plays_dice"
    clock_field = "dice_clock"
    clock_choices = (5, 10, 15, 30, 60, 300, HOUR, 12 * HOUR, 24 * HOUR)
    shortest_clock = 5

    drop_in = True
    move_ahead = THROW
    pays_by_round = True

    # Dice need no skill, so their computers have no level.
    lobby_computer = "dice"
    # For a banker: long enough to see the last round, and within a group's allowance.
    computer_pause = timedelta(seconds=3)

    def settings(self, version: RateVersion, rate: int, terms: Terms) -> Json:
        return pay_table_of(version, rate).to_json()

    def computer_move(self, view: Table, level: str, rng: random.Random) -> str:
        return THROW

    def order_of_play(self, state: Table) -> Sequence[int]:
        return state.waiting if self.shares_clock(state) else (state.banker, *state.waiting)

    def shares_clock(self, state: Table) -> bool:
        # Until the banker has a point, no one else is sure to have a go.
        return state.banker_point is not None

    def tally(self, match: Match) -> None:
        goes = match.moves.values_list("seat", "throws")
        hands = [
            (seat, throws[-1]) for seat, throws in goes if throws and hand_of_throw(throws[-1])
        ]
        for seat in match.seated:
            seat.best_hand = self.best_hand(throw for who, throw in hands if who == seat.number)

    def best_hand(self, hands: Iterable[str]) -> str:
        return min(sorted(hands), key=lambda throw: HANDS.index(hand_of_go([throw])), default="")


POLICY = ChinchirorinPolicy()
