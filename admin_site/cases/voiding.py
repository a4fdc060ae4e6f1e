"""The page on which a set of matches is previewed, and voided at once."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Prefetch, Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.text import Truncator

from admin_site.cases import wording
from admin_site.cases.forms import PublicReasonForm
from admin_site.parts import stale
from admin_site.parts.access import ReadOnlyAdmin, member
from admin_site.parts.numbers import number_in
from admin_site.parts.wording import Table, link, moment
from core.models import Case, Player, SeasonMatch, Seat, TournamentDuel, Transfer
from core.moderation import voids
from core.moderation.denials import Denial
from core.numbers import signed
from core.people import staff_links
from core.refusals import Refused

TITLE = "Void matches"
# In the session: the reason typed so far, under its set's address, so no other set gets it.
DRAFT = "void_draft"


class RatingEffect(NamedTuple):
    # The void matches' players, each with their rating afterwards.
    own: list[tuple[Player, int]]
    # Later opponents go unnamed, since they may be from other moderators' groups.
    others: str


def rating_effect(afterwards: dict[int, int], seated: Collection[int]) -> RatingEffect:
    """Of a void that would leave these ratings, by player id."""
    players = Player.objects.in_bulk(afterwards)
    own = [(players[pk], afterwards[pk]) for pk in seated if pk in players]
    moves = [abs(afterwards[pk] - each.rating) for pk, each in players.items() if pk not in seated]
    if not (count := sum(map(bool, moves))):
        return RatingEffect(own, "")
    return RatingEffect(
        own,
        f"Later duels are rated again, which also moves the rating of {count:,} other "
        f"player{pluralize(count)}, by {'up to ' * (count > 1)}{max(moves):,}.",
    )


def void_url(match_ids: Iterable[int]) -> str:
    listed = ",".join(map(str, match_ids))
    return reverse("admin:core_match_void", query={"numbers": listed} if listed else None)


def void_page(pages: ReadOnlyAdmin, request: HttpRequest) -> HttpResponse:
    # The box is sent with the reason, so numbers that were edited but not previewed are refused.
    sent = request.POST if "numbers" in request.POST else request.GET
    moderator, typed = member(request), " ".join(sent.getlist("numbers"))
    reason = request.POST.get("reason", "")
    try:
        ids = [pk for pk in _numbers(typed) if str(pk) != request.POST.get("leave_out")]
        plan = voids.plan(moderator, ids)
    except Refused as refused:
        fault = wording.denial(refused)
        return pages.page(
            request, "cases/void.html", TITLE, typed=typed, reason=reason, fault=fault
        )
    if {"preview", "leave_out"} & request.POST.keys():
        # The address must name the set, for Back and for a copied link.
        request.session[DRAFT] = {void_url(ids): reason}
        return redirect(void_url(ids))
    reason = reason or request.session.get(DRAFT, {}).get(void_url(ids), "")
    form = PublicReasonForm(request.POST or None)
    form.fields["reason"].initial = reason
    stale.refuse_if_stale(form, plan.terms)
    if form.is_valid():
        try:
            count = len(voids.void_matches(moderator, ids, form.cleaned_data["reason"], plan.terms))
        except Refused as refused:
            form.add_error(None, wording.denial(refused))
            plan = voids.plan(moderator, ids)
        else:
            done = f"{count} match{pluralize(count, 'es')} voided. The players are being told."
            messages.success(request, done)
            request.session.pop(DRAFT, None)
            return redirect(void_url(ids))
    return pages.page(
        request,
        "cases/void.html",
        TITLE,
        typed=", ".join(map(str, ids)),
        reason=reason,
        form=form,
        seen=stale.snapshot(form, plan.terms),
        **_preview(plan, moderator),
    )


def _numbers(typed: str) -> list[int]:
    ids = set()
    for word in re.findall(r"[^\s,;#、，]+", typed):
        if (number := number_in(word)) is None:
            raise Refused(Denial.NOT_A_NUMBER, word=Truncator(word).chars(20))
        ids.add(number)
    return sorted(ids)


def _preview(plan: voids.Plan, moderator: User) -> dict[str, Any]:
    seats = Seat.objects.select_related("player").order_by("number")
    prefetch_related_objects(plan.matches, Prefetch("seats", seats))
    players = {
        seat.player.pk: seat.player
        for match in plan.matches
        for seat in match.seats.all()
        if seat.player
    }
    skipped = [
        [link(match), "Void" if match.voided_at else "Never began"] for match in plan.skipped
    ]
    ratings = rating_effect(plan.ratings(), players)
    return {
        "count": len(plan.matches),
        "matches": [
            {
                "link": link(match),
                "group": match.group,
                "players": ", ".join(map(str, match.seats.all())),
                "when": moment(match.ended_at) if match.ended_at else "Still being played",
                "number": match.pk,
            }
            for match in plan.matches
        ],
        "skipped": skipped and Table("Void, or never begun", ["Match", "Status"], skipped),
        "effects": [_points(plan, players), *[_ratings(ratings)] * bool(ratings.own)],
        "notes": [*filter(None, [ratings.others]), *_notes(plan, list(players))],
        "own_match": staff_links.linked_player(moderator) in players.values(),
    }


def _points(plan: voids.Plan, players: dict[int, Player]) -> Table:
    groups = {match.group_id: match.group for match in plan.matches}
    rows = [
        [players[player], groups[group], signed(points, grouped=True)]
        for group, changes in plan.points().items()
        for player, points in changes
    ]
    return Table("Points that go back", ["Player", "Group", "Change"], rows, "No balance changes.")


def _ratings(effect: RatingEffect) -> Table:
    rows = [[player, player.rating, afterwards] for player, afterwards in effect.own]
    return Table("Ratings", ["Player", "Now", "Afterwards"], rows)


def _notes(plan: voids.Plan, players: list[int]) -> Iterator[str]:
    matches = plan.matches
    open_cases = Case.objects.filter(match__in=matches, status=Case.Status.OPEN)
    corrections = Transfer.objects.filter(
        Q(payer__in=players) | Q(payee__in=players),
        group__in={match.group_id for match in matches},
        match=None,
    )
    counts = {
        "Matches that stop now, and also give back what they pay until then": sum(
            match.is_open for match in matches
        ),
        "Matches that leave a season’s table, even a finished one": (
            SeasonMatch.objects.filter(match__in=matches).count()
        ),
        "Tournament duels, played again unless the tournament has moved on": (
            TournamentDuel.objects.filter(match__in=matches).count()
        ),
        "Open cases on these matches, which still need a decision": open_cases.count(),
        "Corrections to these players’ balances, which a void does not undo": corrections.count(),
    }
    return (f"{what}: {count}." for what, count in counts.items() if count)
