"""Turning core's notices into queued messages."""

import logging

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import translation

from bot.features.lobby.subscribing import table_screen
from bot.features.notices import calls
from bot.features.notices.screens import notice_screen
from bot.features.tournaments import news
from bot.messages import direct, queue, results, tournaments, tracking
from core.db.notifications import notify_here
from core.db.prepared import prepared
from core.db.retry import DATABASE_ERRORS
from core.matches import subscriptions
from core.models import Case, Decision, Match, Notice, NoticeKind, Status, Tournament
from core.models.notices import NEWS_CHANNEL

log = logging.getLogger(__name__)

# A table may have thousands to tell. So few wait to be sent at a time that no board queues long.
ALERTS_AT_ONCE = 2
# Each edit uses up a message that the chat could have had for play.
VOIDS_REDRAWN = 10
_ALERT = Q(kind=NoticeKind.TABLE_OPENED)


def word_notices() -> None:
    for notice in _first_notices():
        if notice.kind == NoticeKind.TABLE_OPENED and _enough_news_waits():
            notify_here(NEWS_CHANNEL)
            return
        try:
            _word(notice)
        except DATABASE_ERRORS:
            raise
        except Exception:
            log.exception("Notice %s cannot be worded and is dropped", notice.pk)
            Notice.objects.filter(pk=notice.pk).delete()


@prepared
def _first_notices() -> QuerySet[Notice]:
    """Alerts come last, and only once their lobby is on screen."""
    unshown = Q(match__status=Status.LOBBY, match__unshown_since__isnull=False)
    ready = Notice.objects.exclude(_ALERT & unshown).alias(alert=_ALERT)
    return ready.select_related("group", "player", "match").order_by("alert", "pk")[:200]


def _enough_news_waits() -> bool:
    return queue.waiting().filter(news=True, chat_id__gt=0).count() >= ALERTS_AT_ONCE


@transaction.atomic
def _word(notice: Notice) -> None:
    if not Notice.objects.filter(pk=notice.pk).delete()[0]:
        return
    if notice.kind == NoticeKind.DIRECT:
        direct.put_up(notice.match_id or 0)
    elif notice.kind == NoticeKind.READY:
        direct.ask_if_ready(notice.match_id or 0)
    elif notice.kind in calls.KINDS:
        calls.write(notice)
    elif notice.kind == NoticeKind.TABLE_OPENED:
        _alert(notice)
    elif notice.kind == NoticeKind.TOURNAMENT:
        _tell_of_tournament(notice)
    else:
        _tell(notice)


def _tell_of_tournament(notice: Notice) -> None:
    if not news.is_outdated(notice):
        _tell(notice)
    if following := notice.facts.get("next"):
        thread = tournaments.address_of(notice.facts["tournament"]).get("thread")
        tournaments.put_up(Tournament.objects.get(pk=following), thread)


def _alert(notice: Notice) -> None:
    match, player = notice.match, notice.player
    assert match and player, "an alert names both"
    if player.telegram_id and (subscription := subscriptions.claim(match, player)):
        with translation.override(player.language):
            queue.write(player.telegram_id, table_screen(match, subscription), news=True)


def _tell(notice: Notice) -> None:
    if notice.group:
        chat_id, language = notice.group.chat_id, notice.group.language
    else:
        assert notice.player, "a notice is for a group or a player"
        # Someone who has just been forgotten has no id left but the notice's.
        chat_id = notice.player.telegram_id or notice.facts.get("chat_id")
        language = notice.player.language
    match = notice.match
    if notice.kind == NoticeKind.CASE_DECIDED:
        case = Case.objects.select_related("match__group").get(pk=notice.facts["case"])
        match = case.match
        if case.decision != Decision.DISMISS:
            results.redraw(match.pk)
    if notice.kind == NoticeKind.MATCHES_VOIDED:
        for match_id in notice.facts["matches"][-VOIDS_REDRAWN:]:
            results.redraw(match_id)
    if chat_id:
        with translation.override(language):
            screen = notice_screen(notice)
        address = {"topic": notice.topic, "thread": _thread(notice, match)}
        if notice.kind == NoticeKind.TOURNAMENT and notice.group:
            tournaments.hurry(notice.facts["tournament"])
            address |= tournaments.address_of(notice.facts["tournament"])
        queue.write(chat_id, screen, news=True, **address)


def _thread(notice: Notice, match: Match | None) -> int | None:
    return tracking.thread_of(match) if match and match.group_id == notice.group_id else None
