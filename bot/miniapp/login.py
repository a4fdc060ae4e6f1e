"""Who is calling, by the `initData` that Telegram signs when it opens a Mini App."""

import hmac
import json
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl

from django.utils import timezone
from telegram import User

SCHEME = "tma"
VALID_SECONDS = 24 * 60 * 60
# Telegram's clock may be ahead of ours.
SKEW_SECONDS = 60
# Several times the longest real one.
LONGEST = 8192


class BadLogin(Exception):
    pass


class OldLogin(BadLogin):
    pass


@dataclass(frozen=True)
class Login:
    user: User
    signed_at: int

    def seconds_left(self) -> float:
        return self.signed_at + VALID_SECONDS - timezone.now().timestamp()


def log_in(authorization: str, token: str) -> Login:
    scheme, _, init_data = authorization.partition(" ")
    # With no token, anyone could sign.
    if not token or scheme.lower() != SCHEME or len(init_data) > LONGEST:
        raise BadLogin
    login = _verified(init_data.strip(), token)
    if not 0 < login.seconds_left() <= VALID_SECONDS + SKEW_SECONDS:
        raise OldLogin
    return login


# A page sends the same with every request. A refusal is not kept.
@lru_cache(maxsize=4096)
def _verified(init_data: str, token: str) -> Login:
    try:
        pairs = parse_qsl(init_data, keep_blank_values=True, strict_parsing=True, errors="strict")
        fields = dict(pairs)
        if len(fields) != len(pairs):
            raise BadLogin
        given = fields.pop("hash")
        lines = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
        key = hmac.digest(b"WebAppData", token.encode(), "sha256")
        expected = hmac.digest(key, lines.encode(), "sha256").hex()
        if not hmac.compare_digest(given.encode(), expected.encode()):
            raise BadLogin
        told = json.loads(fields["user"])
        user = User(
            int(told["id"]),
            told["first_name"],
            is_bot=False,
            last_name=told.get("last_name"),
            language_code=told.get("language_code"),
        )
        return Login(user, int(fields["auth_date"]))
    except (LookupError, TypeError, ValueError):
        raise BadLogin from None
