"""A direct duel has no board: each of its two players has a post in their private chat."""

from django.utils import translation
from django.utils.translation import gettext

from bot.messages import letters, posts
from bot.models import Place, Post
from bot.ui.screen import Holds, Screen
from bot.ui.text import fill, name_of
from core.db.locks import locked_match
from core.matches import deadlines
from core.matches.changes import publish
from core.models import Match, Player, Status


def reader_of(match: Match, seat: int) -> Player | None:
    """In a lobby, the second post is for whoever is asked to a rematch."""
    if match.started_at:
        return match.seated[seat].player
    return match.challenged if seat else match.opener


def put_up(match_id: int) -> None:
    with locked_match(match_id) as match:
        for seat in (0, 1):
            reader = reader_of(match, seat)
            if reader and reader.telegram_id:
                post, new = match.posts.get_or_create(
                    place=Place.PRIVATE, seat=seat, defaults={"chat_id": reader.telegram_id}
                )
                if match.status != Status.LIVE:
                    continue
                if post.depth:
                    posts.repost(match.posts.filter(pk=post.pk))
                if not new and seat == 0:
                    _call_back(match, post, reader)
                if new and seat == match.turn_seat and not match.seated[seat].board_is_open:
                    # The other's post may have been drawn already, with no one else to wait for.
                    deadlines.hold(match)
        publish(match)


def _call_back(match: Match, post: Post, waiter: Player) -> None:
    """Their lobby turns into the duel without a sound, and they may have looked away."""
    with translation.override(waiter.language):
        text = fill(gettext("⚔️ Your duel with %(name)s has begun."), name=name_of(match.seated[1]))
    letters.write(post.chat_id, Screen(text, holds=Holds(match.pk, len(match.seated))), news=True)
