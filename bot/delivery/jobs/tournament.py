"""Bringing a tournament's picture up to date."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone, translation

from bot.delivery.errors import ErrorKind
from bot.delivery.jobs.tracked import GIVE_UP_AFTER, RETRY_SHUT_OUT
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.features.tournaments.screens import tournament_screen
from bot.messages import tracking
from bot.models import TournamentMessage
from bot.ui.text import paragraphs
from core.models import Tournament

# Between two edits, so that most of a group's 20 messages a minute are left for its boards.
ENTRIES_GAP = timedelta(seconds=10)
RESULTS_GAP = timedelta(seconds=20)


@dataclass
class TournamentJob:
    tracked: TournamentMessage

    def pack(self) -> OutgoingMessage:
        tracked, tournament = self.tracked, self.tracked.tournament
        with translation.override(tournament.group.language):
            screen = tournament_screen(tournament)
            assert screen.picture, "a tournament's screen has a picture"
            outgoing = OutgoingMessage(
                Lane(tracked.chat_id),
                screen.text,
                screen.buttons,
                topic=tournament.topic,
                reply_to=tracked.thread,
                edits=None if tracked.repost else tracked.message_id,
                replaces=tracked.message_id if tracked.repost else None,
                silent=bool(tracked.shown_version),
            )
            if tracked.text_only:
                return replace(outgoing, text=paragraphs(screen.text, screen.picture.in_words()))
            return replace(outgoing, photo=screen.picture.draw())

    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        tournament = self.tracked.tournament
        gap = RESULTS_GAP if tournament.started_at else ENTRIES_GAP
        if tournament.is_over:
            self._row().delete()
        else:
            self._row().update(
                message_id=receipt.message_id,
                shown_version=tournament.version,
                ready_at=timezone.now() + gap,
                # One that was asked for while this was on its way is still to come.
                **({"repost": False} if self.tracked.repost else {}),
            )
        if not outgoing.edits:
            chat_id = outgoing.lane.chat_id
            tracking.note_message(chat_id, outgoing.topic, receipt.message_id, receipt.in_order)

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        """Each try asks for less: no topic, no edit, no picture."""
        if error_kind is ErrorKind.TOPIC_GONE and outgoing.topic:
            Tournament.objects.filter(pk=self.tracked.tournament_id).update(topic=None)
            self._row().update(repost=True)
        elif error_kind is ErrorKind.SHUT_OUT or not (outgoing.edits or outgoing.photo):
            self.give_up()
        elif outgoing.edits:
            self._row().update(repost=True)
        else:
            self._row().update(text_only=True, repost=True)

    def unanswered(self) -> None:
        """Drawn again, as it is by then."""

    def give_up(self) -> None:
        now, ended = timezone.now(), self.tracked.tournament.ended_at
        if ended and ended < now - GIVE_UP_AFTER:
            self._row().delete()
        else:
            self._row().update(ready_at=now + RETRY_SHUT_OUT)

    def _row(self) -> QuerySet[TournamentMessage]:
        # By chat too: a group may have moved while this was on its way.
        return TournamentMessage.objects.filter(pk=self.tracked.pk, chat_id=self.tracked.chat_id)
