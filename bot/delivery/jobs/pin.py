"""Pinning a board, or taking the pin off. It shares its chat's allowance like any letter."""

from django.db import transaction
from django.db.models import QuerySet

from bot.delivery.errors import ErrorKind
from bot.delivery.jobs.letter import LetterJob
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.models import Post


class PinJob(LetterJob):
    def pack(self) -> OutgoingMessage | None:
        letter = self.letter
        if letter.pin and not self._board_row().exists():
            self.give_up()
            return None
        return OutgoingMessage(Lane(letter.chat_id), "", edits=letter.edits, pin=letter.pin)

    @transaction.atomic
    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        if self.letter.pin:
            self._board_row().update(pinned_id=self.letter.edits, pinned_by_bot=True)
        self.give_up()

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        """Most bots have no right to pin. Such a board is posted again now and then instead."""
        self.give_up()

    def _board_row(self) -> QuerySet[Post]:
        """None once the match is over, or the board has moved."""
        letter = self.letter
        return Post.objects.filter(chat_id=letter.chat_id, receiver=0, message_id=letter.edits)
