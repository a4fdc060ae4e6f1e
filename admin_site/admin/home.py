"""The home page: what needs attention, and how play is going."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.html import format_html_join

from admin_site.parts import games
from admin_site.parts.access import member
from admin_site.parts.wording import Table, age, anchor, link, list_url, page_url, tag
from core.games.registry import POLICIES
from core.health import activity, heartbeats
from core.models import Case, Match, Role, Status
from core.people import staff

ROWS_SHOWN = 8
PARTS = {
    Role.BOT: ("Bot", "No one’s taps are being heard."),
    Role.WORKER: ("Worker", "Clocks and computer players stand still."),
    Role.BEAT: ("Beat", "No clock is being checked."),
}


class Bar(NamedTuple):
    label: str
    name: str
    value: int
    # As a percentage of the chart.
    height: int


def home(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    groups = staff.moderated_groups(member(request))
    live, cases = activity.live_matches(groups), activity.open_cases(groups)
    aside = activity.matches_set_aside(groups)
    oldest_cases = list(cases.select_related("group")[:ROWS_SHOWN])
    days = activity.days(groups)
    dates = [(str(day.date.day), f"{day.date:%d %b}") for day in days]
    parts = [_part(role) for role in Role]
    return context | {
        "limited": groups is not None,
        "parts": parts,
        "troubles": [part["trouble"] for part in parts if part["trouble"]],
        "live_count": live.count(),
        "live_url": list_url(Match, status=Status.LIVE),
        "case_count": cases.count(),
        "cases_url": list_url(Case),
        "longest_wait": age(oldest_cases[0].opened_at) if oldest_cases else None,
        "today": days[-1],
        "aside": _aside(
            aside.select_related("group").order_by("set_aside_at")[:ROWS_SHOWN],
            aside.count(),
            staff.role_of(member(request)) == staff.ADMIN,
        ),
        "tables": [
            _cases(oldest_cases),
            _live(live.select_related("group").order_by("-started_at")[:ROWS_SHOWN]),
        ],
        "days": days,
        "charts": [
            ("Matches per day", _bars(dates, [day.matches for day in days])),
            ("Players per day", _bars(dates, [day.players for day in days])),
        ],
        "tallies": list(_tallies(groups)),
    }


def _tallies(groups: activity.Groups) -> Iterator[dict[str, Any]]:
    for policy in POLICIES.values():
        recent = activity.recent_matches(groups, policy.name)
        if tally := policy.presentation.staff_view.chance_tally(recent):
            faces = tally.faces
            yield {
                "template": games.template(policy, "tally"),
                "tally": tally,
                "bars": _bars([(face, f"Face {face}") for face in faces], [*faces.values()]),
                "expected": round(100 * tally.expected / max(1, *faces.values())),
            }


def _part(role: Role) -> dict[str, Any]:
    name, harm = PARTS[role]
    last, alive = heartbeats.last(role), heartbeats.is_alive(role)
    silence = f"has been silent for {age(last)}" if last else "has never run"
    return {
        "name": name,
        "state": tag("Alive", "good") if alive else tag("Silent", "bad"),
        "trouble": "" if alive else f"{name} {silence}. {harm}",
    }


def _bars(labels: Sequence[tuple[str, str]], values: Sequence[int]) -> list[Bar]:
    tallest = max(1, *values)
    return [
        Bar(*label, value, ceil(100 * value / tallest))
        for label, value in zip(labels, values, strict=True)
    ]


def _aside(matches: Iterable[Match], count: int, may_cancel: bool) -> Table:
    steps = ("resume", "cancel") if may_cancel else ("resume",)
    rows = [
        [
            link(match),
            match.group,
            age(match.set_aside_at or match.changed_at),
            format_html_join(
                " · ", "{}", ([anchor(page_url(match, step), step.capitalize())] for step in steps)
            ),
        ]
        for match in matches
    ]
    title = f"Set aside after repeated faults: {count:,}"
    return Table(title, ["Match", "Group", "Waiting for", ""], rows)


def _cases(cases: Iterable[Case]) -> Table:
    rows = [[link(case), case.group, age(case.opened_at)] for case in cases]
    return Table("Oldest open cases", ["Case", "Group", "Open for"], rows, "No one is waiting.")


def _live(matches: Iterable[Match]) -> Table:
    rows = [
        [link(match), match.group, age(match.started_at or match.opened_at)] for match in matches
    ]
    return Table("Latest live matches", ["Match", "Group", "Live for"], rows, "No one is playing.")
