"""Bringing a post up to date with its match."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext

from bot.delivery.errors import ErrorKind
from bot.delivery.jobs.base import SendContext
from bot.delivery.message import Lane, OutgoingMessage, Receipt
from bot.delivery.post_screen import screen_of
from bot.games.registry import FACES
from bot.messages import direct, letters, pins, posts, results
from bot.messages.shown import start_clock_if_shown
from bot.miniapp.links import with_board_button
from bot.models import Place, Post
from bot.ui.screen import Holds, Screen, digest
from bot.ui.text import fill, name_of, paragraphs
from core.accounts import groups
from core.db.locks import locked_match
from core.db.prepared import update
from core.matches import failures
from core.models import Match, Status

# About a phone's screen of chat.
BURIED_UNDER = 6
RETRY_SHUT_OUT = timedelta(minutes=1)
RETRY_REJECTED = timedelta(seconds=10)
RETRY_PICTURE = timedelta(minutes=10)
# A result that cannot be delivered is not tried for ever.
GIVE_UP_AFTER = timedelta(days=1)


@dataclass
class PostJob:
    post: Post
    context: SendContext
    # What the post will show once the message is delivered.
    drawn: dict[str, Any] = field(default_factory=dict)

    def pack(self) -> OutgoingMessage | None:
        post = self.post
        if post.retry_picture_at and post.retry_picture_at <= timezone.now():
            post.text_only, post.picture = False, ""
            self.row().update(text_only=False, picture="", retry_picture_at=None)
        seat = None if post.seat is None or not post.match.started_at else post.seat
        owner = None if seat is None else post.match.seated[seat].player
        if post.match.direct:
            owner = direct.reader_of(post.match, post.seat or 0)
        with translation.override((owner or post.match.group).language):
            return self.pack_screen(self._with_live_board(screen_of(post, self.context.bot_name)))

    def _with_live_board(self, screen: Screen) -> Screen:
        match, context = self.post.match, self.context
        if not (match.started_at and FACES[match.game].live_board):
            return screen
        return with_board_button(
            screen, match, self.post.chat_id, context.bot_name, context.main_app
        )

    def pack_screen(self, screen: Screen) -> OutgoingMessage | None:
        post = self.post
        frame = screen.frame or digest(screen.text, screen.buttons)
        afresh = self.needs_sending()
        if frame == post.frame and not (afresh or post.repost):
            self.settle()
            return None
        if afresh and post.message_id and not post.repost:
            # If this send goes unnoted, an edit of the old message would leave a dead copy last.
            post.repost = True
            self.row().update(repost=True)
        self.drawn = {"frame": frame, "shown_moves": post.match.move_count}
        return self.wrap(screen, afresh)

    def needs_sending(self) -> bool:
        post, match = self.post, self.post.match
        if post.pinned:
            return False
        if post.message_id is None or post.repost or pins.is_due_to_come_down(post):
            return True
        turn_changed = match.turn != post.shown_turn or match.status == Status.FINISHED
        return turn_changed and post.depth >= BURIED_UNDER

    def wrap(self, screen: Screen, afresh: bool) -> OutgoingMessage:
        post, picture = self.post, screen.picture
        assert picture, "every match screen has a picture"
        outgoing = OutgoingMessage(
            Lane(post.chat_id, post.receiver),
            screen.text,
            screen.buttons,
            topic=None if post.place == Place.PRIVATE else post.match.topic,
            reply_to=post.thread,
            edits=None if afresh else post.message_id,
            replaces=post.message_id if afresh else None,
            silent=bool(post.message_id),
            tap_id=post.tap_id,
            caption_above=screen.caption_above,
        )
        self.drawn["picture"] = picture.key
        if post.text_only:
            return replace(outgoing, text=paragraphs(picture.in_words(), screen.text))
        if picture.key == post.picture and not (afresh or post.repost):
            return replace(outgoing, keeps_photo=True)
        share_as = picture.key if picture.shared else ""
        photo = self.context.uploads.file_id(share_as) or picture.draw()
        return replace(outgoing, photo=photo, share_as=share_as)

    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        if not outgoing.edits:
            self.drawn |= {"message_id": receipt.message_id, "depth": 0, "latest_id": 0}
            self.drawn["posted_at"] = timezone.now()
        if self.post.repost:
            self.drawn["repost"] = False
        self.settle(**self.drawn, drawn_at=timezone.now())
        if not outgoing.edits and not outgoing.lane.receiver:
            posts.note_message(
                outgoing.lane.chat_id, outgoing.topic, receipt.message_id, receipt.in_order
            )

    def settle(self, **drawn: Any) -> None:
        """Notes that the post shows the match as it was read, and lets the clock run."""
        post, match = self.post, self.post.match
        message_id = drawn.get("message_id", post.message_id)
        # The match's lock first, as in a move; and one transaction, or a crash stops the clock.
        with locked_match(match.pk) as current:
            # A result that a moderator has changed meanwhile stays, to be drawn again.
            if not match.is_open and current.version == match.version:
                if self.row().delete()[0]:
                    results.keep(post, message_id)
                    pins.after_the_end(post)
                return
            update(
                Post,
                {"id": post.pk, "chat_id": post.chat_id},
                shown_version=match.version,
                shown_revision=post.revision,
                shown_decision=match.decision,
                shown_turn=match.turn,
                retry_at=None,
                **drawn,
            )
            if message_id:
                pins.after_drawing(post, message_id)
            start_clock_if_shown(current)

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        post = self.post
        if error_kind is ErrorKind.MESSAGE_GONE and outgoing.edits:
            self.row().update(message_id=None)
        elif error_kind is ErrorKind.NO_PHOTOS and not post.text_only:
            self.row().update(text_only=True, repost=True)
        elif error_kind is ErrorKind.TOPIC_GONE and outgoing.topic:
            groups.leave_topic(post.match_id)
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
            self._turned_away(RETRY_SHUT_OUT if post.match.unreachable_since else RETRY_REJECTED)

    @transaction.atomic
    def _turned_away(self, wait: timedelta) -> None:
        """The match is not at fault, so it goes on by itself once its chat takes the board."""
        match = self.post.match
        if match.direct:
            # Or blocking the bot would stall the other player. Each change is tried once.
            self.settle(frame="", picture="")
            return
        if self.post.place != Place.BOARD:
            if self.post.asks_to_resign:
                # They are on their way to start the bot, and should find the question there.
                self.settle(frame="", picture="")
            else:
                self.drop()
            return
        posts.lose_boards(self.row())
        self.postpone(wait)
        if match.status == Status.LIVE and not (match.unreachable_since or match.group.private):
            _tell_mover_of_pause(match)

    def unanswered(self) -> None:
        posts.doubt(self.row())

    def give_up(self) -> None:
        """A panel can be opened again from the board. A board has to be tried again."""
        if self.post.place == Place.BOARD or self.post.match.direct:
            failures.note_failure(self.post.match_id)
            self.postpone(RETRY_SHUT_OUT if self.post.match.set_aside_at else RETRY_REJECTED)
        else:
            self.drop()

    def drop(self) -> None:
        with locked_match(self.post.match_id) as match:
            self.row().delete()
            start_clock_if_shown(match)

    def postpone(self, wait: timedelta) -> None:
        ended = self.post.match.ended_at
        if ended and ended < timezone.now() - GIVE_UP_AFTER:
            self.row().delete()
        else:
            self.row().update(retry_at=timezone.now() + wait)

    def row(self) -> QuerySet[Post]:
        # By chat too: a group may have moved while this was on its way.
        return Post.objects.filter(pk=self.post.pk, chat_id=self.post.chat_id)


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
        letters.write(player.telegram_id, pause)
