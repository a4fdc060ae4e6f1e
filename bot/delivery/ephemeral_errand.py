"""A panel that only its owner sees, inside the group.

A server that does not know of ephemeral messages posts them for all to see. So each panel starts
as the backs of cards, and the hand follows only once the answer proves that it was private.
"""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext

from bot import lacks, letters, posts
from bot.delivery.parcel import Parcel, Receipt
from bot.delivery.post_errand import PostErrand
from bot.delivery.troubles import Trouble
from bot.models import Place
from bot.screens.dragon import private_chat_button
from bot.screens.screen import Holds, Screen, shared_picture
from bot.screens.text import fill, mention
from core.pictures.panel import draw_card_backs

# Telegram allows 15 seconds.
TAP_LASTS = timedelta(seconds=13)
JUST_PROVEN = "proven"


@dataclass
class EphemeralErrand(PostErrand):
    proving: bool = False

    def pack_screen(self, screen: Screen) -> Parcel | None:
        post = self.post
        if post.message_id and not post.repost:
            return super().pack_screen(screen)
        if not post.match.is_open:
            self.drop()
            return None
        if not self._tap_is_fresh():
            self._move_to_private_chat()
            return None
        self.proving = True
        backs = Screen(fill(gettext("Opening your hand…")), picture=shared_picture(draw_card_backs))
        return super().wrap(backs, afresh=True)

    def needs_sending(self) -> bool:
        return False

    def wrap(self, screen: Screen, afresh: bool) -> Parcel:
        if self.post.text_only or not lacks.known(lacks.uploads_to(self.post.pk)):
            return super().wrap(screen, afresh)
        # Edits bring no new picture here, so a tap is spent on a new message. Only a send can
        # leak, so it waits for an edit to prove that the server still knows ephemeral messages.
        if self.post.frame == JUST_PROVEN and self._tap_is_fresh():
            return super().wrap(screen, afresh=True)
        assert screen.picture, "every match screen has a picture"
        self.proving = self._tap_is_fresh()
        old_picture = replace(screen.picture, key=self.post.picture)
        return super().wrap(replace(screen, picture=old_picture), afresh=False)

    def delivered(self, parcel: Parcel, receipt: Receipt) -> None:
        if not self.proving:
            super().delivered(parcel, receipt)
        elif parcel.edits:
            self.row().update(frame=JUST_PROVEN)
        else:
            self.row().update(message_id=receipt.message_id, repost=False, frame="", **self.drawn)

    def failed(self, parcel: Parcel, trouble: Trouble) -> None:
        post = self.post
        refused = trouble in (Trouble.REJECTED, Trouble.FILE_GONE)
        if trouble is Trouble.NO_PHOTOS and not post.text_only:
            self.row().update(text_only=True, repost=True)
        elif refused and parcel.edits and isinstance(parcel.photo, bytes):
            lacks.note(lacks.uploads_to(post.pk), lacks.KEPT_AFTER_REFUSAL)
        elif trouble is Trouble.MESSAGE_GONE or not post.match.is_open:
            self.drop()
        elif trouble is Trouble.TOO_LATE and post.message_id and not post.repost:
            # The panel is still there, and takes new words and buttons with no tap.
            self.row().update(tapped_at=None)
        else:
            if trouble is Trouble.NO_EPHEMERALS:
                lacks.note(lacks.ephemerals_in(post.chat_id))
            elif refused and self._tap_is_fresh():
                seat = post.match.seated[post.seat or 0]
                lacks.note(lacks.ephemerals_for(seat.pk), lacks.KEPT_AFTER_REFUSAL)
            self._move_to_private_chat()

    def _tap_is_fresh(self) -> bool:
        return bool(self.post.tapped_at and self.post.tapped_at > timezone.now() - TAP_LASTS)

    @transaction.atomic
    def _move_to_private_chat(self) -> None:
        match = self.post.match
        seat = match.seated[self.post.seat or 0]
        assert seat.player, "only a person has a panel"
        self.drop()
        posts.open_panel(match, seat, Place.PRIVATE)
        with translation.override(match.group.language):
            text = fill(
                gettext("%(name)s, I cannot show your hand here. Open our private chat to see it."),
                name=mention(seat.player),
            )
            link = private_chat_button(self.desk.bot_name, match.pk, False)
        screen = Screen(text, [[link]], holds=Holds(match.pk, match.turn + 1))
        letters.write(
            self.post.chat_id, screen, topic=match.topic, thread=self.post.thread, news=True
        )
