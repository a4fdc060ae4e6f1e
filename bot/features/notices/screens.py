"""One-off news, in words."""

from django.utils.translation import gettext

from bot.features.disputes.screens import case_notice
from bot.features.privacy.screens import forgotten_notice
from bot.ui.screen import Screen
from bot.ui.text import fill, joined, mention
from core.matches.deadlines import REMINDER_SHARE
from core.models import Match, Notice, NoticeKind, Player
from core.policies.base import TIMEOUTS_ALLOWED
from core.policies.registry import policy_of
from core.wording.numbers import duration


def notice_screen(notice: Notice) -> Screen:
    if notice.kind == NoticeKind.FORGOTTEN:
        return forgotten_notice(notice)
    if notice.kind not in (NoticeKind.TURN, NoticeKind.REMINDER):
        return case_notice(notice)
    assert notice.player and notice.match, "news of a turn names both"
    seconds = notice.match.clock
    if notice.kind == NoticeKind.TURN:
        template = gettext("👉 %(name)s, it is your turn in %(game)s. You have %(time)s.")
    else:
        template = gettext("⏰ %(name)s, about %(time)s is left for your turn in %(game)s.")
        left = seconds * REMINDER_SHARE
        unit = 3600 if left >= 2 * 3600 else 60
        seconds = int(left // unit * unit)
    call = fill(
        template,
        name=mention(notice.player, notice.match.seated),
        game=policy_of(notice.match.game).title,
        time=duration(seconds),
    )
    return Screen(joined([call, _last_chance(notice.match, notice.player)]))


def _last_chance(match: Match, player: Player) -> str:
    if all(s.timeouts < TIMEOUTS_ALLOWED - 1 for s in match.seated if s.player == player):
        return ""
    if not policy_of(match.game).drop_in:
        return gettext("⚠️ One more time-out forfeits the match.")
    return gettext("⚠️ One more time-out and you leave the table.")
