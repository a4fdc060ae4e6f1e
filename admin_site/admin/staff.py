"""Staff members, their roles and a moderator's groups."""

from functools import partial
from typing import Any

from axes.utils import reset as lift_lock_out
from django import forms
from django.contrib import admin
from django.contrib.auth import admin as stock_pages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import Group as RoleGroup
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from admin_site.admin import staff_factors
from admin_site.once import shown_once
from admin_site.parts.access import AdminOnlyAdmin, member
from admin_site.parts.confirm import Question, StaffForm, ask
from admin_site.parts.group_picker import GroupsField
from admin_site.parts.wording import Button, Table, link, list_url, moment, noted, page_url, tag
from admin_site.second_factor import devices
from core.models import AuditEntry, Group, StaffProfile
from core.people import staff, staff_accounts

# Django's own pages would hand out permissions that mean nothing here, and audit none of it.
stock_pages.admin.site.unregister([User, RoleGroup])  # type: ignore[attr-defined]


class RoleForm(StaffForm):
    role = forms.ChoiceField(
        choices=[
            (staff.MODERATOR, "Moderator: cases, replays and bans"),
            (staff.ADMIN, "Admin: everything, rates and staff included"),
        ],
        initial=staff.MODERATOR,
        widget=forms.RadioSelect,
    )
    all_groups = forms.BooleanField(
        label="All groups", required=False, help_text="Those that add the bot later too."
    )
    groups = GroupsField(
        Group.objects.all(),
        label="Only these groups",
        required=False,
        help_text="Type a group’s name, then pick it from the list.",
    )

    class Media:
        js = ["admin/js/jquery.init.js", "staff/unpicked.js"]

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        if sent.get("role") != staff.MODERATOR or sent["all_groups"]:
            # The field is hidden then, but may still hold what was picked before.
            sent["groups"] = []
        elif typed := self.data.get("unpicked", "").strip():
            self.add_error("groups", f"“{typed[:60]}” was typed but not picked from the list.")
        elif "groups" in sent and not sent["groups"] and sent.get("active", True):
            self.add_error("groups", "Pick a group from the list, or tick All groups.")
        return sent


class NewMemberForm(RoleForm):
    username = forms.CharField(
        label="Login name", max_length=150, help_text="Letters, digits and . _ - @, no spaces."
    )
    field_order = ["username"]


class MemberForm(RoleForm):
    active = forms.BooleanField(
        label="May log in",
        required=False,
        help_text="Untick when they leave: they are logged out, and their open cases are freed.",
    )


@admin.register(User)
class MemberAdmin(AdminOnlyAdmin):
    list_title = "Staff"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.everyone, "changelist"),
            self.route("add/", self.add, "add"),
            self.route("<int:pk>/change/", self.show, "change"),
            self.route("<int:pk>/role/", self.change, "role"),
            self.route("<int:pk>/password/", self.renew_password, "password"),
            self.route("second-factor/", partial(staff_factors.require, self), "require"),
            self.route("<int:pk>/reset/", partial(staff_factors.reset, self), "reset"),
        ]

    def everyone(self, request: HttpRequest) -> HttpResponse:
        users = User.objects.prefetch_related("groups", "profile__groups", "totpdevice_set")
        rows = [
            [noted(link(user), moment(user.last_login)), _role(user), _reach(user), _factor(user)]
            for user in users.order_by("-is_active", "username")
        ]
        columns = ["Name and last login", "Role", "Groups", "Second factor"]
        rule = "required" if devices.is_required() else "optional"
        return self.page(
            request,
            "staff/record.html",
            "Staff",
            top=True,
            buttons=[
                Button("Add a member", f"{list_url(User)}add/", primary=True),
                Button(f"Second factor: {rule}", f"{list_url(User)}second-factor/"),
            ],
            tables=[Table("Members", columns, rows)],
        )

    def show(self, request: HttpRequest, pk: int) -> HttpResponse:
        user = self.find(request, pk)
        linked = StaffProfile.objects.filter(user=user, player__isnull=False).exists()
        buttons = [
            Button("Change role or access", page_url(user, "role"), primary=True),
            Button("New password", page_url(user, "password")),
            Button("What they did", list_url(AuditEntry, actor__id__exact=user.pk)),
        ]
        if devices.device_of(user):
            buttons.append(Button("Reset second factor", page_url(user, "reset")))
        facts = [
            ("Role", _role(user)),
            ("Groups", _reach(user)),
            ("Second factor", _factor(user)),
            ("Telegram", "Linked" if linked else "Not linked"),
            ("Added", moment(user.date_joined)),
            ("Last login", moment(user.last_login)),
        ]
        return self.page(request, "staff/record.html", user.username, buttons=buttons, facts=facts)

    def add(self, request: HttpRequest) -> HttpResponse:
        def add(username: str, **access: Any) -> HttpResponse:
            user, password = staff_accounts.add_account(member(request), username, **access)
            return self._hand_over(request, user, password)

        question = Question("Add a member", "They get a random password, shown once.", "Add")
        return ask(self, request, None, question, add, NewMemberForm)

    def change(self, request: HttpRequest, pk: int) -> HttpResponse:
        user = self.find(request, pk)
        question = Question("Role and access", "A change applies at once.", "Save", "Saved.")
        return ask(
            self,
            request,
            user,
            question,
            partial(staff_accounts.change_account, member(request), user),
            MemberForm,
            role=staff_accounts.given_role(user),
            groups=staff_accounts.chosen_groups(user),
            all_groups=staff_accounts.has_all_groups(user),
            active=user.is_active,
        )

    def renew_password(self, request: HttpRequest, pk: int) -> HttpResponse:
        user = self.find(request, pk)

        def renew() -> HttpResponse:
            password = staff_accounts.renew_password(member(request), user)
            if user == request.user:
                update_session_auth_hash(request, user)
            return self._hand_over(request, user, password)

        question = Question(
            "New password",
            f"The old password of {user} stops working, they are logged out everywhere, "
            "and any lock-out is lifted.",
            "Make a new password",
        )
        return ask(self, request, user, question, renew, StaffForm)

    def _hand_over(self, request: HttpRequest, user: User, password: str) -> HttpResponse:
        lift_lock_out(username=user.username)
        page = self.page(request, "staff/password.html", "Password", parent=user, password=password)
        return shown_once(page)


def _role(user: User) -> str:
    if not (user.is_active and user.is_staff):
        return tag("Switched off")
    return staff_accounts.given_role(user) or tag("No role", "warn")


def _factor(user: Any) -> str:
    return tag("On", "good") if user.totpdevice_set.all() else "Off"


def _reach(user: User) -> str:
    if not staff.role_of(user):
        return "None"
    if staff.role_of(user) == staff.ADMIN or staff_accounts.has_all_groups(user):
        return "All"
    return ", ".join(map(str, staff_accounts.chosen_groups(user))) or tag("No group", "warn")
