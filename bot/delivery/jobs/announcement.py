"""Sending an announcement to one group. Unlike any other message, never is better than twice."""

from dataclasses import dataclass

from bot.delivery.announcer import Announcer
from bot.delivery.errors import ErrorKind
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.messages import tracking
from bot.ui.text import escaped
from core.models import Recipient
from core.moderation import announcements

State, Cause = Recipient.State, Recipient.Cause
_CAUSES = {ErrorKind.SHUT_OUT: Cause.SHUT_OUT, ErrorKind.TOPIC_GONE: Cause.TOPIC_GONE}


@dataclass
class AnnouncementJob:
    recipient: Recipient
    announcer: Announcer

    def pack(self) -> OutgoingMessage | None:
        group = self.recipient.group
        assert group.chat_id, "it was found by its chat"
        if text := announcements.claim(self.recipient):
            return OutgoingMessage(Lane(group.chat_id), escaped(text), topic=group.topic)
        return None

    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        self.announcer.succeed()
        announcements.settle(self.recipient, State.SENT)
        chat_id = outgoing.lane.chat_id
        tracking.note_message(chat_id, outgoing.topic, receipt.message_id, receipt.in_order)

    def put_back(self, seconds: float) -> None:
        """Telegram has said that it sent nothing, and to try later or at a new chat id."""
        self.announcer.pause(seconds)
        announcements.settle(self.recipient, State.WAITING)

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        announcements.settle(self.recipient, State.NOT_SENT, _CAUSES.get(error_kind, Cause.REFUSED))

    def unanswered(self) -> None:
        self.announcer.back_off()
        self.give_up()

    def give_up(self) -> None:
        announcements.settle(self.recipient, State.NOT_KNOWN, Cause.NO_ANSWER)
