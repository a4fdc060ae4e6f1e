"""/top as it was before it had periods and a picture."""

from collections.abc import Sequence

from bot.features.standings.screens import Standings, by_rating, leaders
from bot.ui.screen import Screen
from bot.ui.text import paragraphs
from core.models import Player


def top_screen(standings: Standings, best_rated: Sequence[Player]) -> Screen:
    return Screen(paragraphs(leaders(standings), by_rating(best_rated)))
