"""Bringing a tracked message up to date with its match."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext

from bot.delivery.errors import ErrorKind
from bot.delivery.jobs import pin
from bot.delivery.jobs.base import SendContext
from bot.delivery.match_screen import is_unchanged, screen_of
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.delivery.snapshots import Snapshot
from bot.games.registry import FRONTENDS
from bot.messages import direct, queue, results, tracking
from bot.messages.shown import start_clock_if_shown
from bot.models import Place, TrackedMessage
from bot.ui.board_links import with_board_button
from bot.ui.screen import Holds, Screen, digest
from bot.ui.share_links import with_forwarding, with_inline_sharing
from bot.ui.text import fill, name_of, paragraphs
from core.db.prepared import update
from core.matches import failures
from core.models import Match, Status
from core.models.locks import locked_match
from core.people import groups

# About a phone's screen of chat.
BURIED_UNDER = 6
RETRY_SHUT_OUT = timedelta(minutes=1)
RETRY_REJECTED = timedelta(seconds=10)
RETRY_PICTURE = timedelta(minutes=10)
# A result that cannot be delivered is not tried for ever.
GIVE_UP_AFTER = timedelta(days=1)


@dataclass
class TrackedJob:
    tracked: TrackedMessage
    context: SendContext
    # What the tracked message will show once the message is delivered.
    drawn: dict[str, Any] = field(default_factory=dict)
    # Set for a message that was read with its match's others, and so is noted with them.
    snapshot: Snapshot | None = None

    def pack(self) -> OutgoingMessage | None:
        tracked = self.tracked
        if tracked.retry_picture_at and tracked.retry_picture_at <= timezone.now():
            tracked.text_only, tracked.picture = False, ""
            self.row().update(text_only=False, picture="", retry_picture_at=None)
        snapshot = self.snapshot or self.context.snapshots.of(tracked)
        seat = None if tracked.seat is None or not tracked.match.started_at else tracked.seat
        owner = None if seat is None else tracked.match.seated[seat].player
        if not tracked.match.venue.has_board:
            owner = direct.reader_of(tracked.match, tracked.seat or 0)
        with translation.override((owner or tracked.match.group).language):
            in_place = self.is_routine() and not self.needs_sending()
            if in_place and is_unchanged(tracked, self.context.bot_name):
                return self._leave_as_it_is()
            screen = self._with_live_board(screen_of(tracked, self.context.bot_name, snapshot))
            if self.context.inline:
                screen = with_inline_sharing(screen, tracked.match)
            else:
                bot_name = self.context.bot_name
                screen = with_forwarding(screen, tracked.match, tracked.chat_id, bot_name)
            return self.pack_screen(screen)

    def _with_live_board(self, screen: Screen) -> Screen:
        match, context = self.tracked.match, self.context
        if not (match.started_at and FRONTENDS[match.game].live_board):
            return screen
        return with_board_button(
            screen, match, self.tracked.chat_id, context.bot_name, context.main_app
        )

    def pack_screen(self, screen: Screen) -> OutgoingMessage | None:
        tracked = self.tracked
        frame = screen.frame or digest(screen.text, screen.buttons)
        afresh = self.needs_sending()
        if frame == tracked.frame and not (afresh or tracked.repost):
            return self._leave_as_it_is()
        if afresh and tracked.message_id and not tracked.repost:
            # If this send goes unnoted, an edit of the old message would leave a dead copy last.
            tracked.repost = True
            self.row().update(repost=True)
        self.drawn = {"frame": frame, "shown_moves": tracked.match.move_count}
        return self.wrap(screen, afresh)

    def _leave_as_it_is(self) -> OutgoingMessage | None:
        if not self.snapshot:
            self.settle()
        return None

    def needs_sending(self) -> bool:
        tracked, match = self.tracked, self.tracked.match
        if tracked.pinned:
            return False
        if tracked.message_id is None or tracked.repost or pin.is_due_to_come_down(tracked):
            return True
        turn_changed = match.turn != tracked.shown_turn or match.status == Status.FINISHED
        return turn_changed and tracked.depth >= BURIED_UNDER

    def wrap(self, screen: Screen, afresh: bool) -> OutgoingMessage:
        tracked, picture = self.tracked, screen.picture
        assert picture, "every match screen has a picture"
        outgoing = OutgoingMessage(
            Lane(tracked.chat_id, tracked.receiver),
            screen.text,
            screen.buttons,
            topic=None if tracked.place == Place.PRIVATE else tracked.match.topic,
            reply_to=tracked.thread,
            edits=None if afresh else tracked.message_id,
            replaces=tracked.message_id if afresh else None,
            silent=bool(tracked.message_id) and not direct.asks_if_ready(tracked),
            tap_id=tracked.tap_id,
            caption_above=screen.caption_above,
        )
        self.drawn["picture"] = picture.key
        if tracked.text_only:
            return replace(outgoing, text=paragraphs(picture.in_words(), screen.text))
        if picture.key == tracked.picture and not (afresh or tracked.repost):
            return replace(outgoing, keeps_photo=True)
        share_as = picture.key if picture.shared else ""
        photo = self.context.uploads.file_id(share_as) or picture.draw()
        return replace(outgoing, photo=photo, share_as=share_as)

    def is_routine(self, outgoing: OutgoingMessage | None = None) -> bool:
        """An edit in mid-match, after which there is only `note_shown` to do."""
        tracked = self.tracked
        under_way = tracked.match.status == Status.LIVE and tracked.shown_turn > 0
        in_place = bool(outgoing.edits if outgoing else tracked.message_id)
        return under_way and in_place and not tracked.repost

    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        if not outgoing.edits:
            self.drawn |= {"message_id": receipt.message_id, "depth": 0, "latest_id": 0}
            self.drawn["posted_at"] = timezone.now()
        if self.tracked.repost:
            self.drawn["repost"] = False
        note_shown([self])
        if not outgoing.edits and not outgoing.lane.receiver:
            tracking.note_message(
                outgoing.lane.chat_id, outgoing.topic, receipt.message_id, receipt.in_order
            )

    def settle(self, **drawn: Any) -> None:
        """For a message that is up to date with nothing sent."""
        self.drawn = drawn
        note_shown([self])

    @property
    def holds_clock(self) -> bool:
        """No clock waits for a watching player's panel, where the board's note sees to it."""
        tracked, match = self.tracked, self.tracked.match
        watching = tracked.place != Place.BOARD and tracked.seat != match.turn_seat
        return not (watching and match.status == Status.LIVE and match.venue.has_board)

    def note(self, current: Match | None = None) -> None:
        tracked, match = self.tracked, self.tracked.match
        message_id = self.drawn.get("message_id", tracked.message_id)
        # A result that a moderator has changed meanwhile stays, to be drawn again.
        if current and not match.is_open and current.version == match.version:
            if self.row().delete()[0]:
                results.keep(tracked, message_id)
                pin.after_the_end(tracked)
            return
        sent = {"drawn_at": timezone.now()} if self.drawn.get("frame") else {}
        update(
            TrackedMessage,
            {"id": tracked.pk, "chat_id": tracked.chat_id},
            shown_version=match.version,
            shown_revision=tracked.revision,
            shown_decision=match.decision,
            shown_turn=match.turn,
            retry_at=None,
            **self.drawn | sent,
        )
        if message_id:
            pin.after_drawing(tracked, message_id)

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        tracked = self.tracked
        if error_kind is ErrorKind.MESSAGE_GONE and outgoing.edits:
            self.row().update(message_id=None)
        elif error_kind is ErrorKind.NO_PHOTOS and not tracked.text_only:
            self.row().update(text_only=True, repost=True)
        elif error_kind is ErrorKind.TOPIC_GONE and outgoing.topic:
            groups.leave_topic(tracked.match_id)
            self.row().update(message_id=None)
        elif error_kind is ErrorKind.SHUT_OUT:
            self._turned_away(RETRY_SHUT_OUT)
        # The cause is unknown, so each try asks for less: no edit, and then no picture.
        elif outgoing.edits:
            self.row().update(repost=True, pinned_id=None)
        elif outgoing.photo:
            retry_at = timezone.now() + RETRY_PICTURE
            self.row().update(text_only=True, repost=True, retry_picture_at=retry_at)
        else:
            self._turned_away(RETRY_SHUT_OUT if tracked.match.unreachable_since else RETRY_REJECTED)

    @transaction.atomic
    def _turned_away(self, wait: timedelta) -> None:
        """The match is not at fault, so it goes on by itself once its chat takes the board."""
        match = self.tracked.match
        if not match.venue.has_board:
            # Or blocking the bot would stall the other player. Each change is tried once.
            self.settle(frame="", picture="")
            return
        if self.tracked.place != Place.BOARD:
            if self.tracked.asks_to_resign:
                # They are on their way to start the bot, and should find the question there.
                self.settle(frame="", picture="")
            else:
                self.drop()
            return
        tracking.lose_boards(self.row())
        self.postpone(wait)
        if match.status == Status.LIVE and not (match.unreachable_since or match.venue.is_solo):
            _tell_mover_of_pause(match)

    def unanswered(self) -> None:
        tracking.forget_frames(self.row())

    def give_up(self) -> None:
        """A panel can be opened again from the board. A board has to be tried again."""
        if self.tracked.place == Place.BOARD or not self.tracked.match.venue.has_board:
            failures.note_failure(self.tracked.match_id)
            self.postpone(RETRY_SHUT_OUT if self.tracked.match.set_aside_at else RETRY_REJECTED)
        else:
            self.drop()

    def drop(self) -> None:
        with locked_match(self.tracked.match_id) as match:
            self.row().delete()
            start_clock_if_shown(match)

    def postpone(self, wait: timedelta) -> None:
        ended = self.tracked.match.ended_at
        if ended and ended < timezone.now() - GIVE_UP_AFTER:
            self.row().delete()
        else:
            self.row().update(retry_at=timezone.now() + wait)

    def row(self) -> QuerySet[TrackedMessage]:
        # By chat too: a group may have moved while this was on its way.
        return TrackedMessage.objects.filter(pk=self.tracked.pk, chat_id=self.tracked.chat_id)


def note_shown(jobs: Sequence[TrackedJob]) -> None:
    """Notes that messages of one match show it as it was read, and lets the clock run."""
    read = jobs[-1].tracked.match
    if not any(job.holds_clock for job in jobs):
        for job in jobs:
            job.note()
        return
    # The match's lock first, as in a move; and one transaction, or a crash stops the clock.
    with locked_match(read.pk) as current:
        for job in jobs:
            job.note(current)
        if current.version == read.version:
            if not read.is_open:
                return
            current.seated = read.seated
        start_clock_if_shown(current)


def _tell_mover_of_pause(match: Match) -> None:
    player = match.seated[match.turn_seat or 0].player
    if player and player.telegram_id:
        with translation.override(player.language):
            text = gettext(
                "Telegram will not let me show the board in %(group)s. "
                "Your clock is stopped, and I will keep trying."
            )
        pause = Screen(
            fill(text, group=name_of(match.group.title)), holds=Holds(match.pk, match.turn)
        )
        queue.write(player.telegram_id, pause)
