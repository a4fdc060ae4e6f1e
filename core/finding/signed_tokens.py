"""Tokens that speak for a player with nothing stored. They cannot be forged, or read."""

import base64
import hmac
import re
import struct
from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple

from django.utils import timezone
from django.utils.crypto import salted_hmac

# Player, purpose, time and luck. With the signature, that fills an offer's token.
_BODY = struct.Struct(">IBII")
_SIGNATURE_BYTES = 11
_TOKEN = re.compile(r"[\w-]{32}", re.ASCII)


class Purpose(IntEnum):
    INVITATION_NOW = 1
    INVITATION_BY_THE_DAY = 2
    CHALLENGE = 3


class Signed(NamedTuple):
    player_id: int
    purpose: Purpose
    at: datetime
    luck: int


def sign(player_id: int, purpose: Purpose, luck: int = 0) -> str:
    body = _BODY.pack(player_id, purpose, int(timezone.now().timestamp()), luck)
    signature = _signature(body)
    return base64.urlsafe_b64encode(signature + _masked(body, signature)).decode()


def read(token: str) -> Signed | None:
    if not _TOKEN.fullmatch(token):
        return None
    raw = base64.urlsafe_b64decode(token)
    signature = raw[:_SIGNATURE_BYTES]
    body = _masked(raw[_SIGNATURE_BYTES:], signature)
    if not hmac.compare_digest(signature, _signature(body)):
        return None
    player_id, purpose, at, luck = _BODY.unpack(body)
    return Signed(player_id, Purpose(purpose), datetime.fromtimestamp(at, UTC), luck)


def _signature(body: bytes) -> bytes:
    return salted_hmac("dragonbowl.token", body, algorithm="sha256").digest()[:_SIGNATURE_BYTES]


def _masked(body: bytes, signature: bytes) -> bytes:
    """Or a player's number would lead from their old link to their results, once forgotten."""
    mask = salted_hmac("dragonbowl.token mask", signature, algorithm="sha256").digest()
    return bytes(one ^ other for one, other in zip(body, mask, strict=False))
