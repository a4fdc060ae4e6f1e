"""How a duel ended."""

from django.utils.translation import gettext

from bot.games.dragon.chat.words import side_icon
from bot.ui.scene import Scene, void_verdict
from bot.ui.text import fill, joined, tagged
from core.games.dragon.rules.ending import ABORTED
from core.games.dragon.rules.state import View
from core.games.dragon.verdict import verdict
from core.ledger.ratings import RATED_A_DAY, TURNS_EACH
from core.models.matches import Unrated
from core.numbers import signed


def result_text(scene: Scene) -> str:
    view: View = scene.view
    if scene.match.voided_at:
        rated = any(seat.rating_change is not None for seat in scene.match.seated)
        undone = gettext("Its change to the ratings is taken back.") if rated else ""
        return joined([tagged("b", void_verdict()), undone])
    told = tagged("b", verdict(scene.match, view, scene.names))
    if view.outcome is None or view.outcome.reason == ABORTED:
        return told
    mark = "🤝" if view.outcome.winner is None else "🏆"
    return joined([joined([mark, told], " "), *_gains(scene), _why_unrated(scene)])


def _gains(scene: Scene) -> list[str]:
    rated = gettext("%(side)s %(name)s: %(points)s points · rating %(rating)d (%(change)s)")
    unrated = gettext("%(side)s %(name)s: %(points)s points")
    if not scene.match.venue.has_rate:
        rated, unrated = gettext("%(side)s %(name)s: rating %(rating)d (%(change)s)"), ""
    return [
        fill(
            unrated if seat.rating is None else rated,
            side=side_icon(scene.view, seat.number),
            name=scene.names[seat.number],
            points=signed(seat.points),
            rating=seat.rating,
            change=signed(seat.rating_change or 0),
        )
        for seat in scene.match.seated
        if scene.match.venue.for_points or seat.rating is not None
    ]


def _why_unrated(scene: Scene) -> str:
    reasons: dict[str, str] = {
        Unrated.TOO_SHORT: gettext("Not rated: each side must finish %(turns)d turns first."),
        Unrated.TOO_OFTEN: gettext(
            "Not rated: the same two have had %(duels)d rated duels in the last 24 hours."
        ),
    }
    return reasons.get(scene.match.unrated, "") % {"turns": TURNS_EACH, "duels": RATED_A_DAY}
