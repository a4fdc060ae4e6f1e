"""The staff site. Importing a module registers its pages."""

from admin_site.admin import audit, groups, ledger, matches, members, players
from admin_site.admin.rates import pages as rates
from admin_site.announcements import pages as announcements
from admin_site.cases import admin as cases
from admin_site.competitions import season_admin, tournament_admin

__all__ = [
    "announcements",
    "audit",
    "cases",
    "groups",
    "ledger",
    "matches",
    "members",
    "players",
    "rates",
    "season_admin",
    "tournament_admin",
]
