"""Each member's authenticator app and recovery codes, and which step their login still needs.

A refusal is a `ValidationError`.
"""

import hashlib
import math
import re
import secrets
import unicodedata

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django_otp import DEVICE_ID_SESSION_KEY
from django_otp.oath import TOTP
from django_otp.plugins.otp_totp.models import TOTPDevice

from admin_site.models import LoginPolicy, RecoveryCode
from core.numbers import duration
from core.people import staff, staff_accounts

RECOVERY_CODES = 10
# Without 0, 1, i, l and o. Sixteen of these are too many to guess from a quick hash.
LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
APP_CODE = re.compile(r"[0-9]{6}")
RECOVERY_CODE = re.compile(r"[0-9a-z]{16}")

CODE = "admin:second_factor_code"
SET_UP = "admin:second_factor_set_up"
_REMEMBERED = "second_factor_step"


def device_of(user: User) -> TOTPDevice | None:
    return TOTPDevice.objects.filter(user=user).first()


def is_required() -> bool:
    return LoginPolicy.objects.filter(second_factor_required=True).exists()


@transaction.atomic
def set_required(actor: User | None, required: bool) -> None:
    staff.require_admin(actor)
    if required != is_required():
        LoginPolicy.objects.update_or_create(pk=1, defaults={"second_factor_required": required})
        staff.audit(actor, "second_factor_required" if required else "second_factor_made_optional")


@transaction.atomic
def set_up(user: User, key: str, typed: str) -> tuple[TOTPDevice, list[str]]:
    """Keeps the key only once a code shows that the app has it. Returns the recovery codes too."""
    staff_accounts.queue_up()
    if device_of(user):
        raise ValidationError("You have a second factor already.")
    device, code = TOTPDevice(user=user, name="Authenticator app", key=key), _plain(typed)
    app = TOTP(device.bin_key)
    if not (APP_CODE.fullmatch(code) and app.verify(int(code), device.tolerance)):
        raise ValidationError(
            "That is not the six-digit code for this key. Check that your phone’s clock is right."
        )
    device.last_t = app.t()
    device.save()
    staff.audit(user, "second_factor_set_up", user)
    return device, _new_codes(device)


def check(user: User, typed: str) -> TOTPDevice:
    """Uses up a code of either kind. Each wrong one doubles the wait before the next try."""
    code = _plain(typed)
    if not (APP_CODE.fullmatch(code) or RECOVERY_CODE.fullmatch(code)):
        raise ValidationError("Type the six digits from your app, or a whole recovery code.")
    with transaction.atomic():
        device = TOTPDevice.objects.select_for_update().filter(user=user).first()
        if device is None:
            raise ValidationError("You have no second factor.")
        if wait := _wait(device):
            raise ValidationError(f"That came too soon after a wrong code. {wait}")
        if device.verify_token(code) if APP_CODE.fullmatch(code) else _recover(device, code):
            return device
        staff.audit(user, "second_factor_refused", user)
    # Outside the transaction, so that the failure stays counted.
    raise ValidationError(f"That code is wrong, or has been used. {_wait(device)}")


@transaction.atomic
def renew_codes(device: TOTPDevice) -> list[str]:
    staff.audit(device.user, "recovery_codes_renewed", device.user)
    return _new_codes(device)


def codes_left(device: TOTPDevice) -> int:
    return RecoveryCode.objects.filter(device=device).count()


@transaction.atomic
def remove(actor: User | None, user: User, reason: str = "", spared: str | None = None) -> None:
    """Ends all their sessions but `spared`: one that waits for a code would now be let in."""
    if actor != user:
        staff.require_admin(actor)
    if not TOTPDevice.objects.filter(user=user).delete()[0]:
        raise ValidationError(f"{user} has no second factor.")
    staff_accounts.end_sessions(user, spared)
    action = "second_factor_removed" if actor == user else "second_factor_reset"
    staff.audit(actor, action, user, reason)


def _plain(typed: str) -> str:
    return re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed)).lower()


def _digest(code: str) -> str:
    return hashlib.sha256(_plain(code).encode()).hexdigest()


def _new_codes(device: TOTPDevice) -> list[str]:
    codes = [
        "-".join("".join(secrets.choice(LETTERS) for _ in range(4)) for _ in range(4))
        for _ in range(RECOVERY_CODES)
    ]
    RecoveryCode.objects.filter(device=device).delete()
    RecoveryCode.objects.bulk_create(RecoveryCode(device=device, digest=_digest(c)) for c in codes)
    return codes


def _recover(device: TOTPDevice, code: str) -> bool:
    if not RecoveryCode.objects.filter(device=device, digest=_digest(code)).delete()[0]:
        device.throttle_increment()
        return False
    device.throttle_reset()
    staff.audit(device.user, "recovery_code_used", device.user, codes_left=codes_left(device))
    return True


def _wait(device: TOTPDevice) -> str:
    allowed, why = device.verify_is_allowed()
    if allowed:
        return ""
    seconds = math.ceil((why["locked_until"] - timezone.now()).total_seconds())
    return f"Try again in {duration(max(seconds, 1), spelled=True)}."


def step_due(request: HttpRequest, user: User) -> str | None:
    """The name of the page that they must pass, if any."""
    # A page asks several times.
    if not hasattr(request, _REMEMBERED):
        setattr(request, _REMEMBERED, _step(request, user))
    step: str | None = getattr(request, _REMEMBERED)
    return step


def _step(request: HttpRequest, user: User) -> str | None:
    if device := device_of(user):
        return None if request.session.get(DEVICE_ID_SESSION_KEY) == device.persistent_id else CODE
    return SET_UP if is_required() else None
