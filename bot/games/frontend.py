"""What the bot needs to know of a game. A game overrides only what differs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext

from bot.games.live_board import LiveBoard
from bot.games.puzzles import Puzzles
from bot.games.set_positions import Lesson
from bot.routing.interaction import Interaction
from bot.routing.route import Handler, Route
from bot.ui.scene import Scene
from bot.ui.screen import Button, Picture, Screen, shared_picture
from bot.ui.text import fill, mention
from core.games.covers import draw_cover
from core.games.policy import Policy, Terms
from core.games.presentation import Presentation
from core.ledger.stats import Tally
from core.models import Match, Player, RateVersion
from core.numbers import signed


class GuidePage(NamedTuple):
    title: str
    text: str
    picture: Picture


class Frontend:
    """Its words are in the active language."""

    policy: Policy
    live_board: LiveBoard | None = None
    board_lesson: Lesson | None = None
    puzzles: Puzzles | None = None

    # Beside the command that opens a table, which every game has.
    commands: Mapping[str, Route] = {}
    taps: Mapping[str, Route] = {}
    # By what a `/start` link's payload begins with. The rest of it is the first word.
    start_links: Mapping[str, Handler] = {}

    # Words that may follow that command, without accents, and the term that each sets.
    term_words: Mapping[str, tuple[str, Any]] = {}
    example_terms = "50 2m"
    # Its board in a group is pinned or, failing that, posted again now and then.
    stays_in_view = False
    # Turns retold even when the last frame showed them.
    turns_retold = 1
    # Columns and rows of the page on which a disputed moment is picked.
    moments_page = (4, 5)
    # A page ends on a multiple of this.
    moments_a_round = 1

    @property
    def presentation(self) -> Presentation:
        return self.policy.presentation

    def screen(self, scene: Scene) -> Screen:
        """A match under way or finished."""
        raise NotImplementedError

    def frame(self, scene: Scene) -> str:
        """The `frame` of its screen, where that is known without making the screen."""
        return ""

    def about(self) -> str:
        """One line, with markup, for the welcome and the rules' contents."""
        raise NotImplementedError

    def cover(self) -> Picture:
        return shared_picture(draw_cover, self.policy.name)

    def guide(self, rates: RateVersion, rate: int) -> list[GuidePage]:
        return [GuidePage(str(self.presentation.title), self.about(), self.cover())]

    def lesson_buttons(self, bot_name: str) -> list[Button]:
        return []

    def menu(self, private: bool) -> dict[str, str]:
        """The commands that begin something, with what each does."""
        return {self.presentation.short_name: str(self.presentation.title)}

    def match_commands(self) -> dict[str, str]:
        """The same for the rest of its commands."""
        return dict.fromkeys(self.commands, str(self.presentation.title))

    def opponents_screen(self, terms: Terms, private: bool) -> Screen | None:
        """What the menu asks before it opens a table, if anything."""
        return None

    def clock_title(self) -> str:
        return str(self.presentation.title)

    def rates_text(self, version: RateVersion) -> str:
        return ""

    def record_line(self, player: Player, tally: Tally) -> str:
        """What /stats adds to the counts."""
        return ""

    def question_before_opening(self, interaction: Interaction, terms: Terms) -> Screen | None:
        return None

    def started(self, match: Match) -> None:
        """The match has just begun."""

    def confirm_quitting(self, interaction: Interaction, match_id: int) -> bool:
        """True if it has asked the player first, so that they are not to be taken out yet."""
        return False

    def bring_panels(self, interaction: Interaction) -> bool:
        """Sends the player's own views to their private chat. True if they have any."""
        return False

    def bring_panel(self, interaction: Interaction, match: Match) -> bool:
        """The same for one live match. False if the game is played on its board alone."""
        return False

    def hidden_panel(self) -> Picture:
        """What a panel in a group shows until it has proved to be private."""
        return self.cover()

    def private_panel_buttons(self, bot_name: str, match_id: int) -> list[list[Button]]:
        return []

    def moment_choices(
        self, match: Match, player: Player, moments: range
    ) -> tuple[str, dict[int, str]]:
        """The question that asks for a disputed moment, and a label for each."""
        won = dict.fromkeys(moments, 0)
        for paid in match.transfers.filter(Q(payer=player) | Q(payee=player), round__in=moments):
            won[paid.round or 0] += paid.amount if paid.payee_id == player.pk else -paid.amount
        question = gettext("%(name)s, which round? Your points in it are in brackets.")
        labels = {n: f"{n} ({signed(points)})" if points else str(n) for n, points in won.items()}
        return fill(question, name=mention(player)), labels
