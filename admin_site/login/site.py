"""The admin site itself. It admits members with a role and logs their coming and going."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.decorators import method_decorator
from unfold.sites import UnfoldAdminSite

from admin_site.login.lock_outs import note_lock_out
from admin_site.once import View, acting_once, was_acted_on
from admin_site.second_factor import devices, views
from core.people import staff

NOT_SAVED = "The form that you sent was not saved, since your second factor came first."


class StaffSite(UnfoldAdminSite):  # type: ignore[misc]
    index_title = "Home"
    index_template = "staff/home.html"

    def has_permission(self, request: HttpRequest) -> bool:
        if not isinstance(request.user, User):
            return False
        # A page asks for the role dozens of times.
        prefetch_related_objects([request.user], "groups")
        return staff.role_of(request.user) is not None and not devices.step_due(
            request, request.user
        )

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("login/code/", views.code, name="second_factor_code"),
            path("second-factor/", self.admin_view(views.own_page), name="second_factor"),
            path("second-factor/set-up/", views.set_up, name="second_factor_set_up"),
            *super().get_urls(),
        ]

    def admin_view(self, view: View, cacheable: bool = False) -> View:
        guarded: View = super().admin_view(acting_once(view), cacheable)

        @wraps(guarded)
        def telling(request: HttpRequest, *args: Any, **parts: Any) -> HttpResponse:
            if request.method == "POST" and _step_due(request):
                # Django would turn this away too, and leave the session open.
                if request.path == reverse("admin:logout"):
                    return self.logout(request)
                # The message waits for the page that they come back to.
                if not was_acted_on(request):
                    messages.warning(request, NOT_SAVED)
            return guarded(request, *args, **parts)

        return telling

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET" and (step := _step_due(request)):
            return redirect(reverse(step, query={"next": request.GET.get("next", "")}))
        response: HttpResponse = super().login(request, extra_context)
        note_lock_out(request)
        coded = isinstance(request.user, User) and devices.device_of(request.user)
        return _audited(request, response, "password_accepted" if coded else "logged_in")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().password_change(request, extra_context)
        return _audited(request, response, "own_password_changed")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST" and isinstance(request.user, User):
            staff.audit(request.user, "logged_out")
        response: HttpResponse = super().logout(request, extra_context)
        return response

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Django would work this out for every page, and the menu shows in its place."""
        return []

    def app_index(self, request: HttpRequest, app_label: str, **more: Any) -> HttpResponse:
        return redirect("admin:index")


def _step_due(request: HttpRequest) -> str | None:
    user = request.user
    return (
        devices.step_due(request, user) if isinstance(user, User) and staff.role_of(user) else None
    )


def _audited(request: HttpRequest, response: HttpResponse, action: str) -> HttpResponse:
    succeeded = request.method == "POST" and isinstance(response, HttpResponseRedirect)
    if succeeded and isinstance(request.user, User):
        staff.audit(request.user, action)
    return response
