"""Keeping a board findable where the bot cannot see the talk that buries it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from bot.delivery.errors import ErrorKind
from bot.delivery.jobs.queued import QueuedJob
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.games.registry import FRONTENDS
from bot.models import Place, QueuedMessage, TrackedMessage
from core.models import Status

# A board that cannot be pinned comes down with the first round that begins this long after.
REPOST_AFTER = timedelta(minutes=2)


class PinJob(QueuedJob):
    def pack(self) -> OutgoingMessage | None:
        queued = self.queued
        if queued.pin and not self._board_row().exists():
            self.give_up()
            return None
        return OutgoingMessage(Lane(queued.chat_id), "", edits=queued.edits, pin=queued.pin)

    @transaction.atomic
    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        if self.queued.pin:
            self._board_row().update(pinned_id=self.queued.edits, pinned_by_bot=True)
        self.give_up()

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        """Most bots have no right to pin. Such a board is posted again now and then instead."""
        self.give_up()

    def _board_row(self) -> QuerySet[TrackedMessage]:
        """None once the match is over, or the board has moved."""
        queued = self.queued
        return TrackedMessage.objects.filter(
            chat_id=queued.chat_id, receiver=0, message_id=queued.edits
        )


def is_due_to_come_down(tracked: TrackedMessage) -> bool:
    """Only between rounds, since it takes the buttons from under the players' thumbs."""
    match = tracked.match
    since = tracked.posted_at or match.opened_at
    new_round = match.round_decision > tracked.shown_decision >= 0
    return _kept_in_view(tracked) and new_round and timezone.now() - since > REPOST_AFTER


def after_drawing(tracked: TrackedMessage, message_id: int) -> None:
    """`tracked` is as it was before. It is pinned at the start, and again if it has moved."""
    moved = tracked.pinned_by_bot and message_id != tracked.message_id
    if _kept_in_view(tracked) and (moved or not (tracked.shown_turn or tracked.pinned)):
        QueuedMessage.objects.create(chat_id=tracked.chat_id, edits=message_id, pin=True, news=True)


def after_the_end(tracked: TrackedMessage) -> None:
    if tracked.pinned and tracked.pinned_by_bot:
        QueuedMessage.objects.create(
            chat_id=tracked.chat_id, edits=tracked.message_id, pin=False, news=True
        )


def _kept_in_view(tracked: TrackedMessage) -> bool:
    live = tracked.match.status == Status.LIVE
    in_group = tracked.place == Place.BOARD and tracked.chat_id < 0
    return live and in_group and FRONTENDS[tracked.match.game].stays_in_view
