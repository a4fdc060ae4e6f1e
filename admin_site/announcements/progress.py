"""Who gets which text of an announcement, and how far it has got."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Q
from django.utils import timezone

from admin_site.parts.group_picker import label_of
from admin_site.parts.wording import Table, language, link, noted, tag
from core.models import Announcement, Recipient
from core.moderation import announcements

State = Recipient.State
SENDING = "Sending"
# Longer than any call to Telegram. After it, the bot must have stopped in mid-send.
SENDING_FOR = timedelta(minutes=1)
GROUPS_NAMED = 10
INTERRUPTED = "The bot stopped while sending it"
# In the table's order: what needs a look comes first.
TONES = {
    State.NOT_KNOWN.label: "warn",
    State.NOT_SENT.label: "bad",
    SENDING: "",
    State.WAITING.label: "",
    State.SENT.label: "good",
    State.CHOSEN.label: "",
}


class Preview(NamedTuple):
    code: str
    audience: str
    text: str


def groups_in_words(count: int) -> str:
    return "1 group" if count == 1 else f"{count:,} groups"


def count_unfinished() -> Count:
    """For a list of announcements: the groups that wait for one, or are being sent it."""
    sending = Q(
        recipients__state=State.NOT_KNOWN,
        recipients__cause="",
        recipients__tried_at__gt=timezone.now() - SENDING_FOR,
    )
    return Count("recipients", filter=Q(recipients__state=State.WAITING) | sending)


class Progress:
    def __init__(self, announcement: Announcement) -> None:
        self._announcement = announcement
        rows = announcement.recipients.select_related("group").order_by("pk")
        # A group that was chosen under its old and its new chat id has two.
        furthest = {row.group_id: row for row in sorted(rows, key=_reach)}
        self._rows = [row for row in rows if furthest[row.group_id] is row]
        self.counts = Counter(map(_outcome, self._rows))
        self.total = len(self._rows)
        self.waiting = self.counts[State.WAITING.label]
        self.done = self.total - self.waiting - self.counts[SENDING]
        self.running = self.done < self.total

    def audience(self) -> str:
        names = [label_of(row.group) for row in self._rows[:GROUPS_NAMED]]
        more = f", and {self.total - len(names):,} more" if self.total > len(names) else ""
        return ", ".join(names) + more

    def group_ids(self) -> list[int]:
        return sorted(row.group_id for row in self._rows)

    def previews(self) -> list[Preview]:
        used = Counter(map(self._language, self._rows))
        borrowed = sum(self._language(row) != row.group.language for row in self._rows)
        previews = []
        for code, name in settings.LANGUAGES:
            if text := self._announcement.texts.get(code):
                audience = f"{name}: {groups_in_words(used[code])}"
                if code == self._announcement.fallback and borrowed:
                    audience += f", including {borrowed:,} with no text in their own language"
                previews.append(Preview(code, audience, text))
        return previews

    def table(self, at_most: int | None) -> Table:
        rows = sorted(self._rows, key=lambda row: list(TONES).index(_outcome(row)))[:at_most]
        cells = [[link(row.group), language(self._language(row))] for row in rows]
        if not self._announcement.started_at:
            allowed = set(announcements.reachable_groups().values_list("pk", flat=True))
            for row, line in zip(rows, cells, strict=True):
                if row.group_id not in allowed:
                    line[1] = noted(tag("None", "warn"), Recipient.Cause.NOT_ALLOWED.label)
                elif row.group.bot_removed_at:
                    line[1] = noted(line[1], "The bot was removed, so it will not arrive")
            return Table("Groups", ["Group", "Text"], cells)
        for row, line in zip(rows, cells, strict=True):
            outcome = _outcome(row)
            why = row.get_cause_display() or (INTERRUPTED if TONES[outcome] == "warn" else "")
            line[1:1] = [noted(tag(outcome, TONES[outcome]), why)]
        return Table("Groups", ["Group", "Outcome", "Text"], cells)

    def _language(self, row: Recipient) -> str:
        return row.language or self._announcement.language_for(row.group)


def _reach(row: Recipient) -> int:
    order = (State.CHOSEN, State.NOT_SENT, State.WAITING, State.NOT_KNOWN, State.SENT)
    return order.index(State(row.state))


def _outcome(row: Recipient) -> str:
    unsettled = row.state == State.NOT_KNOWN and not row.cause
    if unsettled and row.tried_at and row.tried_at > timezone.now() - SENDING_FOR:
        return SENDING
    return State(row.state).label
