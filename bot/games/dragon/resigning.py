"""What resigning would cost, for the question that comes before it."""

from django.utils.translation import gettext

from core.competitions.tournaments import entries
from core.games.dragon.rules.ending import cost_of_giving_up
from core.games.dragon.rules.state import View
from core.games.registry import view_of
from core.ledger import ratings
from core.matches import aborts
from core.models import Match


def cost_text(match: Match, seat: int) -> str:
    view: View = view_of(match)
    in_tournament = entries.is_running_duel(match)
    sentences = [gettext("It counts as a loss in the tournament.")] if in_tournament else []
    if view.can_abort:
        if not in_tournament:
            sentences.append(gettext("This early, the match is aborted and no one pays."))
        if aborts.would_pause(match.seated[seat]):
            warning = gettext(
                "That makes %(aborts)d aborts within a day, so you could not play a rated duel "
                "for an hour."
            )
            sentences.append(warning % {"aborts": aborts.LIMIT})
    elif match.friendly:
        sentences.append(gettext("It costs no points and no rating."))
    else:
        sentences += [_points(match, view, seat), _rating(match, seat)]
    return " ".join(sentences)


def _points(match: Match, view: View, seat: int) -> str:
    if not match.venue.for_points:
        return gettext("It costs no points.")
    cost = cost_of_giving_up(view, view.side_of(seat))
    if cost > view.settings.rate and view.rules.has_seals:
        template = gettext(
            "It costs %(cost)d points: ×%(times)d, since your opponent has four seals."
        )
    elif cost > view.settings.rate:
        template = gettext(
            "It costs %(cost)d points: ×%(times)d, since your opponent has four towers."
        )
    else:
        template = gettext("It costs %(cost)d points.")
    return template % {"cost": cost, "times": view.settings.five_towers}


def _rating(match: Match, seat: int) -> str:
    if fall := ratings.cost_of_losing(match, seat):
        return gettext("Your rating falls by %(fall)d.") % {"fall": fall}
    return gettext("Your rating stays as it is.")
