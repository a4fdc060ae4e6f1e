"""The filter that the lists of cases and of bans share."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from admin_site.parts.numbers import number_in
from core.models import Group

RECENT_ROWS = 50


class RecentGroups(admin.RelatedFieldListFilter):
    """Offers the groups of the newest rows, and the chosen one. Search finds the others."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        rows = model_admin.get_queryset(request).values_list("group", flat=True).order_by("-pk")
        offered = set(rows[:RECENT_ROWS])
        for chosen in request.GET.getlist(self.lookup_kwarg):
            # Through the rows, so that a moderator learns no other group's name.
            offered.update(rows.filter(group=number_in(chosen))[:1])
        groups = Group.objects.filter(pk__in=offered).order_by("title")
        return [(group.pk, str(group)) for group in groups]
