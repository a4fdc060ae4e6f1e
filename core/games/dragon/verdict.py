"""How a duel is won, and why this one ended as it did. Every screen uses these words."""

from collections.abc import Sequence

from django.utils.translation import gettext

from core.games.dragon.rules.arena import Side, total_level
from core.games.dragon.rules.ending import ABORTED, FIVE_TOWERS, cost_of_giving_up
from core.games.dragon.rules.moves import FORFEIT, RESIGN
from core.games.dragon.rules.state import View
from core.models import Match
from core.models.matches import UNTOUCHED_LIMIT


def goal(has_seals: bool) -> str:
    if has_seals:
        return gettext(
            "Walk a dragon onto the tower of its own element to gain a seal. "
            "Five seals win, or the most when the rounds run out."
        )
    return gettext(
        "Hold a tower with a dragon of its own element. "
        "Five towers win, or the most when the rounds run out."
    )


def verdict(match: Match, view: View, names: Sequence[str]) -> str:
    """As plain text. `names` are by seat."""
    if view.outcome is None:
        return _cancelled(match)
    reason, winner = view.outcome.reason, view.outcome.winner
    if reason == ABORTED:
        return _aborted(match, names)
    ahead = Side.SOUTH if winner is None else view.side_of(winner)
    facts = {
        "winner": names[view.seat_of(ahead)],
        "loser": names[view.seat_of(ahead.other)],
        "more": len(view.towers(ahead)),
        "fewer": len(view.towers(ahead.other)),
        "higher": total_level(view.arena, ahead),
        "lower": total_level(view.arena, ahead.other),
        "rate": view.settings.rate,
        "times": view.settings.five_towers,
    }
    if reason == FIVE_TOWERS:
        sentences = [_won_outright(view)]
    elif reason in (RESIGN, FORFEIT):
        sentences = [_given_up(match, reason)]
    else:
        sentences = [_why_counted(view), _count(view, reason)]
    if match.venue.for_points:
        sentences.append(_why_multiplied(view, reason, ahead.other))
    if match.hinted or match.take_backs:
        sentences.append(gettext("Played with hints or take-backs."))
    return " ".join(filter(None, sentences)) % facts


def _cancelled(match: Match) -> str:
    if not match.is_timed and match.started_at and match.ended_at:
        since = match.ended_at - UNTOUCHED_LIMIT
        if match.started_at <= since and not match.moves.filter(made_at__gt=since).exists():
            return gettext("Closed after a week with no move. No one wins.")
    return gettext("Match cancelled. No one wins or pays.")


def _aborted(match: Match, names: Sequence[str]) -> str:
    last = match.moves.latest("number")
    if last.move == FORFEIT:
        cause = gettext("%(name)s's first turn ran out with no move.")
    elif match.seated[last.seat].removed_by_id:
        cause = gettext("A group admin removed %(name)s.")
    else:
        cause = gettext("%(name)s left in the first round.")
    if match.venue.for_points:
        aborted = gettext("The match was aborted, and no one paid.")
    else:
        aborted = gettext("The match was aborted, and no one wins.")
    return f"{cause % {'name': names[last.seat]}} {aborted}"


def _won_outright(view: View) -> str:
    if view.rules.has_seals:
        return gettext("%(winner)s wins with all five seals, against %(fewer)d.")
    return gettext("%(winner)s wins by holding all five towers.")


def _given_up(match: Match, reason: str) -> str:
    if any(seat.removed_by_id for seat in match.seated):
        return gettext("%(winner)s wins: a group admin removed %(loser)s.")
    if reason == FORFEIT:
        return gettext("%(winner)s wins: %(loser)s timed out three times in a row.")
    return gettext("%(winner)s wins: %(loser)s resigned.")


def _why_counted(view: View) -> str:
    if not view.rules.counts_early(len({dragon.side for dragon in view.arena.values()})):
        return gettext("The last round is over.")
    if not view.arena:
        return gettext("The cards are over and the arena is empty, so the match ends here.")
    return gettext("The cards are over and a side has no dragon, so the match ends here.")


def _count(view: View, reason: str) -> str:
    seals = view.rules.has_seals
    if reason == "towers" and seals:
        return gettext("%(winner)s wins on seals, %(more)d to %(fewer)d.")
    if reason == "towers":
        return gettext("%(winner)s wins on towers held, %(more)d to %(fewer)d.")
    tie = (
        gettext("Seals are even, at %(more)d each.")
        if seals
        else gettext("Towers held are even, at %(more)d each.")
    )
    levels = (
        gettext("%(winner)s wins on the dragons' total levels, %(higher)d to %(lower)d.")
        if reason == "levels"
        else gettext("So are the dragons' total levels, at %(higher)d each: a draw.")
    )
    return f"{tie} {levels}"


def _why_multiplied(view: View, reason: str, loser: Side) -> str:
    if reason == FIVE_TOWERS and view.settings.five_towers > 1:
        return gettext("That pays the rate of %(rate)d ×%(times)d.")
    if reason not in (RESIGN, FORFEIT) or cost_of_giving_up(view, loser) <= view.settings.rate:
        return ""
    if view.rules.has_seals:
        return gettext("Against four seals, that pays the rate of %(rate)d ×%(times)d.")
    return gettext("Against four towers, that pays the rate of %(rate)d ×%(times)d.")
