"""One-off news, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext

from bot.features.disputes.corrections import corrected_notice, voided_notice
from bot.features.disputes.screens import case_notice
from bot.features.finding.invitation_screens import declined_notice
from bot.features.privacy.screens import forgotten_notice
from bot.features.reviews.screens import review_notice
from bot.features.seasons.screens import season_notice
from bot.features.tournaments.news import tournament_notice
from bot.ui.screen import Screen
from bot.ui.text import clauses, fill, joined, mention, name_of
from core.games.policy import TIMEOUTS_ALLOWED
from core.games.registry import policy_of, presentation_of
from core.matches.deadlines import REMINDER_SHARE
from core.models import Match, Notice, NoticeKind, Seat
from core.numbers import duration


def notice_screen(notice: Notice) -> Screen:
    if notice.kind == NoticeKind.TOURNAMENT:
        return tournament_notice(notice)
    if notice.kind == NoticeKind.SEASON_OVER:
        return season_notice(notice)
    if notice.kind == NoticeKind.DECLINED:
        return declined_notice()
    if notice.kind == NoticeKind.REVIEW:
        return review_notice(notice)
    if notice.kind == NoticeKind.FORGOTTEN:
        return forgotten_notice(notice)
    if notice.kind == NoticeKind.MATCHES_VOIDED:
        return voided_notice(notice)
    if notice.kind == NoticeKind.POINTS_CORRECTED:
        return corrected_notice(notice)
    if notice.kind not in (NoticeKind.TURN, NoticeKind.REMINDER):
        return case_notice(notice)
    assert notice.player and notice.match, "news of a turn names both"
    seats = [seat for seat in notice.match.seated if seat.player == notice.player]
    return call_screen(notice.match, seats, notice.kind == NoticeKind.REMINDER)


def call_screen(match: Match, seats: Sequence[Seat], reminder: bool) -> Screen:
    seconds = match.clock
    if reminder:
        template = gettext("⏰ %(name)s, about %(time)s is left for your turn in %(game)s.")
        left = seconds * REMINDER_SHARE
        unit = 3600 if left >= 2 * 3600 else 60
        seconds = int(left // unit * unit)
    else:
        template = gettext("👉 %(name)s, it is your turn in %(game)s. You have %(time)s.")
    names = clauses(_called(seat) for seat in seats)
    call = fill(
        template, name=names, game=presentation_of(match.game).title, time=duration(seconds)
    )
    at_risk = [seat for seat in seats if seat.timeouts >= TIMEOUTS_ALLOWED - 1]
    who = clauses(name_of(seat) for seat in at_risk if len(seats) > 1)
    return Screen(joined([call, joined([who, _last_chance(match)], ": ") if at_risk else ""]))


def _called(seat: Seat) -> str:
    if seat.player and not seat.match.venue.among_strangers:
        return mention(seat.player, seat.match.seated)
    return name_of(seat)


def _last_chance(match: Match) -> str:
    if not policy_of(match.game).drop_in:
        return gettext("⚠️ One more time-out forfeits the match.")
    return gettext("⚠️ One more time-out and you leave the table.")
