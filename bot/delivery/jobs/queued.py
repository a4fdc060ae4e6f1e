"""Sending a queued message."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext

from bot.delivery.errors import ErrorKind
from bot.delivery.jobs.base import SendContext
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.features.notices import calls
from bot.messages import capabilities, prompts, queue, tracking
from bot.models import Place, QueuedMessage, TrackedMessage
from bot.ui.screen import Button, Document
from bot.ui.text import fill
from core.people import groups

log = logging.getLogger(__name__)

STALE_AFTER = timedelta(days=1)
# By then a group's talk has moved on.
GROUP_REPLY_STALE_AFTER = timedelta(minutes=1)
NEWS_STALE_AFTER = timedelta(days=30)
RETRY_SOONEST = timedelta(seconds=10)
RETRY_LATEST = timedelta(hours=1)
NOT_ALONE = (ErrorKind.NO_EPHEMERALS, ErrorKind.REJECTED, ErrorKind.TOO_LATE)


@dataclass
class QueuedJob:
    queued: QueuedMessage
    context: SendContext

    def pack(self) -> OutgoingMessage | None:
        queued = self.queued
        if self._outdated() or queued.created_at < timezone.now() - self._lifetime():
            self._row().delete()
            return None
        if queued.receiver and not queued.edits and self._cannot_go_alone():
            queue.make_public(queued)
            return None
        content = bytes(queued.attachment or b"")
        return OutgoingMessage(
            Lane(queued.chat_id, queued.receiver),
            queued.text,
            [[Button(*each) for each in row] for row in queued.buttons],
            queued.topic,
            photo=None if queued.file_name else content or None,
            share_as=queued.picture,
            document=Document(queued.file_name, content) if queued.file_name else None,
            asks_reply=queued.asks_reply,
            reply_to=queued.reply_to or self._board() or queued.thread,
            edits=queued.edits,
            tap_id=queued.tap_id,
            command_id=queued.command_id,
        )

    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        queued = self.queued
        if queued.receiver:
            self._row().delete()
            return
        with transaction.atomic():
            self._row().delete()
            prompts.note(queued, receipt.message_id)
        if not outgoing.edits:
            tracking.note_message(
                queued.chat_id, queued.topic, receipt.message_id, receipt.in_order
            )

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        """Each try asks for less. With nothing left to leave out, it is tried again later."""
        queued, shut_out = self.queued, error_kind is ErrorKind.SHUT_OUT
        if calls.can_move_to_group(queued):
            with transaction.atomic():
                self.give_up()
                calls.move_to_group(queued)
        elif queued.receiver and not outgoing.edits and error_kind in NOT_ALONE:
            self._note_refusal(error_kind)
            queue.make_public(queued)
        elif error_kind is ErrorKind.TOPIC_GONE and outgoing.topic:
            self._row().update(topic=None)
        elif outgoing.document:
            self._row().update(attachment=None, file_name="", text=self._without_file())
        elif outgoing.edits and not shut_out and error_kind is not ErrorKind.NO_PHOTOS:
            self._row().update(edits=None, created_at=timezone.now())
        elif outgoing.photo and not shut_out:
            self._row().update(attachment=None, picture="")
        elif shut_out and not (queued.news and queued.chat_id < 0):
            log.info("Queued message %s is dropped: %s", queued.pk, error_kind.name)
            self.give_up()
        else:
            now = timezone.now()
            wait = min(max(now - queued.created_at, RETRY_SOONEST), RETRY_LATEST)
            self._row().update(retry_at=now + wait)

    def unanswered(self) -> None:
        """Sent again as it is: twice is better than never."""

    def give_up(self) -> None:
        self._row().delete()

    @property
    def _unasked(self) -> bool:
        """With neither a tap nor an ephemeral command, only a bot that is an admin may send it."""
        return not (self.queued.tap_id or self.queued.command_id)

    def _cannot_go_alone(self) -> bool:
        chat_id, missing = self.queued.chat_id, self.context.missing
        unasked = self._unasked and capabilities.unasked_ephemerals_in(chat_id) in missing
        return unasked or capabilities.ephemerals_in(chat_id) in missing

    def _note_refusal(self, error_kind: ErrorKind) -> None:
        chat_id = self.queued.chat_id
        if error_kind is ErrorKind.NO_EPHEMERALS:
            capabilities.note(capabilities.ephemerals_in(chat_id))
        elif self._unasked:
            name = capabilities.unasked_ephemerals_in(chat_id)
            capabilities.note(name, capabilities.KEPT_AFTER_REFUSAL)
        self.context.read_missing()

    def _outdated(self) -> bool:
        queued, match = self.queued, self.queued.match
        if match is None or not (queued.turn or queued.prompt):
            return False
        return not match.is_open or (queued.turn is not None and match.turn > queued.turn)

    def _lifetime(self) -> timedelta:
        if self.queued.news:
            return NEWS_STALE_AFTER
        group_reply = self.queued.chat_id < 0 and not self.queued.edits
        return GROUP_REPLY_STALE_AFTER if group_reply else STALE_AFTER

    def _without_file(self) -> str:
        with translation.override(groups.language_in(self.queued.chat_id) or "en"):
            why = gettext("Telegram would not take the file. Ask again later, or in private chat.")
        return f"{self.queued.text}\n\n{fill(why)}"

    def _row(self) -> QuerySet[QueuedMessage]:
        return QueuedMessage.objects.filter(pk=self.queued.pk)

    def _board(self) -> int | None:
        """A call to the table quotes the board, so that one tap leads there."""
        if not self.queued.turn:
            return None
        here = TrackedMessage.objects.filter(chat_id=self.queued.chat_id)
        boards = here.filter(match=self.queued.match, place=Place.BOARD)
        return boards.values_list("message_id", flat=True).first()
