"""What a member who has given their password still has to do."""

from django.contrib.auth.models import User
from django.http import HttpRequest
from django_otp import DEVICE_ID_SESSION_KEY

from admin_site.second_factor import devices

CODE = "admin:second_factor_code"
SET_UP = "admin:second_factor_set_up"
_REMEMBERED = "second_factor_step"


def step_due(request: HttpRequest, user: User) -> str | None:
    """The name of the page that they must pass, if any."""
    # A page asks several times.
    if not hasattr(request, _REMEMBERED):
        setattr(request, _REMEMBERED, _step(request, user))
    step: str | None = getattr(request, _REMEMBERED)
    return step


def _step(request: HttpRequest, user: User) -> str | None:
    if device := devices.device_of(user):
        return None if request.session.get(DEVICE_ID_SESSION_KEY) == device.persistent_id else CODE
    return SET_UP if devices.is_required() else None
