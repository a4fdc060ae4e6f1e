"""Finding what waits to be sent."""

import logging
from datetime import datetime

from bot import posts
from bot.database import DATABASE_TROUBLE
from bot.delivery.ephemeral_errand import EphemeralErrand
from bot.delivery.errand import Desk, Errand
from bot.delivery.letter_errand import LetterErrand, word_notices
from bot.delivery.parcel import Lane, Parcel
from bot.delivery.post_errand import PostErrand
from bot.models import Letter

log = logging.getLogger(__name__)


def lanes_with_work(changed_since: datetime | None) -> list[Lane]:
    """Longest undrawn first, or a bot that keeps restarting would always leave the same ones out.

    With a time, only posts whose match has changed since then are looked at.
    """
    word_notices()
    waiting = posts.behind()
    if changed_since:
        waiting = waiting.filter(match__changed_at__gte=changed_since)
    lanes = [Lane(*row) for row in waiting.order_by("drawn_at").values_list("chat_id", "receiver")]
    return [*lanes, *map(Lane, Letter.objects.values_list("chat_id", flat=True).distinct())]


def lanes_of(match_ids: set[int]) -> set[Lane]:
    waiting = posts.behind().filter(match__in=match_ids)
    return {Lane(*row) for row in waiting.values_list("chat_id", "receiver")}


def next_errand(lane: Lane, desk: Desk) -> tuple[Errand, Parcel] | None:
    """Packs what has waited longest. A busy board goes to the back each time that it is drawn."""
    while errand := _longest_waiting(lane, desk):
        try:
            if parcel := errand.pack():
                return errand, parcel
        except DATABASE_TROUBLE:
            raise
        except Exception:
            if not _overtaken(errand):
                log.exception("A message for chat %s cannot be drawn", lane.chat_id)
                errand.give_up()
    return None


def _overtaken(errand: Errand) -> bool:
    """A match is read with no lock, so a change made meanwhile can leave it at odds with itself."""
    if not isinstance(errand, PostErrand):
        return False
    return errand.row().filter(match__version__gt=errand.post.match.version).exists()


def _longest_waiting(lane: Lane, desk: Desk) -> Errand | None:
    waiting = posts.behind().filter(chat_id=lane.chat_id, receiver=lane.receiver)
    post = waiting.select_related("match__group").order_by("drawn_at").first()
    if lane.receiver:
        return EphemeralErrand(post, desk) if post else None
    letter = Letter.objects.filter(chat_id=lane.chat_id).order_by("pk").first()
    if letter and (post is None or letter.created_at < post.drawn_at):
        return LetterErrand(letter, desk)
    return PostErrand(post, desk) if post else None
