"""What an admin decides about second factors."""

from functools import partial

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_otp.plugins.otp_totp import admin as stock_pages

from admin_site.parts.access import ReadOnlyAdmin, member
from admin_site.parts.confirm import Question, StaffForm, ask
from admin_site.second_factor import devices
from admin_site.second_factor.views import OWN_PAGE

# django-otp's own page would show every member's key.
admin.site.unregister(stock_pages.TOTPDevice)


class RequirementForm(StaffForm):
    required = forms.BooleanField(label="Every member must have a second factor", required=False)


def require(pages: ReadOnlyAdmin, request: HttpRequest) -> HttpResponse:
    question = Question(
        "Require a second factor",
        "No one is locked out. A member who has none, you included, is led to set one up before "
        "they see another page.",
        "Save",
        "Saved.",
    )
    action = partial(devices.set_required, member(request))
    return ask(
        pages, request, None, question, action, RequirementForm, required=devices.is_required()
    )


def reset(pages: ReadOnlyAdmin, request: HttpRequest, pk: int) -> HttpResponse:
    user = pages.find(request, pk)
    if user == request.user:
        # Removing one's own takes a code.
        return redirect(OWN_PAGE)
    question = Question(
        "Reset second factor",
        f"The app and recovery codes of {user} stop working, and they are logged out everywhere. "
        "Their password alone then lets them in, so be sure that it is they who ask.",
        "Reset it",
        "The second factor is reset.",
        obstacle="" if devices.device_of(user) else f"{user} has no second factor.",
    )
    return ask(pages, request, user, question, partial(devices.remove, member(request), user))
