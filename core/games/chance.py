"""Chance that anyone can recompute once the secret is revealed."""

import hashlib
import hmac
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

SECRET_BYTES = 32
LUCK_LENGTH = 32


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@dataclass(frozen=True)
class Chance:
    secret: bytes = field(repr=False)
    salt: str

    @classmethod
    def from_lucks(cls, secret: bytes, lucks: Iterable[str]) -> Self:
        """`lucks` are those of the starting seats, in seat order."""
        return cls(secret, unicodedata.normalize("NFC", "\n".join(lucks)))

    def draw(self, number: int, below: int) -> int:
        digest = hmac.digest(self.secret, f"{number}:{self.salt}".encode(), "sha256")
        return int.from_bytes(digest, "big") % below
