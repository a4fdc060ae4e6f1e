"""The staff site. Importing a module registers its pages."""

from admin_site.admin import audit, groups, ledger, matches, players, staff
from admin_site.announcements import pages as announcements
from admin_site.cases import bans, queue
from admin_site.competitions import season_admin, tournament_admin
from admin_site.rates import pages as rates

__all__ = [
    "announcements",
    "audit",
    "bans",
    "groups",
    "ledger",
    "matches",
    "players",
    "queue",
    "rates",
    "season_admin",
    "staff",
    "tournament_admin",
]
