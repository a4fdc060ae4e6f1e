"""Five Elements Dragon: a rated duel, paid at its end."""

import random
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from core.games.dragon.computer import Level, choose
from core.games.dragon.computer.analysis import analyse
from core.games.dragon.computer.compiling import compile_ahead, is_compiling
from core.games.dragon.game import DRAGON
from core.games.dragon.pictures.duel import DuelPictures
from core.games.dragon.rates import duel_settings
from core.games.dragon.review import reason_for
from core.games.dragon.reviewer import DuelReviewer
from core.games.dragon.rules import aids
from core.games.dragon.rules.cards import COPIES, HAND_SIZE
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.moves import PASS
from core.games.dragon.rules.rulesets import CLASSIC, STANDARD
from core.games.dragon.rules.settings import Settings
from core.games.dragon.rules.state import Duel, March, View
from core.games.dragon.rules.upkeep import upkeep
from core.games.dragon.staff_view import DuelStaffView
from core.games.dragon.verdict import verdict
from core.games.dragon.words import DuelWording, piece
from core.games.policy import HOUR, Hint, Policy, Terms, Threat
from core.games.presentation import DemoPlan, Presentation, Unfinished
from core.games.protocol import FORFEIT, By, Json
from core.models import Match, RateVersion, Seat

# Between hard's and master's, since every hint of a process waits for one thread.
HINT_POSITIONS = 20_000


class DragonPolicy(Policy):
    engine = DRAGON
    presentation = Presentation(
        title=gettext_lazy("Five Elements Dragon"),
        icon="🐉",
        short_name="dragon",
        nicknames=("ドラゴン", "rồng"),
        wording=DuelWording(),
        pictures=DuelPictures(),
        staff_view=DuelStaffView(),
        demo=DemoPlan(
            most_seats=2,
            level=Level.EASY,
            days=(24, 17, 11, 5, 2),
            unfinished=[Unfinished(2, turns=24), Unfinished(1, turns=10, computer=Level.EASY)],
        ),
    )
    reviewer = DuelReviewer()

    switch_field = "plays_dragon"
    clock_field = "dragon_clock"
    clock_choices = (30, 60, 90, 180, 600, HOUR, 12 * HOUR, 24 * HOUR, 72 * HOUR)
    # For finding one's hand.
    first_turn_extra = timedelta(minutes=2)

    rated = True
    has_quick_game = True
    early_before_turn = 20

    levels = tuple(level.value for level in Level)
    has_aids = True

    def settings(self, version: RateVersion, rate: int, terms: Terms) -> Json:
        rules = CLASSIC if terms.classic else STANDARD
        return duel_settings(version, rate, terms.quick, rules.number).to_json()

    def variant(self, rules: Mapping[str, Any]) -> Terms:
        settings = Settings.from_json(rules)
        return Terms(self.name, quick=settings.is_quick, classic=settings.rules is CLASSIC)

    def usual_turns(self, rules: Mapping[str, Any]) -> int:
        settings = Settings.from_json(rules)
        # A turn draws about one card.
        deck = settings.top_level * len(Element) * COPIES - 2 * HAND_SIZE
        return min(2 * settings.card_rounds, deck) + 2 * settings.arena_rounds

    def prepare_computer(self) -> None:
        compile_ahead()

    def computer_is_ready(self) -> bool:
        return not is_compiling()

    def computer_move(self, view: View, level: str, rng: random.Random) -> str:
        return choose(view, Level(level), rng)

    def hint(self, view: View) -> Hint:
        line = analyse(view, HINT_POSITIONS)
        return Hint(line.moves[0], reason_for(view, line))

    def may_take_back(self, move: str, seat: int, before: Duel, after: Duel) -> bool:
        return aids.may_take_back(move, before.side_of(seat), before, after)

    def warning(self, state: Duel) -> Threat:
        if not (reply := aids.winning_reply(state)):
            return Threat()
        if reply == PASS:
            text = gettext("⚠️ As things stand, the computer wins the count next turn.")
            return Threat(reply, text)
        march = March.parse(reply)
        # Its turn begins with these, so it may not move as the dragon that the board shows.
        changes = upkeep(state.arena, state.mover.other, state.settings)
        now = state.arena[march.start]
        dragon = next((each.dragon for each in changes if each.square == march.start), now)
        if dragon.element is now.element:
            line = gettext("⚠️ The computer threatens to win with %(dragon)s: %(start)s → %(end)s.")
        else:
            line = gettext(
                "⚠️ The computer threatens to win with a dragon reborn as %(dragon)s: "
                "%(start)s → %(end)s."
            )
        name = piece(dragon.element, dragon.level)
        return Threat(reply, line % (march._asdict() | {"dragon": name}))

    def last_time_out(self, match: Match, seat: Seat) -> str | None:
        view = DRAGON.view(self.position(match), None)
        # A move that was forced does not show that they were there.
        if view.can_abort and not match.moves.filter(seat=seat.number, by=By.PLAYER).exists():
            return FORFEIT
        return super().last_time_out(match, seat)

    def verdict(self, match: Match, names: Sequence[str]) -> str:
        return verdict(match, DRAGON.view(self.position(match), None), names)

    def last_moment(self, match: Match) -> int:
        return DRAGON.view(self.position(match), None).turn_number


POLICY = DragonPolicy()
