"""One-off news, in words."""

from django.utils.translation import gettext

from bot.screens.disputes import case_notice
from bot.screens.screen import Screen
from bot.screens.text import duration, fill, mention
from core.models import Notice, NoticeKind
from core.services.turns import REMINDER_SHARE


def notice_screen(notice: Notice) -> Screen:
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
    return Screen(
        fill(
            template,
            name=mention(notice.player),
            game=notice.match.get_game_display(),
            time=duration(seconds),
        )
    )
