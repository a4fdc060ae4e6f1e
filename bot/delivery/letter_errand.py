"""Sending a letter."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from bot import letters, posts
from bot.database import DATABASE_TROUBLE
from bot.delivery.errand import Desk
from bot.delivery.parcel import Lane, Parcel, Receipt
from bot.delivery.troubles import Trouble
from bot.models import Letter, Place, Post
from bot.screens.notices import notice_screen
from bot.screens.screen import Button, Document
from core.models import Notice
from core.services.prepared import prepared

log = logging.getLogger(__name__)

STALE_AFTER = timedelta(days=1)


@dataclass
class LetterErrand:
    letter: Letter
    desk: Desk

    def pack(self) -> Parcel | None:
        letter, match = self.letter, self.letter.match
        turn_over = match and letter.turn and (match.turn != letter.turn or not match.is_open)
        if turn_over or letter.created_at < timezone.now() - STALE_AFTER:
            self._row().delete()
            return None
        content = bytes(letter.attachment or b"")
        return Parcel(
            Lane(letter.chat_id),
            letter.text,
            [[Button(*each) for each in row] for row in letter.buttons],
            letter.topic,
            photo=None if letter.file_name else content or None,
            share_as=letter.picture,
            document=Document(letter.file_name, content) if letter.file_name else None,
            asks_reply=letter.asks_reply,
            reply_to=letter.reply_to or self._board(),
            edits=letter.edits,
        )

    def delivered(self, parcel: Parcel, receipt: Receipt) -> None:
        self._row().delete()
        if not parcel.edits:
            posts.note_message(self.letter.chat_id, self.letter.topic, receipt.message_id)

    def failed(self, parcel: Parcel, trouble: Trouble) -> None:
        if trouble is Trouble.NO_PHOTOS and parcel.photo:
            self._row().update(attachment=None, picture="")
        elif trouble is Trouble.MESSAGE_GONE and parcel.edits:
            self._row().update(edits=None)
        elif trouble is Trouble.TOPIC_GONE and parcel.topic:
            self._row().update(topic=None)
        else:
            log.info("Letter %s is dropped: %s", self.letter.pk, trouble.name)
            self.give_up()

    def unanswered(self) -> None:
        """Sent again as it is: twice is better than never."""

    def give_up(self) -> None:
        self._row().delete()

    def _row(self) -> QuerySet[Letter]:
        return Letter.objects.filter(pk=self.letter.pk)

    def _board(self) -> int | None:
        """A call to the table quotes the board, so that one tap leads there."""
        if not self.letter.turn:
            return None
        boards = Post.objects.filter(match=self.letter.match, place=Place.BOARD)
        return boards.values_list("message_id", flat=True).first()


def word_notices() -> None:
    for notice in _first_notices():
        try:
            _word(notice)
        except DATABASE_TROUBLE:
            raise
        except Exception:
            log.exception("Notice %s cannot be worded and is dropped", notice.pk)
            Notice.objects.filter(pk=notice.pk).delete()


@prepared
def _first_notices() -> QuerySet[Notice]:
    return Notice.objects.select_related("group", "player", "match").order_by("pk")[:200]


@transaction.atomic
def _word(notice: Notice) -> None:
    if not Notice.objects.filter(pk=notice.pk).delete()[0]:
        return
    if notice.group:
        chat_id, language = notice.group.chat_id, notice.group.language
    else:
        assert notice.player, "a notice is for a group or a player"
        chat_id, language = notice.player.telegram_id, notice.player.language
    if chat_id:
        with translation.override(language):
            screen = notice_screen(notice)
            letters.write(chat_id, screen, topic=notice.topic, match=notice.match, turn=notice.turn)
