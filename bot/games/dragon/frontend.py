"""Five Elements Dragon's routes, screens and words."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from django.utils.translation import gettext

from bot.games.dragon.chat import aids, guide, handlers, panels
from bot.games.dragon.chat.screens import dragon_frame, dragon_screen, private_chat_button
from bot.games.dragon.chat.words import SIDE_ICONS
from bot.games.dragon.lesson import handlers as lesson
from bot.games.dragon.lesson import on_board
from bot.games.dragon.lesson.screens import lesson_link
from bot.games.dragon.live.board import LIVE_BOARD
from bot.games.dragon.puzzles import DragonPuzzles
from bot.games.frontend import Frontend, GuidePage
from bot.routing.interaction import Interaction
from bot.routing.route import Route, move_route
from bot.ui.scene import Scene
from bot.ui.screen import Button, Holds, Picture, Screen, rows, shared_picture
from bot.ui.table_buttons import opening_button, people_buttons
from bot.ui.text import fill, joined, mention, name_of
from core.games.dragon.pictures.panel import draw_card_backs
from core.games.dragon.policy import POLICY
from core.games.dragon.rules.arena import Side
from core.games.dragon.words import round_and_side
from core.games.policy import Terms
from core.games.registry import view_of
from core.ledger.stats import Tally
from core.models import Match, Player, RateVersion

LEVELS_OFFERED_FOR = timedelta(days=1)
TERM_WORDS: dict[str, tuple[str, Any]] = {
    word: meaning
    for meaning, words in (
        (("quick", True), "quick nhanh クイック 短縮"),
        (("classic", True), "classic codien クラシック 旧ルール"),
        # "cổ điển" is two words.
        (("classic", True), "co đien dien"),
        (("computer", "easy"), "easy de かんたん 簡単"),
        (("computer", "normal"), "normal thuong vua ふつう 普通"),
        (("computer", "hard"), "hard kho むずかしい 難しい"),
        # And so is "cao thủ".
        (("computer", "master"), "master caothu cao thu 達人 たつじん マスター"),
    )
    for word in words.split()
}


class DragonFrontend(Frontend):
    policy = POLICY
    live_board = LIVE_BOARD
    board_lesson = staticmethod(on_board.page)
    puzzles = DragonPuzzles()

    commands = {
        "move": move_route(handlers.typed_move),
        "pass": move_route(handlers.typed_move),
        "hand": Route(panels.typed_hand),
        "resign": Route(handlers.typed_resign),
        "learn": Route(lesson.command),
    }
    taps = {
        "move": move_route(handlers.tapped_move),
        "pick": Route(handlers.pick, unlimited=True),
        "hint": Route(aids.hint, unlimited=True),
        "undo": Route(aids.take_back, unlimited=True),
        "resign": Route(handlers.ask_to_resign),
        "stay": Route(handlers.keep_playing),
        "yield": move_route(handlers.resign),
        "panel": Route(panels.my_turn, unlimited=True),
        "hand": Route(panels.peek, unlimited=True),
        "goal": Route(panels.tell_goal, unlimited=True),
        "ingroup": Route(panels.play_in_group, unlimited=True),
        "learn": Route(lesson.tap),
    }
    start_links = {
        "hand": partial(panels.follow_link, chosen=True),
        "turn": partial(panels.follow_link, chosen=False),
        "learn": lesson.follow_link,
    }

    term_words = TERM_WORDS
    example_terms = "quick 50 12h"
    moments_page = (6, 6)
    # So that each side's turns keep to their own columns.
    moments_a_round = 2

    def screen(self, scene: Scene) -> Screen:
        return dragon_screen(scene)

    def frame(self, scene: Scene) -> str:
        return dragon_frame(scene)

    def about(self) -> str:
        return fill(
            gettext("🐉 <b>Five Elements Dragon</b>: a duel of cards and dragons for five seals.")
        )

    def guide(self, rates: RateVersion, rate: int) -> list[GuidePage]:
        return guide.pages(rates, rate)

    def lesson_buttons(self, bot_name: str) -> list[Button]:
        return [lesson_link(bot_name)]

    def menu(self, private: bool) -> dict[str, str]:
        return {
            "dragon": gettext("Open a Five Elements Dragon duel"),
            "learn": gettext("A three-minute Dragon lesson"),
        }

    def match_commands(self) -> dict[str, str]:
        return {
            "hand": gettext("Show your Dragon hand"),
            "move": gettext("Walk or attack, as in /move c1 c4"),
            "pass": gettext("Move no dragon this turn"),
            "resign": gettext("Give up a duel"),
        }

    def opponents_screen(self, terms: Terms, private: bool) -> Screen:
        levels = {
            "easy": gettext("Easy"),
            "normal": gettext("Normal"),
            "hard": gettext("Hard"),
            "master": gettext("Master"),
        }
        computers = [
            opening_button(label, replace(terms, computer=level)) for level, label in levels.items()
        ]
        anyone = opening_button(gettext("👥 Anyone in this group"), terms)
        return Screen(
            fill(gettext("Pick the computer's level, or play a person in a rated duel.")),
            [*rows(computers, 2), *(people_buttons(terms) if private else [[anyone]])],
        )

    def clock_title(self) -> str:
        return gettext("Dragon clock")

    def rates_text(self, version: RateVersion) -> str:
        stakes = gettext(
            "The loser pays the rate, or ×%(times)d for five seals or for giving up against four."
        ) % {"times": version.five_towers}
        return joined([stakes, *guide.lengths(version)])

    def record_line(self, player: Player, tally: Tally) -> str:
        return fill(gettext("Rating: %(rating)d"), rating=player.rating)

    def question_before_opening(self, interaction: Interaction, terms: Terms) -> Screen | None:
        if terms.computer or not interaction.private:
            return None
        question = self.opponents_screen(terms, private=True)
        return replace(question, holds=Holds(at_most=LEVELS_OFFERED_FOR))

    def started(self, match: Match) -> None:
        panels.open_chosen_panels(match)

    def confirm_quitting(self, interaction: Interaction, match_id: int) -> bool:
        handlers.confirm_resigning(interaction, match_id)
        return True

    def bring_panels(self, interaction: Interaction) -> bool:
        return panels.bring_hands(interaction)

    def bring_panel(self, interaction: Interaction, match: Match) -> bool:
        panels.open_in_private(interaction, match.pk, chosen=False)
        return True

    def hidden_panel(self) -> Picture:
        return shared_picture(draw_card_backs)

    def private_panel_buttons(self, bot_name: str, match_id: int) -> list[list[Button]]:
        return [[private_chat_button(bot_name, match_id, chosen=False)]]

    def moment_choices(
        self, match: Match, player: Player, moments: range
    ) -> tuple[str, dict[int, str]]:
        view = view_of(match)
        south, north = (f"{SIDE_ICONS[s]} {name_of(match.seated[view.seat_of(s)])}" for s in Side)
        question = gettext("%(name)s, which turn? Each round has one for %(south)s and %(north)s.")
        places = {turn: round_and_side(turn) for turn in moments}
        labels = {turn: f"{number}{SIDE_ICONS[side]}" for turn, (number, side) in places.items()}
        return fill(question, name=mention(player), south=south, north=north), labels
