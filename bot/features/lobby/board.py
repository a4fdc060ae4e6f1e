"""/board: bringing a match back into view."""

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.messages import queue, tracking
from bot.models import Place, TrackedMessage
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.ui.links import topic_buttons
from bot.ui.screen import Holds, Screen
from bot.ui.text import fill
from core.models import Match, Status
from core.refusals import Refused, Why


def board(interaction: Interaction) -> None:
    here = match_lookup.open_here(interaction)
    own = [] if interaction.anonymous else list(match_lookup.own(interaction, here))
    own += match_lookup.own_direct(interaction).filter(status=Status.LOBBY)
    match_lookup.require_few(own)
    matches = (
        own
        or list(here.filter(topic=interaction.topic)[: match_lookup.MOST_AT_ONCE])
        or list(here[:1])
    )
    brought = interaction.private and bring_panels(interaction)
    if not (matches or brought):
        raise Refused(Why.NO_MATCH)
    for match in matches:
        bring(interaction, match)
    elsewhere = [match for match in matches if match.topic != interaction.topic]
    if any(match.unreachable_since for match in elsewhere):
        interaction.tell(gettext("That match is paused until its topic is opened again."))
    elif interaction.topic and elsewhere == matches:
        # Not in the general topic, where a match turns up if its own has been deleted.
        text = fill(gettext("That match is in another topic."))
        interaction.reply_personally(
            Screen(text, topic_buttons(interaction.chat_id, matches[0].topic))
        )


def bring(interaction: Interaction, match: Match) -> None:
    shown_in = {"place": Place.BOARD} if match.venue.has_board else {"chat_id": interaction.chat_id}
    # Photos may have been allowed again.
    tracking.repost(match.tracked_messages.filter(**shown_in), text_only=False)
    interaction.touch(match.pk)
    if pinned := next(
        (p for p in match.tracked_messages.filter(place=Place.BOARD) if p.pinned), None
    ):
        _point_to(pinned)


def bring_panels(interaction: Interaction) -> bool:
    """Whether the player has any, in matches under way in groups."""
    live = Match.objects.filter(status=Status.LIVE, seats__player__telegram_id=interaction.user.id)
    match_lookup.require_few(live.values_list("pk"))
    brought = [frontend.bring_panels(interaction) for frontend in FRONTENDS.values()]
    return any(brought)


def _point_to(board: TrackedMessage) -> None:
    text = fill(gettext("📌 The board stays where it was pinned. Tap the quote to go there."))
    pointer = Screen(text, holds=Holds(board.match_id, board.match.turn + 1))
    queue.write(board.chat_id, pointer, topic=board.match.topic, reply_to=board.message_id)
