"""The name under which a failed login is counted."""

from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """A name that is no account's may be a password in the wrong box, so it is never stored."""
    typed = (credentials or request.POST).get("username") or ""
    name = User.normalize_username(typed.strip()).replace("\0", "")
    if User.objects.filter(username=name).exists():
        return name
    # Too short to tell a password by. One count for all would show which names are accounts.
    return f"unknown {salted_hmac('login', name, algorithm='sha256').hexdigest()[:4]}"
