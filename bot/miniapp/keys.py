"""A match's KEY, which lets whoever has it watch and grants nothing more."""

import hashlib
import hmac
import re

from core.models import Match
from core.refusals import Refused, Why

_KEY = re.compile(r"([1-9][0-9]{0,16})-[0-9a-f]{32}")


def key_of(match: Match) -> str:
    """A digest of the slug, and not the slug itself, whose replay page shows every hand."""
    return f"{match.pk}-{hashlib.sha256(f'live board:{match.slug}'.encode()).hexdigest()[:32]}"


def match_id_in(key: str) -> int:
    """It may be guessed, so `check` the key against that match."""
    if found := _KEY.fullmatch(key):
        return int(found[1])
    raise Refused(Why.NO_MATCH)


def check(key: str, match: Match) -> None:
    if not hmac.compare_digest(key, key_of(match)):
        raise Refused(Why.NO_MATCH)
