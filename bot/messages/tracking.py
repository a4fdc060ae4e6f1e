"""Asking for a match's messages to be put up, moved or drawn again."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Greatest
from django.db.models.lookups import LessThan
from django.utils import timezone
from telegram import Chat

from bot.messages import tournaments
from bot.models import Place, Prompt, QueuedMessage, Result, TournamentMessage, TrackedMessage
from core.db.prepared import prepared
from core.matches import deadlines
from core.models import Match, Seat, Status
from core.privacy import group_move

NEEDED_TO_MOVE = Q(place=Place.BOARD) | Q(seat=F("match__turn_seat"))
_ASKED_FOR = Q(repost=True) | Q(shown_revision__lt=F("revision"), message_id__isnull=False)
# The web process gives up on a silent board sooner, but it may have died with the lease held.
_BOARD_HAS_FAILED_AT = F("match__unshown_since") + timedelta(seconds=4)


def put_up_board(match: Match, thread: int | None = None) -> None:
    assert match.group.chat_id, "a table is opened from a chat"
    # Alone with the computer, the board is the player's own panel too.
    seat = 0 if match.venue.is_solo else None
    match.tracked_messages.create(
        place=Place.BOARD, seat=seat, chat_id=match.group.chat_id, thread=thread
    )


def thread_of(match: Match) -> int | None:
    """The thread that its board is in, in its group's present chat."""
    board = match.tracked_messages.filter(place=Place.BOARD)
    result = Result.objects.filter(match=match, group_chat_id=match.group.chat_id)
    return next((each.thread for each in (board.first(), result.first()) if each), None)


def open_panel(match: Match, seat: Seat, place: Place, tap_id: str = "") -> None:
    """Sends the player's panel afresh, since the last may be buried or have vanished."""
    assert seat.player and seat.player.telegram_id, "only a person has a panel"
    ephemeral = place == Place.EPHEMERAL
    chat_id = match.group.chat_id if ephemeral else seat.player.telegram_id
    assert chat_id, "only a match in a group has panels there"
    tracked, _ = match.tracked_messages.get_or_create(
        place=place,
        seat=seat.number,
        defaults={
            "chat_id": chat_id,
            "receiver": seat.player.telegram_id if ephemeral else 0,
            "thread": thread_of(match) if ephemeral else None,
        },
    )
    repost(match.tracked_messages.filter(pk=tracked.pk), tap_id=tap_id, tapped_at=timezone.now())
    match.tracked_messages.filter(seat=seat.number).exclude(place__in=(place, Place.BOARD)).delete()


def redraw(tracked_messages: QuerySet[TrackedMessage], **changes: Any) -> None:
    tracked_messages.update(revision=F("revision") + 1, retry_at=None, **changes)


def repost(tracked_messages: QuerySet[TrackedMessage], **changes: Any) -> None:
    redraw(tracked_messages, repost=True, **changes)


def behind(now: datetime | None = None) -> QuerySet[TrackedMessage]:
    """A panel waits while its owner has the live board open, unless they ask for it."""
    now = now or timezone.now()
    unseen = Q(LessThan(_BOARD_HAS_FAILED_AT, now), seat=F("match__turn_seat"))
    return TrackedMessage.objects.filter(
        Q(shown_version__lt=F("match__version")) | Q(shown_revision__lt=F("revision")),
        Q(retry_at=None) | Q(retry_at__lte=now),
        _ASKED_FOR | ~on_live_board("seat", now) | unseen,
    )


def on_live_board(seat_column: str, now: datetime) -> Exists:
    seat = Seat.objects.filter(match=OuterRef("match"), number=OuterRef(seat_column))
    return Exists(seat.filter(board_open_until__gt=now))


def pressing(now: datetime | None = None) -> QuerySet[TrackedMessage]:
    """All that are behind, but for a watching player's panel, whose news the board tells too."""
    asked_for = Q(repost=True) | Q(frame="") | Q(resigning__isnull=False)
    return behind(now).filter(NEEDED_TO_MOVE | asked_for | ~Q(match__status=Status.LIVE))


def forget_frames(tracked_messages: QuerySet[TrackedMessage]) -> None:
    """An edit may have got through unnoted, so the next one must not build on the last known."""
    tracked_messages.update(frame="", picture="")


def numbers_its_own(chat: Chat) -> bool:
    """Private chats and basic groups share one counter of ids, and topics share their group's."""
    return chat.type == Chat.SUPERGROUP and not chat.is_forum


def note_message(chat_id: int, topic: int | None, message_id: int, in_order: bool = False) -> None:
    """A newer message pushes the chat's tracked messages up.

    Where ids run `in_order`, a gap in them tells of talk that privacy mode has hidden.
    """
    ids = [pk for pk, its_topic in _above(chat_id, message_id) if chat_id > 0 or its_topic == topic]
    if not ids:
        return
    latest = Greatest("latest_id", "message_id")
    newest = Greatest(latest, message_id)
    TrackedMessage.objects.filter(pk__in=ids, chat_id=chat_id, message_id__lt=message_id).update(
        depth=F("depth") + (newest - latest if in_order else 1), latest_id=newest
    )


@prepared
def _above(chat_id: int, message_id: int) -> QuerySet[TrackedMessage, tuple[int, int | None]]:
    above = TrackedMessage.objects.filter(chat_id=chat_id, receiver=0, message_id__lt=message_id)
    return above.values_list("pk", "match__topic")


def note_deletion(chat_id: int, message_id: int) -> None:
    above = TrackedMessage.objects.filter(chat_id=chat_id, message_id__lt=message_id, depth__gt=0)
    above.update(depth=F("depth") - 1)


def note_pin(chat_id: int, message_id: int) -> None:
    """Telegram does not tell of unpinning, so the tracked message stays where it is from now on."""
    pinned = TrackedMessage.objects.filter(chat_id=chat_id, receiver=0, message_id=message_id)
    pinned.update(pinned_id=message_id)


def lose_boards(boards: QuerySet[TrackedMessage]) -> None:
    """Their chat has shut the bot out, so their clocks stop until they are shown again."""
    for match_id in boards.order_by("match").values_list("match", flat=True):
        deadlines.unreachable(match_id)
    redraw(boards, frame="", shown_decision=-1)


@transaction.atomic
def follow_upgrade(old_id: int, new_id: int) -> None:
    """A group became a supergroup, where its old messages cannot be edited."""
    group_move.move(old_id, new_id)
    TrackedMessage.objects.filter(chat_id=old_id, place=Place.EPHEMERAL).delete()
    boards = TrackedMessage.objects.filter(chat_id=old_id)
    repost(boards, chat_id=new_id, message_id=None, latest_id=0, thread=None, pinned_id=None)
    brackets = TournamentMessage.objects.filter(chat_id=old_id)
    tournaments.repost(brackets, chat_id=new_id, message_id=None, thread=None)
    Prompt.objects.filter(chat_id=old_id).delete()
    QueuedMessage.objects.filter(chat_id=old_id).exclude(edits=None).delete()
    QueuedMessage.objects.filter(chat_id=old_id).update(chat_id=new_id, reply_to=None, thread=None)
