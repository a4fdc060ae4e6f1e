"""What someone is offered who finds every seat taken."""

from django.utils.translation import gettext

from bot.ui.screen import Button, Holds, Screen, button
from bot.ui.text import fill
from core.matches.rematches import overflows
from core.models import Match


def second_table(match: Match) -> list[Button]:
    """It opens one on the same terms, or takes a seat at it, as a rematch would."""
    return [button(gettext("➕ Second table"), "rematch", match.pk)] if overflows(match) else []


def offer_screen(match: Match) -> Screen:
    text = fill(gettext("This table is full, but there can be a second one."))
    return Screen(text, [second_table(match)], holds=Holds(match.pk))
