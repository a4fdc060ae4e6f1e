"""Base classes that decide who may open a page. Roles come from `core.people.staff`."""

from collections.abc import Callable
from typing import Any

from django.contrib.admin import ShowFacets
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin

from admin_site.parts.paging import PeekingPaginator, asked_page
from core.people import staff


def member(request: HttpRequest) -> User:
    """The staff member who is logged in."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


class ReadOnlyAdmin(ModelAdmin):  # type: ignore[misc]
    """Open to `roles`, and writes nothing: changes are pages of their own that call a service."""

    roles: tuple[str, ...] = (staff.ADMIN, staff.MODERATOR)
    # What an address may filter by, beside the entries of `list_filter`.
    lookups: tuple[str, ...] = ()

    # The list's name, where the model's own would not do.
    list_title = ""

    actions = None
    ordering: tuple[str, ...] = ("-pk",)
    list_per_page = 50
    list_max_show_all = 0
    show_facets = ShowFacets.NEVER
    show_full_result_count = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and staff.role_of(request.user) in self.roles

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any field of the model, so `?secret__startswith=` would spell a secret out.
        allowed = set(self.lookups)
        for entry in self.list_filter:
            field = entry[0] if isinstance(entry, tuple | list) else entry
            if isinstance(field, str):
                endings = ("", "__exact", "__id__exact", "__isnull", "__gte", "__lt")
                allowed.update(field + ending for ending in endings)
            else:
                allowed.add(field.parameter_name)
        return lookup in allowed and "\0" not in value

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any, **more: Any
    ) -> PeekingPaginator:
        return PeekingPaginator(queryset, per_page, asked_page(request))

    def route(self, pattern: str, view: Any, name: str) -> URLPattern:
        """A page of this admin's own, under its roles, named `admin:APP_MODEL_NAME`."""

        def guarded(request: HttpRequest, **parts: Any) -> Any:
            if not self.has_view_permission(request):
                raise PermissionDenied
            return view(request, **parts)

        full_name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        view_of_staff: Callable[..., HttpResponse] = self.admin_site.admin_view(guarded)
        return path(pattern, view_of_staff, name=full_name)

    def find(self, request: HttpRequest, object_id: int | str) -> Any:
        """One row that this member may see."""
        row = self.get_object(request, str(object_id))
        if row is None:
            raise Http404
        return row

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        around = {"title": title, "opts": self.opts, "list_title": self.list_title}
        return TemplateResponse(
            request, template, self.admin_site.each_context(request) | around | context
        )


class AdminOnlyAdmin(ReadOnlyAdmin):
    roles = (staff.ADMIN,)


class GroupScopedAdmin(ReadOnlyAdmin):
    """A moderator of chosen groups finds only those groups' rows."""

    group_field = "group"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        groups = staff.moderated_groups(member(request))
        return rows if groups is None else rows.filter(**{f"{self.group_field}__in": groups})
