"""The Review button under a result, and the buttons of a review."""

from django.utils.translation import gettext

from bot.features.reviews.screens import chart_screen, turning_point_screen
from bot.routing.interaction import Interaction
from bot.ui.board_links import opener, review_key
from core.models import Match, Review
from core.models.locks import unlocked_match
from core.refusals import Refused, Why
from core.reviews import asking, reading


def tap(interaction: Interaction) -> None:
    match, seat = _match_and_seat(interaction)
    if interaction.word(1):
        _turn_page(interaction, match, interaction.number(1))
        return
    review = asking.ask_in_chat(match, interaction.player, seat)
    if review.due_at:
        interaction.tell(_progress(review))
    else:
        interaction.reply(chart_screen(reading.read(match, interaction.chat_id)))


def _match_and_seat(interaction: Interaction) -> tuple[Match, int | None]:
    """Button data can be forged, so only the match's group and its players' own chats count."""
    match = unlocked_match(interaction.number(0))
    if match and reading.is_its_group(match, interaction.chat_id):
        return match, None
    if match and (seat := match.seat_of(interaction.chat_id)):
        return match, seat.number
    raise Refused(Why.OLD_BUTTON)


def _turn_page(interaction: Interaction, match: Match, move: int) -> None:
    """Move 0 is the chart."""
    read = reading.read(match, interaction.chat_id)
    if not move:
        interaction.show(chart_screen(read))
        return
    chat = interaction.chat_id, interaction.bot_name, interaction.main_app
    in_app = opener(gettext("📱 Try again"), review_key(match, move), *chat)
    interaction.show(turning_point_screen(read, read.turning_point(move), in_app))


def _progress(review: Review) -> str:
    if ahead := asking.ahead_of(review):
        stage = gettext("Reviews ahead of this one: %(ahead)d.") % {"ahead": ahead}
    else:
        stage = gettext("Reviewing the match: %(percent)d%%.") % {"percent": review.percent}
    return " ".join([stage, gettext("I will post it here.")])
