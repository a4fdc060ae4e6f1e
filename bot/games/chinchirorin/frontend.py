"""Chinchirorin's routes, screens and words."""

from dataclasses import replace

from django.utils.translation import gettext

from bot.games.chinchirorin.chat import guide, handlers, history
from bot.games.chinchirorin.chat.rounds import glossed_hand
from bot.games.chinchirorin.chat.screens import dice_screen
from bot.games.chinchirorin.live.board import LIVE_BOARD
from bot.games.frontend import Frontend, GuidePage
from bot.routing.route import Route, move_route
from bot.ui.scene import Scene
from bot.ui.screen import Screen
from bot.ui.text import fill
from core.games.chinchirorin.policy import POLICY
from core.games.chinchirorin.rates import pay_table_of
from core.ledger.stats import Tally
from core.models import Player, RateVersion


class ChinchirorinFrontend(Frontend):
    policy = POLICY
    live_board = replace(LIVE_BOARD, why_too_late=handlers.what_it_paid)

    commands = {"roll": move_route(handlers.throw)}
    taps = {
        "throw": move_route(handlers.throw)._replace(explains=handlers.why_too_late),
        history.VERB: Route(history.show),
    }
    start_links = {history.VERB: history.show}

    example_terms = "50 15s"
    stays_in_view = True

    def screen(self, scene: Scene) -> Screen:
        return dice_screen(scene)

    def about(self) -> str:
        return fill(
            gettext("🎲 <b>Chinchirorin</b>: three dice in a bowl, the banker against the table.")
        )

    def guide(self, rates: RateVersion, rate: int) -> list[GuidePage]:
        return guide.pages(rates, rate)

    def menu(self, private: bool) -> dict[str, str]:
        return {"dice": gettext("Open a Chinchirorin table")}

    def match_commands(self) -> dict[str, str]:
        return {"roll": gettext("Throw the dice")}

    def clock_title(self) -> str:
        return gettext("Dice clock")

    def rates_text(self, version: RateVersion) -> str:
        return guide.pay_table_text(pay_table_of(version))

    def record_line(self, player: Player, tally: Tally) -> str:
        best = glossed_hand([tally.best_hand]) if tally.best_hand else "—"
        return fill(gettext("Best hand: %(hand)s"), hand=best)
