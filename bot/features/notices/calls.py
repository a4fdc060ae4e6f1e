"""Calling a player to their turn: in private chat if Telegram allows, or else in the group."""

from dataclasses import replace

from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext

from bot.features.notices.screens import call_screen, notice_screen
from bot.messages import queue, tracking
from bot.models import Prompt, QueuedMessage
from bot.ui.links import board_link
from bot.ui.screen import Button, Holds, Screen, button
from bot.ui.text import joined, name_of
from core.matches import queued
from core.matches.deadlines import LONG_CLOCK_SECONDS
from core.models import Match, Notice, NoticeKind, Status

KINDS = (NoticeKind.TURN, NoticeKind.REMINDER)
# Among a notice's facts once private chat has been tried.
_REFUSED = "refused_in_private"


def write(notice: Notice) -> None:
    match, reminder = notice.match, notice.kind == NoticeKind.REMINDER
    assert match and notice.turn, "news of a turn names it"
    if match.status != Status.LIVE or match.turn > notice.turn:
        return
    if notice.facts.get(_REFUSED):
        _call_in_group(match, reminder)
        return
    player = notice.player
    assert player and player.telegram_id, "no one is forgotten in mid-match"
    if reminder:
        _take_down_calls(match, player.telegram_id)
    with translation.override(player.language):
        screen = _with_way_in(notice_screen(notice), match)
    queue.write(player.telegram_id, replace(screen, holds=Holds(match.pk, notice.turn)), news=True)


def can_move_to_group(queued: QueuedMessage) -> bool:
    call = queued.news and queued.turn is not None and queued.chat_id > 0
    return call and queued.match is not None and queued.match.venue.in_group_chat


def move_to_group(queued: QueuedMessage) -> None:
    match = Match.objects.get(pk=queued.match_id or 0)
    Notice.objects.create(
        kind=NoticeKind.REMINDER if match.reminded else NoticeKind.TURN,
        group_id=match.group_id,
        match=match,
        turn=queued.turn,
        facts={_REFUSED: True},
    )


def _call_in_group(match: Match, reminder: bool) -> None:
    """One message for all who share the clock, however many of them refused theirs."""
    chat_id, awaited = match.group.chat_id, queued.awaited(match)
    called = [s for s in awaited if s.player and (s.timeouts or match.clock > LONG_CLOCK_SECONDS)]
    if not (chat_id and called):
        return
    last = queued.turn_of(match, called[-1])
    here = Q(match=match, chat_id=chat_id, expires_at=None)
    waiting = QueuedMessage.objects.filter(here, news=True, turn__gte=last)
    if len(called) > 1 and (waiting or Prompt.objects.filter(here, last_turn__gte=last)):
        return
    with translation.override(match.group.language):
        screen = replace(call_screen(match, called, reminder), holds=Holds(match.pk, last))
    queue.write(chat_id, screen, topic=match.topic, thread=tracking.thread_of(match), news=True)


def _take_down_calls(match: Match, private_chat_id: int) -> None:
    """A reminder takes the place of the call before it."""
    theirs = Q(match=match, chat_id__in=(private_chat_id, match.group.chat_id or 0))
    QueuedMessage.objects.filter(theirs, news=True, turn__isnull=False).delete()
    Prompt.objects.filter(theirs, last_turn__isnull=False).update(expires_at=timezone.now())


def _with_way_in(screen: Screen, match: Match) -> Screen:
    """Far from the board, it has to say which of the player's matches is meant."""
    players = ", ".join(name_of(seat, 16) for seat in match.seated[:4])
    which = joined(
        [name_of(match.group.title) if match.venue.in_group_chat else "", players], " · "
    )
    buttons = [[button(gettext("▶️ Play my turn"), "enter", match.pk)]]
    if match.venue.in_group_chat and (link := board_link(match)):
        buttons.append([Button(gettext("➡️ Go to the table"), url=link)])
    return replace(screen, text=joined([screen.text, which]), buttons=buttons)
