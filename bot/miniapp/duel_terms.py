"""The terms of a duel between people. Each choice is a word that the chat reads too."""

from django.utils.translation import gettext, pgettext

from bot.features.finding.screens import SLOW_CLOCK
from bot.games.live_board import Option
from bot.miniapp.page_json import option_json
from core.finding import search
from core.finding.links import BY_THE_DAY
from core.games.policy import Terms
from core.games.protocol import Json
from core.games.registry import policy_of
from core.models import Player
from core.numbers import duration


def options(game: str) -> Json:
    """The slow clocks are the chat's, so that searches from both places meet."""
    lengths = [length(quick=True)] * policy_of(game).has_quick_game
    slow = gettext("%(time)s a turn") % {"time": duration(SLOW_CLOCK)}
    return {
        "friend": [*lengths, _pace(BY_THE_DAY, pgettext("when to play", "By the day"))],
        "find": [*lengths, _pace(SLOW_CLOCK, slow)],
    }


def length(quick: bool) -> Json:
    lengths = {"quick": gettext("Quick game"), "": gettext("Full game")}
    return option_json(Option(pgettext("of a match", "Length"), lengths, "quick" * quick))


def _pace(slow_clock: int, label: str) -> Json:
    paces = {"": pgettext("when to play", "Now"), f"{slow_clock}s": label}
    return option_json(Option(pgettext("to play", "When"), paces, ""))


def searches(player: Player | None) -> list[Json]:
    """Those that wait for someone like this player. They name no one."""
    return list(map(_search, search.waiting_terms(player)))


def _search(terms: Terms) -> Json:
    classic = [gettext("classic")] * terms.classic
    return {
        "game": terms.game,
        "words": [*["quick"] * terms.quick, *["classic"] * terms.classic, f"{terms.clock}s"],
        "title": gettext("Quick game") if terms.quick else gettext("Full game"),
        "detail": " · ".join(
            [gettext("%(time)s a turn") % {"time": duration(terms.clock or 0)}, *classic]
        ),
    }
