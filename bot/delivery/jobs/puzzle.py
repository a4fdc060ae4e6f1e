"""Posting a group's daily puzzle, and keeping its count. Here too, never is better than twice."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone, translation

from bot.delivery.announcer import telegram_answers
from bot.delivery.errors import ErrorKind
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.features.puzzles.screens import group_screen
from bot.games.registry import puzzles
from bot.messages import tracking
from core.games.registry import policy_of
from core.models import GroupPuzzle
from core.people import allowed_groups
from core.puzzles import choosing, in_groups

# Between two edits, and before another try.
GAP = timedelta(seconds=30)


@dataclass
class PuzzleJob:
    post: GroupPuzzle
    _is_new: bool = False

    def pack(self) -> OutgoingMessage | None:
        post, group, day = self.post, self.post.group, choosing.today()
        # Or a system clock that is set back would have a day posted again.
        day = max(day, post.day or day)
        assert group.chat_id, "it was found by its chat"
        self._is_new = post.day is None or post.day < day
        welcome = allowed_groups.allows(group.chat_id) and not group.bot_removed_at
        wanted = welcome and policy_of(puzzles().game).is_on(group)
        if not (wanted and (self._is_new or post.message_id)):
            self.give_up()
            return None
        if self._is_new and not telegram_answers():
            self._try_again(GAP)
            return None
        # Each new day tries a picture again, but not the try that follows a refused one.
        text_only = post.text_only and not (self._is_new and post.day)
        if not self._claim(day, text_only):
            return None
        with translation.override(group.language):
            screen = group_screen(day, in_groups.solvers(group, day))
            assert screen.picture, "a puzzle's screen has a picture"
            return OutgoingMessage(
                Lane(group.chat_id),
                screen.text,
                screen.buttons,
                topic=group.topic,
                photo=screen.picture.draw() if self._is_new and not text_only else None,
                keeps_photo=not (self._is_new or text_only),
                edits=None if self._is_new else post.message_id,
                # The day may begin in the middle of the group's night.
                silent=True,
            )

    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        if self._is_new:
            chat_id = outgoing.lane.chat_id
            # By chat too: the group may have moved while this was on its way.
            self._row().filter(group__chat_id=chat_id).update(message_id=receipt.message_id)
            tracking.note_message(chat_id, outgoing.topic, receipt.message_id, receipt.in_order)

    def put_back(self, seconds: float) -> None:
        """Telegram has said that it did nothing."""
        if self._is_new:
            self._row().update(day=None)
        self._try_again(timedelta(seconds=seconds))

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        if outgoing.photo and error_kind is ErrorKind.NO_PHOTOS:
            self._row().update(text_only=True)
            self.put_back(0)
        elif error_kind is ErrorKind.MESSAGE_GONE:
            self._row().update(message_id=None)

    def unanswered(self) -> None:
        if not self._is_new:
            self._try_again(GAP)

    def give_up(self) -> None:
        self._while_on().update(due_at=in_groups.next_post(self.post.group, choosing.today()))

    def _claim(self, day: date, text_only: bool) -> bool:
        """Before counting, so that a solver who comes meanwhile makes it due again."""
        claimed = self._while_on().filter(day=self.post.day)
        return bool(
            claimed.update(
                day=day,
                message_id=None if self._is_new else self.post.message_id,
                text_only=text_only,
                due_at=in_groups.next_post(self.post.group, day),
                ready_at=timezone.now() + (timedelta(0) if self._is_new else GAP),
            )
        )

    def _try_again(self, after: timedelta) -> None:
        self._while_on().update(due_at=timezone.now() + after)

    def _while_on(self) -> QuerySet[GroupPuzzle]:
        return self._row().exclude(due_at=None)

    def _row(self) -> QuerySet[GroupPuzzle]:
        return GroupPuzzle.objects.filter(pk=self.post.pk)
