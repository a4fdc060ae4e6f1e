"""Keeping a board findable where the bot cannot see the talk that buries it."""

from datetime import timedelta

from django.utils import timezone

from bot.games.registry import FACES
from bot.models import Letter, Place, Post
from core.models import Status

# A board that cannot be pinned comes down with the first round that begins this long after.
REPOST_AFTER = timedelta(minutes=2)


def is_due_to_come_down(post: Post) -> bool:
    """Only between rounds, since it takes the buttons from under the players' thumbs."""
    match = post.match
    since = post.posted_at or match.opened_at
    new_round = match.round_decision > post.shown_decision >= 0
    return _kept_in_view(post) and new_round and timezone.now() - since > REPOST_AFTER


def after_drawing(post: Post, message_id: int) -> None:
    """`post` is as it was before. Its pin is asked for at the start, and again if it has moved."""
    moved = post.pinned_by_bot and message_id != post.message_id
    if _kept_in_view(post) and (moved or not (post.shown_turn or post.pinned)):
        Letter.objects.create(chat_id=post.chat_id, edits=message_id, pin=True, news=True)


def after_the_end(post: Post) -> None:
    if post.pinned and post.pinned_by_bot:
        Letter.objects.create(chat_id=post.chat_id, edits=post.message_id, pin=False, news=True)


def _kept_in_view(post: Post) -> bool:
    live = post.match.status == Status.LIVE
    in_group = post.place == Place.BOARD and post.chat_id < 0
    return live and in_group and FACES[post.match.game].stays_in_view
