"""The pages. Those that a member meets before they are let in show nothing of the site."""

from base64 import b32encode
from collections.abc import Callable
from functools import wraps
from textwrap import wrap
from typing import Any

import django_otp
import segno
from django.contrib import admin, messages
from django.contrib.auth import logout
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django_otp.plugins.otp_totp.models import TOTPDevice, default_key

from admin_site.once import View, acting_once, shown_once
from admin_site.second_factor import devices
from core.people import staff

OWN_PAGE = "admin:second_factor"
# In the session, so that no one else who has the password can read the key before it is set up.
NEW_KEY = "second_factor_key"


def after_password(view: Callable[[HttpRequest, User], HttpResponse]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not (isinstance(request.user, User) and staff.role_of(request.user)):
            return redirect("admin:login")
        if "leave" in request.POST:
            logout(request)
            return redirect("admin:login")
        return acting_once(view)(request, request.user)

    return never_cache(guarded)


@after_password
def code(request: HttpRequest, user: User) -> HttpResponse:
    if devices.step_due(request, user) != devices.CODE:
        return redirect(_onward(request))
    refusal = ""
    if request.method == "POST":
        try:
            device = devices.check(user, request.POST.get("code", ""))
        except ValidationError as error:
            refusal = str(error.message)
        else:
            django_otp.login(request, device)
            staff.audit(user, "logged_in")
            return redirect(_onward(request))
    return render(request, "second_factor/code.html", {"refusal": refusal})


@after_password
def set_up(request: HttpRequest, user: User) -> HttpResponse:
    if devices.device_of(user):
        return redirect(OWN_PAGE)
    key, refusal = request.session.setdefault(NEW_KEY, default_key()), ""
    if request.method == "POST":
        try:
            device, codes = devices.set_up(user, key, request.POST.get("code", ""))
        except ValidationError as error:
            refusal = str(error.message)
        else:
            del request.session[NEW_KEY]
            django_otp.login(request, device)
            return _hand_over(request, codes, _onward(request))
    new = TOTPDevice(user=user, key=key)
    context = {
        "refusal": refusal,
        "required": devices.is_required(),
        "app_link": new.config_url,
        "qr_code": segno.make_qr(new.config_url).svg_data_uri(scale=5, light="white"),
        "key": " ".join(wrap(b32encode(new.bin_key).decode(), 4)),
    }
    return render(request, "second_factor/set_up.html", context)


def own_page(request: HttpRequest) -> HttpResponse:
    if not isinstance(user := request.user, User):
        raise PermissionDenied
    context: dict[str, Any] = {"title": "Second factor", "required": devices.is_required()}
    if request.method == "POST":
        try:
            return _change(request, user)
        except ValidationError as error:
            context["refusal"] = error.message
    if device := devices.device_of(user):
        context |= {"device": device, "codes_left": devices.codes_left(device)}
    return render(request, "second_factor/own.html", admin.site.each_context(request) | context)


def _change(request: HttpRequest, user: User) -> HttpResponse:
    device = devices.check(user, request.POST.get("code", ""))
    if "remove" not in request.POST:
        return _hand_over(request, devices.renew_codes(device), reverse(OWN_PAGE))
    devices.remove(user, user, spared=request.session.session_key)
    if not devices.is_required():
        messages.success(request, "Your second factor is removed.")
    return redirect(OWN_PAGE)


def _hand_over(request: HttpRequest, codes: list[str], onward: str) -> HttpResponse:
    context = {"codes": codes, "onward": onward}
    return shown_once(render(request, "second_factor/codes.html", context))


def _onward(request: HttpRequest) -> str:
    asked = request.GET.get("next", "")
    ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None)
    return asked if ours else reverse("admin:index")
