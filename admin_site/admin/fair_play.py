"""The ranked pairs, and one pair's evidence. Both read only the member's own groups."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import Truncator

from admin_site.admin.match_page import ending
from admin_site.cases.voiding import void_url
from admin_site.parts.access import ReadOnlyAdmin, member
from admin_site.parts.numbers import number_in
from admin_site.parts.wording import Button, Table, link, moment, noted, tag
from core.models import Group, Match, Player
from core.moderation import voids
from core.moderation.fair_play import meetings, pairs
from core.moderation.fair_play.pairs import Pair
from core.numbers import signed
from core.people import staff

PAIRS_SHOWN = 50
MATCHES_SHOWN = voids.MOST_AT_ONCE


def ranking(pages: ReadOnlyAdmin, request: HttpRequest) -> HttpResponse:
    group, groups = _scope(request)
    recent = meetings.recent(groups)
    ranked = pairs.ranked(recent.meetings)
    shown = ranked[:PAIRS_SHOWN]
    players = Player.objects.in_bulk({pk for pair in shown for pk in (pair.giver, pair.taker)})
    return pages.page(
        request,
        "fair_play/ranking.html",
        "Fair play",
        top=True,
        pairs=[_shown(pair, players, group) for pair in shown],
        known=len(ranked),
        standing_out=sum(pair.stands_out for pair in ranked),
        fewest=pairs.FEWEST_MATCHES,
        **_extent(recent, group),
    )


def evidence(pages: ReadOnlyAdmin, request: HttpRequest, one: int, other: int) -> HttpResponse:
    group, groups = _scope(request)
    both = {_id(str(one)), _id(str(other))}
    recent = meetings.recent(groups, both)
    pair = next((p for p in pairs.pairs_of(recent.meetings) if {p.giver, p.taker} == both), None)
    back = Button("All pairs", reverse("admin:core_match_fair_play", query=_query(group)))
    context: dict[str, Any] = {"buttons": [back], **_extent(recent, group)}
    # With no match in these groups, not even their names are this member's to see.
    if pair:
        players = Player.objects.in_bulk(both)
        giver, taker = players[pair.giver], players[pair.taker]
        context["pair"] = _shown(pair, players, group)
        listed = (each.match for each in pair.meetings[:MATCHES_SHOWN])
        context["buttons"].append(Button("Void their matches…", void_url(listed)))
        context["tables"] = [_signs(pair, giver, taker), _matches(pair, giver)]
    return pages.page(
        request, "fair_play/evidence.html", "Fair play: one pair", top=True, **context
    )


def _id(text: str) -> int:
    if (pk := number_in(text)) is None:
        raise Http404
    return pk


def _scope(request: HttpRequest) -> tuple[Group | None, set[int] | None]:
    """The one group that was asked for, if any, and the ids of those to read."""
    groups = staff.moderated_groups(member(request))
    if "group" not in request.GET:
        return None, groups
    group = Group.objects.filter(pk=_id(request.GET["group"])).first()
    if group is None or (groups is not None and group.pk not in groups):
        raise Http404
    return group, {group.pk}


def _query(group: Group | None) -> dict[str, int]:
    return {"group": group.pk} if group else {}


def _extent(recent: meetings.Recent, group: Group | None) -> dict[str, Any]:
    limit = f"{meetings.MOST_MATCHES:,}" if recent.cut_short else ""
    return {"since": moment(recent.since), "limit": limit, "group": group}


def _shown(pair: Pair, players: dict[int, Player], group: Group | None) -> dict[str, Any]:
    ids = sorted((pair.giver, pair.taker))
    return {
        "giver": players[pair.giver],
        "taker": players[pair.taker],
        "url": reverse("admin:core_match_fair_play_pair", args=ids, query=_query(group)),
        "score": tag(f"Stands out: {pair.score}", "warn")
        if pair.stands_out
        else tag(f"Score {pair.score}"),
        "facts": [
            ("Points passed", f"{pair.points:,}"),
            ("Given up early", pair.gave_up_early[0]),
            ("Matches lost", f"{len(pair.lost)} of {len(pair.meetings)}"),
        ],
    }


def _signs(pair: Pair, giver: Player, taker: Player) -> Table:
    by_giver, by_taker = pair.gave_up_early
    rows = [
        [
            "One way",
            f"{giver} lost {len(pair.lost)} and won {len(pair.won)}.",
            f"{pair.one_way_score}/{pairs.ONE_WAY}",
        ],
        [
            "Early",
            f"{giver} gave up {by_giver} early, and {taker} {by_taker}.",
            f"{pair.early_score}/{pairs.EARLY}",
        ],
        [
            "Repeats",
            f"{taker} was in {len(pair.meetings)} of {giver}’s {pair.givers_matches} matches.",
            f"{pair.repeats_score}/{pairs.REPEATS}",
        ],
    ]
    return Table("Why this score", ["Sign", "What happened", "Adds"], rows)


def _matches(pair: Pair, giver: Player) -> Table:
    shown = pair.meetings[:MATCHES_SHOWN]
    stored = Match.objects.select_related("group").defer("secret", "state", "salt")
    matches = stored.in_bulk(each.match for each in shown)
    rows = []
    for each in shown:
        match, lost = matches[each.match], each.loser == pair.giver
        points = signed(-each.points if lost else each.points, grouped=True)
        how = f"{ending(match)}, turn {match.turn}"
        rows.append(
            [
                noted(link(match), f"{moment(match.ended_at)}, in {match.group}"),
                points if each.points else "Lost rating" if lost else "Won rating",
                tag(how, "warn") if each.gave_up_early else ending(match),
            ]
        )
    title = "Their matches" if len(shown) == len(pair.meetings) else f"Their latest {len(shown)}"
    name = Truncator(giver.first_name).chars(10)
    return Table(title, ["Match", f"For {name}", "Ending"], rows)
