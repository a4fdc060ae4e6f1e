"""Counting failed logins, and putting lock-outs in the audit log."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.models import AuditEntry
from core.people import staff

LOCKED_OUT = "locked_out"


def note_lock_out(request: HttpRequest) -> None:
    """Strangers can cause these, so each account gets one entry for as long as a lock lasts."""
    # Only the attempt that shuts the door has a count; those turned away later have none.
    if (getattr(request, "axes_failures_since_start", None) or 0) < settings.AXES_FAILURE_LIMIT:
        return
    # A name that is no account may be a password in the wrong box. All such share one entry.
    typed = User.normalize_username(request.POST.get("username", "").strip())
    account = User.objects.filter(username=typed).first()
    recent = AuditEntry.objects.filter(
        action=LOCKED_OUT,
        subject_id=str(account.pk) if account else "",
        at__gt=timezone.now() - settings.AXES_COOLOFF_TIME,
    )
    if not recent.exists():
        staff.audit(None, LOCKED_OUT, account)


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """A name that is no account's may be a password in the wrong box, so it is never stored."""
    typed = (credentials or request.POST).get("username") or ""
    name = User.normalize_username(typed.strip()).replace("\0", "")
    if User.objects.filter(username=name).exists():
        return name
    # Too short to tell a password by. One count for all would show which names are accounts.
    return f"unknown {salted_hmac('login', name, algorithm='sha256').hexdigest()[:4]}"
