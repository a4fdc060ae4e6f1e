"""A review's pictures: the chart, and one for each turning point."""

from functools import partial

from django.utils.translation import gettext

from bot.ui.refusals import refusal_text
from bot.ui.scene import voided_line
from bot.ui.screen import Button, Picture, Screen, button, digest, rows
from bot.ui.text import escaped, fill, joined, names_of, paragraphs, tagged
from core.games.registry import engine_of, view_of
from core.games.reviewer import TurningPoint
from core.models import Notice
from core.people import namesakes
from core.refusals import Refused
from core.reviews import reading
from core.reviews.reading import Reading


def review_notice(notice: Notice) -> Screen:
    assert notice.match, "it names what was reviewed"
    chat_id = notice.group.chat_id if notice.group else notice.player and notice.player.telegram_id
    try:
        return chart_screen(reading.read(notice.match, chat_id or None))
    except Refused as refusal:
        return Screen(escaped(refusal_text(refusal)))


def chart_screen(read: Reading) -> Screen:
    match = read.match
    title = tagged("b", gettext("📈 Review"))
    points = joined(_heading(read, point) for point in read.turning_points)
    invitation = gettext("Tap a turning point to see the better move.")
    body = paragraphs(points, invitation) if points else gettext("No move turned this match.")
    luck = (
        joined(["🎴", _where(read, seat, move), "·", words], " ") for move, seat, words in read.luck
    )
    text = paragraphs(title, voided_line(match), body, *luck)
    drawn = namesakes.for_picture(match.seated)
    draw = partial(read.reviewer.draw_chart, view_of(match), drawn, read.chart)
    return Screen(text, _pages(read), Picture(digest(match.pk, drawn, read.chart), draw))


def turning_point_screen(read: Reading, point: TurningPoint, in_app: Button | None) -> Screen:
    match, place = read.match, read.turning_points.index(point)
    moves = [
        "🟢 " + gettext("Better: %(move)s") % {"move": point.better_in_words},
        # Last, since the reason may call it "this".
        "🔴 " + gettext("Played: %(move)s") % {"move": point.played_in_words},
    ]
    text = paragraphs(tagged("b", _heading(read, point)), joined(moves), advice(read, point))
    view = engine_of(match).view(read.before(point.move), None)
    drawn = namesakes.for_picture(match.seated)
    draw = partial(read.reviewer.draw_turning_point, view, drawn, point, read.chart, place)
    last = [button(gettext("📈 Chart"), "review", match.pk, 0), *filter(None, [in_app])]
    picture = Picture(digest(match.pk, drawn, read.chart, place), draw)
    return Screen(text, [*_pages(read, point), last], picture)


def advice(read: Reading, point: TurningPoint) -> str:
    """Plain text. A reason says "you" to whoever moved, so any other reader is told who that is."""
    if point.seat == read.seat:
        return point.why
    name = names_of(read.match.seated)[point.seat]
    return gettext("To %(name)s: “%(reason)s”") % {"name": name, "reason": point.why}


def _heading(read: Reading, point: TurningPoint) -> str:
    number = read.turning_points.index(point) + 1
    fall = f"· {point.chance_better:.0%} → {point.chance_played:.0%}"
    return joined([f"{number}.", _where(read, point.seat, point.move), fall], " ")


def _where(read: Reading, seat: int, move: int) -> str:
    name = names_of(read.match.seated)[seat]
    return fill(gettext("%(name)s, round %(round)d"), name=name, round=read.round_of(move))


def _pages(read: Reading, current: TurningPoint | None = None) -> list[list[Button]]:
    pages = (
        button(f"• {n} •" if point == current else str(n), "review", read.match.pk, point.move)
        for n, point in enumerate(read.turning_points, start=1)
    )
    return rows(pages, 6)
