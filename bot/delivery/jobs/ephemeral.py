"""A panel that only its owner sees, inside the group.

A server that does not know of ephemeral messages posts them for all to see. So each panel starts
as the backs of cards, and the hand follows only once the answer proves that it was private.
"""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext

from bot.delivery.errors import ErrorKind
from bot.delivery.jobs.tracked import TrackedJob
from bot.delivery.message import OutgoingMessage, Receipt
from bot.games.registry import FRONTENDS
from bot.messages import capabilities, queue, tracking
from bot.models import Place
from bot.ui.screen import Holds, Screen
from bot.ui.text import fill, mention

# Telegram allows 15 seconds.
TAP_LASTS = timedelta(seconds=13)
JUST_PROVEN = "proven"


@dataclass
class EphemeralJob(TrackedJob):
    proving: bool = False

    def pack_screen(self, screen: Screen) -> OutgoingMessage | None:
        tracked = self.tracked
        if tracked.message_id and not tracked.repost:
            return super().pack_screen(screen)
        if not tracked.match.is_open:
            self.drop()
            return None
        if not self._tap_is_fresh():
            self._move_to_private_chat()
            return None
        self.proving = True
        backs = Screen(
            fill(gettext("Opening your hand…")),
            picture=FRONTENDS[tracked.match.game].hidden_panel(),
        )
        return super().wrap(backs, afresh=True)

    def needs_sending(self) -> bool:
        return False

    def wrap(self, screen: Screen, afresh: bool) -> OutgoingMessage:
        refused_until = self.context.missing.get(capabilities.uploads_to(self.tracked.pk))
        if self.tracked.text_only or not refused_until or refused_until <= timezone.now():
            return super().wrap(screen, afresh)
        # Edits bring no new picture here, so a tap is spent on a new message. Only a send can
        # leak, so it waits for an edit to prove that the server still knows ephemeral messages.
        if self.tracked.frame == JUST_PROVEN and self._tap_is_fresh():
            return super().wrap(screen, afresh=True)
        assert screen.picture, "every match screen has a picture"
        self.proving = self._tap_is_fresh()
        old_picture = replace(screen.picture, key=self.tracked.picture)
        return super().wrap(replace(screen, picture=old_picture), afresh=False)

    def is_routine(self, outgoing: OutgoingMessage | None = None) -> bool:
        return not self.proving and super().is_routine(outgoing)

    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None:
        if not self.proving:
            super().delivered(outgoing, receipt)
        elif outgoing.edits:
            self.row().update(frame=JUST_PROVEN)
        else:
            self.row().update(message_id=receipt.message_id, repost=False, frame="", **self.drawn)

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        tracked = self.tracked
        refused = error_kind in (ErrorKind.REJECTED, ErrorKind.FILE_GONE)
        if error_kind is ErrorKind.NO_PHOTOS and not tracked.text_only:
            self.row().update(text_only=True, repost=True)
        elif refused and outgoing.edits and isinstance(outgoing.photo, bytes):
            capabilities.note(capabilities.uploads_to(tracked.pk), capabilities.KEPT_AFTER_REFUSAL)
            self.context.read_missing()
        elif error_kind is ErrorKind.MESSAGE_GONE or not tracked.match.is_open:
            self.drop()
        elif error_kind is ErrorKind.TOO_LATE and tracked.message_id and not tracked.repost:
            # The panel is still there, and takes new words and buttons with no tap.
            self.row().update(tapped_at=None)
        else:
            if error_kind is ErrorKind.NO_EPHEMERALS:
                capabilities.note(capabilities.ephemerals_in(tracked.chat_id))
            elif refused and self._tap_is_fresh():
                seat = tracked.match.seated[tracked.seat or 0]
                capabilities.note(
                    capabilities.ephemerals_for(seat.pk), capabilities.KEPT_AFTER_REFUSAL
                )
            self._move_to_private_chat()

    def _tap_is_fresh(self) -> bool:
        return bool(self.tracked.tapped_at and self.tracked.tapped_at > timezone.now() - TAP_LASTS)

    @transaction.atomic
    def _move_to_private_chat(self) -> None:
        match = self.tracked.match
        seat = match.seated[self.tracked.seat or 0]
        assert seat.player, "only a person has a panel"
        self.drop()
        tracking.open_panel(match, seat, Place.PRIVATE)
        match.tracked_messages.filter(place=Place.PRIVATE, seat=seat.number).update(
            resigning=self.tracked.resigning, resigning_at_turn=self.tracked.resigning_at_turn
        )
        with translation.override(match.group.language):
            text = fill(
                gettext("%(name)s, I cannot show your hand here. Open our private chat to see it."),
                name=mention(seat.player),
            )
            links = FRONTENDS[match.game].private_panel_buttons(self.context.bot_name, match.pk)
        screen = Screen(text, links, holds=Holds(match.pk, match.turn + 1))
        queue.write(
            self.tracked.chat_id, screen, topic=match.topic, thread=self.tracked.thread, news=True
        )
