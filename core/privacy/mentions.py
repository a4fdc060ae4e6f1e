"""Finding a player in what others wrote.

A player chooses their name, so it counts only in what concerns them and was written once they
bore it. Otherwise they could wipe any words by taking them as a name.
"""

import re
import unicodedata
from datetime import datetime
from functools import cache

from django.utils import timezone

from core.models import Player, SeenMember
from core.people.players import hash_username

MARK = "…"
# A shorter name is often a word too, so it must match in its case.
SHORTEST_IN_ANY_CASE = 3
# Latin, Greek and Cyrillic. Other scripts may put no space after a name.
_LETTER = "[0-9A-Za-z_\u00c0-\u052f\u1e00-\u1eff]"
_USERNAME = re.compile(r"(@\u2060?|t\.me/)?\b(\w{3,32})\b", re.ASCII)
_TRIMMED = re.compile(r"[^\W_].*[^\W_]")


class Mentions:
    def __init__(self, player: Player) -> None:
        self._id = re.compile(f"(?<![0-9]){player.telegram_id}(?![0-9])")
        self._hash = cache(hash_username)
        # Each name and username, with the time from which they bore it; None for their first.
        self._borne: list[tuple[datetime | None, str, str]] = []
        since = None
        for former in player.former_names.order_by("until"):
            self._borne.append((since, former.name, former.username_hash))
            since = former.until
        self._borne.append((since, player.name, player.username_hash))
        # A group may have seen a newer username, or the only one known.
        since = timezone.now() if player.username_hash else since
        seen = SeenMember.objects.filter(telegram_id=player.telegram_id or 0)
        self._borne += [
            (since, "", each) for each in seen.values_list("username_hash", flat=True).distinct()
        ]

    def without_handles(self, text: str) -> str:
        """Their id and any @username, which can mean no one else."""
        hashes = {username for _, _, username in self._borne}
        text = _USERNAME.sub(lambda m: MARK if m[1] and self._hash(m[2]) in hashes else m[0], text)
        return self._id.sub(MARK, text)

    def without_names(self, text: str, written_at: datetime | None = None) -> str:
        """Those too, and the names and bare usernames that they had borne by then."""
        borne = [each[1:] for each in self._borne if _by(each[0], written_at)]
        hashes = {username for _, username in borne}
        text = self.without_handles(text)
        text = _USERNAME.sub(lambda m: MARK if self._hash(m[2]) in hashes else m[0], text)
        forms = sorted({form for name, _ in borne for form in _forms(name)}, key=len, reverse=True)
        if not forms:
            return text
        either = "|".join(map(_pattern, forms))
        composed = unicodedata.normalize("NFC", text)
        redacted, found = re.subn(f"(?<!{_LETTER})(?:{either})(?!{_LETTER})", MARK, composed)
        return redacted if found else text


def _by(since: datetime | None, written_at: datetime | None) -> bool:
    return since is None or written_at is None or since <= written_at


def _forms(name: str) -> set[str]:
    """The whole name, and each way it begins or ends, with and without emoji around it."""
    words = name.split()
    parts = {" ".join(part) for n in range(len(words)) for part in (words[: n + 1], words[n:])}
    trimmed = {found[0] for part in parts if (found := _TRIMMED.search(part))}
    # Japanese names are often written with no space.
    return {form for form in {*parts, *trimmed, "".join(words)} if len(form) > 1}


def _pattern(form: str) -> str:
    spaced = r"\s+".join(map(re.escape, form.split()))
    return f"(?i:{spaced})" if len(form) >= SHORTEST_IN_ANY_CASE else spaced
