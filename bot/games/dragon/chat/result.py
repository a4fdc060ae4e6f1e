"""How a duel ended."""

from django.utils.translation import gettext

from bot.games.dragon.chat.words import SIDE_ICONS, side_icon
from bot.ui.scene import Scene, void_verdict
from bot.ui.text import fill, joined, tagged
from core.games.dragon.policy import POLICY
from core.games.dragon.rules.arena import Side, total_level
from core.games.dragon.rules.ending import ABORTED, FIVE_TOWERS, cost_of_giving_up
from core.games.dragon.rules.moves import FORFEIT, RESIGN
from core.games.dragon.rules.state import View
from core.games.protocol import CANCELLED
from core.games.wording import REMOVED
from core.ledger.ratings import RATED_A_DAY, TURNS_EACH
from core.models.matches import Unrated
from core.numbers import signed

WORDING = POLICY.presentation.wording


def result_text(scene: Scene) -> str:
    view: View = scene.view
    if scene.match.voided_at:
        rated = any(seat.rating_change is not None for seat in scene.match.seated)
        undone = gettext("Its change to the ratings is taken back.") if rated else ""
        return joined([tagged("b", void_verdict()), undone])
    if view.outcome is None:
        return tagged("b", WORDING.ending(CANCELLED).announcement)
    if view.outcome.reason == ABORTED:
        return joined([_why_aborted(scene), tagged("b", WORDING.ending(ABORTED).announcement)])
    removed = any(seat.removed_by_id for seat in scene.match.seated)
    verdict = _verdict(
        REMOVED if removed else view.outcome.reason, view.outcome.winner, scene.names
    )
    return joined(
        [
            _why_counted(view),
            tagged("b", verdict),
            _counts(view),
            _why_multiplied(view, scene.names) if scene.match.venue.for_points else "",
            *_gains(scene),
            _why_unrated(scene),
        ]
    )


def _why_aborted(scene: Scene) -> str:
    last = scene.match.moves.latest("number")
    if last.move == FORFEIT:
        template = gettext("⏱ %(name)s's first turn ran out with no move.")
    else:
        template = gettext("🏳 %(name)s left in the first round.")
    return fill(template, name=scene.names[last.seat])


def _counts(view: View) -> str:
    if view.rules.has_seals:
        template = gettext("Seals %(towers)s · levels %(levels)s")
    else:
        template = gettext("Towers %(towers)s · levels %(levels)s")
    return template % {
        "towers": " ".join(f"{SIDE_ICONS[side]}{len(view.towers(side))}" for side in Side),
        "levels": " ".join(f"{SIDE_ICONS[side]}{total_level(view.arena, side)}" for side in Side),
    }


def _why_multiplied(view: View, names: list[str]) -> str:
    settings = view.settings
    if not view.outcome or view.outcome.winner is None or settings.five_towers == 1:
        return ""
    reason, winner = view.outcome.reason, view.outcome.winner
    if reason == FIVE_TOWERS:
        template = gettext("Five towers pay the rate of %(rate)d ×%(times)d.")
    elif (
        reason in (RESIGN, FORFEIT)
        and cost_of_giving_up(view, view.side_of(winner).other) > settings.rate
    ):
        template = gettext(
            "%(winner)s was one tower from victory, so this pays the rate of %(rate)d ×%(times)d."
        )
    else:
        return ""
    return fill(template, winner=names[winner], rate=settings.rate, times=settings.five_towers)


def _why_counted(view: View) -> str:
    if not view.outcome or view.outcome.reason not in ("towers", "levels", "draw"):
        return ""
    if not view.rules.counts_early(len({dragon.side for dragon in view.arena.values()})):
        return gettext("The last round is over.")
    if not view.arena:
        return gettext("The cards are over and the arena is empty, so the match ends here.")
    return gettext("The cards are over and a side has no dragon, so the match ends here.")


def _verdict(reason: str, winner: int | None, names: list[str]) -> str:
    template = WORDING.ending(reason).announcement
    if winner is None:
        return template
    return fill(template, winner=names[winner], loser=names[1 - winner])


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
