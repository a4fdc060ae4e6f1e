"""The admin pages for cases and bans. Importing a module registers its pages."""

from admin_site.cases import bans, queue

__all__ = ["bans", "queue"]
