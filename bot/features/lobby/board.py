"""/board: bringing a match back into view."""

from django.utils.translation import gettext

from bot.games.registry import FACES
from bot.messages import letters, posts
from bot.models import Place, Post
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from bot.ui.screen import Holds, Screen
from bot.ui.text import fill
from core.models import Match, Status
from core.refusals import Refused, Why

# More would flood the chat.
MOST_AT_ONCE = 3


def board(interaction: Interaction) -> None:
    here = match_lookup.open_here(interaction)
    own = [] if interaction.anonymous else list(match_lookup.own(interaction, here))
    if len(own) > MOST_AT_ONCE:
        raise UserError(_too_many())
    matches = own or list(here.filter(topic=interaction.topic)[:MOST_AT_ONCE]) or list(here[:1])
    if not matches and interaction.private and bring_panels(interaction):
        return
    if not matches:
        raise Refused(Why.NO_MATCH)
    for match in matches:
        bring(interaction, match)
    if any(match.unreachable_since and match.topic != interaction.topic for match in matches):
        interaction.tell(gettext("That match is paused until its topic is opened again."))


def bring(interaction: Interaction, match: Match) -> None:
    # Photos may have been allowed again.
    posts.repost(match.posts.filter(place=Place.BOARD), text_only=False)
    interaction.touch(match.pk)
    if pinned := next((p for p in match.posts.filter(place=Place.BOARD) if p.pinned), None):
        _point_to(pinned)


def _too_many() -> str:
    return gettext("You have several matches. /games lists them, with a way into each.")


def bring_panels(interaction: Interaction) -> bool:
    """Whether the player has any, in matches under way in groups."""
    live = Match.objects.filter(status=Status.LIVE, seats__player__telegram_id=interaction.user.id)
    if live.count() > MOST_AT_ONCE:
        interaction.tell(_too_many())
        return True
    brought = [face.bring_panels(interaction) for face in FACES.values()]
    return any(brought)


def _point_to(board: Post) -> None:
    text = fill(gettext("📌 The board stays where it was pinned. Tap the quote to go there."))
    pointer = Screen(text, holds=Holds(board.match_id, board.match.turn + 1))
    letters.write(board.chat_id, pointer, topic=board.match.topic, reply_to=board.message_id)
