"""The staff site. Importing a module registers its pages."""

from admin_site.cases import admin as cases

__all__ = ["cases"]
