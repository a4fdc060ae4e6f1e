"""The taps that help against the computer."""

from django.utils import timezone
from django.utils.translation import gettext

from bot.games.dragon.chat.effects import march_label
from bot.games.dragon.chat.handlers import DRAGON
from bot.games.dragon.chat.words import move_text
from bot.messages import tracking
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.routing.seat import decision_seen, seated
from core.games.dragon.rules.moves import MARCH
from core.games.dragon.rules.state import March, View
from core.games.policy import Hint
from core.games.registry import view_of
from core.matches import aids


def hint(interaction: Interaction) -> None:
    with seated(interaction, match_lookup.tapped(interaction), DRAGON) as (match, seat):
        think, view = aids.ask_hint(match, seat), view_of(match, seat.number)
    interaction.slow_answer = lambda: _in_words(view, think())


def _in_words(view: View, hint: Hint) -> str:
    if MARCH.fullmatch(hint.move):
        move = march_label(view, March.parse(hint.move), in_full=True)
    else:
        move = move_text(view, hint.move)
    return f"💡 {move}\n{hint.reason}"


def take_back(interaction: Interaction) -> None:
    with seated(interaction, match_lookup.tapped(interaction), DRAGON) as (match, seat):
        aids.take_back(match, seat, decision_seen(interaction))
        # Even beside an open live board, since this was asked for in the chat.
        own = match.tracked_messages.filter(seat=seat.number)
        tracking.redraw(own, tap_id=interaction.tap_id, tapped_at=timezone.now())
    interaction.tell(gettext("Move taken back."))
