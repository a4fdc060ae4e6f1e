"""The question before resigning, with its cost."""

from django.utils.translation import gettext

from core.competitions.tournaments import entries
from core.games.dragon.ending import cost_of_giving_up
from core.games.dragon.state import View
from core.models import Match


def cost_text(match: Match, seat: int) -> str:
    view: View = match.view()
    cost = cost_of_giving_up(view, view.side_of(seat))
    if entries.is_running_duel(match):
        return gettext("It counts as a loss in the tournament.")
    if view.can_abort:
        return gettext("This early, the match is aborted and no one pays.")
    if not match.for_points:
        return gettext("It costs no points.")
    if cost > view.settings.rate:
        template = gettext(
            "It costs %(cost)d points: ×%(times)d, since your opponent has four towers."
        )
    else:
        template = gettext("It costs %(cost)d points.")
    return template % {"cost": cost, "times": view.settings.five_towers}
