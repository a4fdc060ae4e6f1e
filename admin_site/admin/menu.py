"""The sidebar: each member sees the pages that their role opens."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse

from admin_site.parts.access import member
from core.people import staff

EVERYONE = (staff.ADMIN, staff.MODERATOR)
ADMINS = (staff.ADMIN,)

SECTIONS: dict[str, list[tuple[str, str, str, tuple[str, ...]]]] = {
    "": [("Home", "home", "index", EVERYONE)],
    "Disputes": [
        ("Cases", "gavel", "core_case_changelist", EVERYONE),
        ("Warnings and bans", "block", "core_sanction_changelist", EVERYONE),
        ("Fair play", "balance", "core_match_fair_play", EVERYONE),
        ("Link Telegram", "notifications", "link_telegram", EVERYONE),
    ],
    "Play": [
        ("Rate cards", "tune", "core_ratecard_changelist", ADMINS),
        ("Matches", "casino", "core_match_changelist", EVERYONE),
        ("Seasons", "flag", "core_season_changelist", EVERYONE),
        ("Tournaments", "trophy", "core_tournament_changelist", EVERYONE),
        ("Players", "person", "core_player_changelist", ADMINS),
        ("Groups", "forum", "core_group_changelist", ADMINS),
        ("Announcements", "campaign", "core_announcement_changelist", ADMINS),
        ("Ledger", "receipt_long", "core_transfer_changelist", ADMINS),
    ],
    "Site": [
        ("Your second factor", "key", "second_factor", EVERYONE),
        ("Staff", "badge", "auth_user_changelist", ADMINS),
        ("Audit log", "history", "core_auditentry_changelist", ADMINS),
    ],
}


def menu(request: HttpRequest) -> list[dict[str, Any]]:
    role = staff.role_of(member(request))
    return [
        {
            "title": heading,
            "items": [
                {"title": title, "icon": icon, "link": link}
                for title, icon, name, roles in pages
                if role in roles and (link := _link(name))
            ],
        }
        for heading, pages in SECTIONS.items()
    ]


@cache
def _link(name: str) -> str:
    try:
        return reverse(f"admin:{name}")
    except NoReverseMatch:
        return ""


def practice_label(request: HttpRequest) -> list[str] | None:
    return ["Practice", "warning"] if settings.PRACTICE else None
