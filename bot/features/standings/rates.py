"""The rates that a group's next match will use."""

from django.utils.translation import gettext

from bot.games.registry import FACES
from bot.ui.screen import Screen
from bot.ui.text import fill, joined, paragraphs, tagged
from core.models import RateVersion


def rates_screen(version: RateVersion, default_rate: int, highest: int | None = None) -> Screen:
    highest = highest or version.highest_rate
    rate = fill(
        gettext("<b>Rate: %(rate)d</b>. A table may choose from %(lowest)d to %(highest)d."),
        rate=default_rate,
        lowest=version.lowest_rate,
        highest=highest,
    )
    games = (
        joined([tagged("b", face.policy.label), face.rates_text(version)])
        for face in FACES.values()
    )
    house_rule = gettext("The highest rate is set by this group's admins.")
    return Screen(paragraphs(joined([rate, house_rule * (highest < version.highest_rate)]), *games))
