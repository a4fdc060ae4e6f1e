"""All that a moderator needs on one page. Nothing here reads a hand, a deck or a live secret."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from admin_site.cases import wording
from admin_site.parts import games
from admin_site.parts.results import results
from admin_site.replay.steps import Step, steps_of
from core.games.registry import policy_of
from core.ledger.points import net_points
from core.matches import records
from core.models import Case, Decision, Match, Outage, Role, Sanction, Transfer
from core.moderation import voids
from core.numbers import rough_duration, signed
from core.people import namesakes, staff, staff_links

HISTORY_SHOWN = 20


class Entry(NamedTuple):
    """A step, with how each of its moves came to be made."""

    step: Step
    disputed: bool
    moves: list[wording.Account]


def gather(case: Case, moderator: User) -> dict[str, Any]:
    match = case.match
    steps = steps_of(match)
    disputed = [n for n, step in enumerate(steps) if step.moment == case.moment]
    during = _during(match, steps, disputed) if case.moment else None
    transfers = list(match.transfers.select_related("payer", "payee", "reversal").order_by("pk"))
    policy = policy_of(match.game)
    own_account = staff_links.linked_player(moderator)
    return {
        "case": case,
        "match": match,
        "policy": policy,
        "picture_note": games.template(policy, "picture_note"),
        "moment": policy.presentation.wording.moment_name(case.moment),
        "ending": policy.verdict(match, namesakes.told_apart(match.seated)),
        "results": results(match.seated),
        "put_back": _put_back(case, transfers),
        "clock": match.is_timed and rough_duration(timedelta(seconds=match.clock)),
        "entries": [Entry(step, step.moment == case.moment, _moves(match, step)) for step in steps],
        "start": _opening_step(case, steps, disputed),
        "taps": _taps(case, during),
        "outages": _outages(match, during),
        "rates": policy.presentation.wording.rate_rows(match.rules),
        "transfers": transfers,
        "disputed_transfers": [
            each for each in transfers if policy.pays_by_round and each.round == case.moment
        ],
        "fault": None if match.is_open else records.fault_in(match),
        "raised_by_admin": case.player and not _own_seats(case),
        "siblings": match.cases.exclude(pk=case.pk).select_related("player").order_by("pk"),
        "sanctions": case.sanctions.select_related("player", "group"),
        "own_match": own_account and any(seat.player == own_account for seat in match.seated),
        **_history(match, moderator),
    }


def _own_seats(case: Case) -> list[int]:
    """Empty if a group admin or staff opened it."""
    return [seat.number for seat in case.match.seated if seat.player and seat.player == case.player]


def _opening_step(case: Case, steps: list[Step], disputed: list[int]) -> int:
    """The player's own go in the disputed round, if they had one."""
    own = [number for number in disputed if steps[number].moves[0].move.seat in _own_seats(case)]
    return (own or disputed or [len(steps) - 1])[0]


def _during(match: Match, steps: list[Step], disputed: list[int]) -> tuple[datetime, datetime]:
    """From the move before the disputed moment to the move after: a late tap falls past its end."""
    before = steps[disputed[0] - 1 if disputed else -1].moves
    after = steps[disputed[-1] + 1 :] if disputed else []
    return (
        before[-1].move.made_at if before else match.opened_at,
        after[0].moves[0].move.made_at if after else timezone.now(),
    )


def _moves(match: Match, step: Step) -> list[wording.Account]:
    return [wording.account(match, *told) for told in step.moves]


def _put_back(case: Case, transfers: list[Transfer]) -> list[str]:
    """What this decision moved: nothing that an earlier one on the match had put back."""
    if case.decision not in (Decision.REVERSE, Decision.VOID):
        return []
    earlier = list(case.match.cases.filter(decided_at__lt=case.decided_at))
    outside = voids.entry_of(case.match)
    if outside and case.decided_at and outside.at < case.decided_at:
        return []
    if any(each.decision == Decision.VOID for each in earlier):
        return []
    rounds = {case.reversed_round} if case.reversed_round else {each.round for each in transfers}
    rounds -= {each.reversed_round for each in earlier}
    refunds = [each for each in transfers if each.reverses_id and each.round in rounds]
    seats = {seat.player_id: seat for seat in case.match.seated}
    return [
        *(f"{seats[pk]}: points {signed(net, grouped=True)}" for pk, net in net_points(refunds)),
        *(
            f"{seat}: rating {signed(-seat.rating_change)}"
            for seat in case.match.seated
            if seat.rating_change
        ),
    ]


def _taps(case: Case, during: tuple[datetime, datetime] | None) -> list[dict[str, Any]]:
    seats = _own_seats(case)
    return [
        {
            "at": tap.tapped_at,
            "why": wording.refusal(tap.why),
            "after_move": tap.after_move,
            "disputed": during and during[0] <= tap.tapped_at <= during[1],
        }
        for tap in case.match.refused_taps.filter(seat__in=seats).order_by("tapped_at")
    ]


def _outages(match: Match, during: tuple[datetime, datetime] | None) -> list[dict[str, Any]]:
    outages = Outage.objects.filter(
        role=Role.BOT,
        ended_at__gte=match.opened_at,
        started_at__lte=match.ended_at or timezone.now(),
    )
    return [
        {
            "at": outage.started_at,
            "length": rough_duration(outage.ended_at - outage.started_at),
            "disputed": during and outage.started_at <= during[1] and during[0] <= outage.ended_at,
        }
        for outage in outages.order_by("started_at")
    ]


def _history(match: Match, moderator: User) -> dict[str, Any]:
    """The players' other cases and sanctions, as far as this moderator may see them."""
    players = [seat.player_id for seat in match.seated if seat.player_id]
    cases = Case.objects.filter(player__in=players).exclude(match=match)
    sanctions = Sanction.objects.filter(player__in=players)
    if (groups := staff.moderated_groups(moderator)) is not None:
        cases = cases.filter(group__in=groups)
        sanctions = sanctions.filter(Q(group__in=groups) | Q(group=None))
    return {
        "earlier_cases": cases.select_related("player").order_by("-opened_at")[:HISTORY_SHOWN],
        "earlier_sanctions": sanctions.select_related("player", "group").order_by("-created_at")[
            :HISTORY_SHOWN
        ],
    }
