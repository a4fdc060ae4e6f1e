"""The audit log, in plain words."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse
from django.utils.text import Truncator

from admin_site.admin.audit_names import Key, names_of, subjects_named
from admin_site.login.lock_outs import LOCKED_OUT
from admin_site.parts.access import AdminOnlyAdmin
from admin_site.parts.lists import RecordAdmin
from admin_site.parts.numbers import OWN, number_in, numbered
from admin_site.parts.wording import NOTHING, Table, anchor, moment
from admin_site.rates.figures import LABELS, worded
from core.models import AuditEntry

SUBJECTS = {"ratecard": "Rate card", "user": "Staff member"}
# The details, an export's filters among them, that hold ids: their labels and kinds of row.
IDS = {
    "player": ("Player", "player"),
    "payer": ("From", "player"),
    "payee": ("To", "player"),
    "group": ("Group", "group"),
    "groups": ("Groups", "group"),
    "actor": ("Staff member", "user"),
    "rate_card": ("Rate card", "ratecard"),
}
SCHEDULED = "Rates scheduled"


def _words(code: str) -> str:
    return code.replace("_", " ").capitalize()


def _who(entry: AuditEntry) -> str:
    return str(entry.actor or ("A visitor" if entry.action == LOCKED_OUT else "Server command"))


def _later_start(entry: AuditEntry) -> datetime | None:
    start = datetime.fromisoformat(entry.details.get("starts_at") or entry.at.isoformat())
    return start if start > entry.at else None


def _what(entry: AuditEntry) -> str:
    return SCHEDULED if _later_start(entry) else _words(entry.action)


def _subject_key(entry: AuditEntry) -> Key:
    return entry.subject_type, number_in(entry.subject_id) or 0


def _subject(entry: Any) -> str:
    if entry.action == LOCKED_OUT and not entry.subject_id:
        return "A name that is no account"
    kind = SUBJECTS.get(entry.subject_type) or _words(entry.subject_type)
    return str(entry.names.get(_subject_key(entry)) or f"{kind} {entry.subject_id}".strip())


def _items(details: Mapping[str, Any], joint: str = ", ") -> Iterator[tuple[str, list[Any], str]]:
    for key, value in details.items():
        if isinstance(value, dict):
            # Each of the "changes" is an old value and a new.
            yield from _items(value, " → " if key == "changes" else joint)
        elif value not in (None, "", []):
            values = value if isinstance(value, list) else [value]
            yield key.removesuffix("__id__exact"), values, joint


def _keys(key: str, value: Any) -> dict[str, Key]:
    """Each id in a value such as 12 or "1, 2"."""
    return {each: (IDS[key][1], number_in(each) or 0) for each in str(value).split(", ")}


def _mentioned(entry: AuditEntry) -> Iterator[Key]:
    yield _subject_key(entry)
    for key, values, _ in _items(entry.details):
        for value in values if key in IDS else ():
            yield from _keys(key, value).values()


def _details(entry: Any) -> Iterator[list[str]]:
    for key, values, joint in _items(entry.details):
        label = IDS[key][0] if key in IDS else LABELS.get(key) or _words(key)
        yield [label, joint.join(_value(key, value, entry.names) for value in values)]


def _value(key: str, value: Any, names: Mapping[Key, str]) -> str:
    if key in IDS:
        return ", ".join(names.get(row, each) for each, row in _keys(key, value).items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if key in ("starts_at", "until"):
        return moment(datetime.fromisoformat(value))
    return worded(key, value) if key in LABELS else str(value or "none")


def _summary(entry: AuditEntry) -> str:
    return "; ".join(": ".join(pair) for pair in _details(entry))


@admin.register(AuditEntry)
class AuditAdmin(AdminOnlyAdmin, RecordAdmin):
    list_display = ("when", "who", "what", "subject", "why")
    list_filter = ("actor", "at")
    list_select_related = ("actor",)
    search_fields = ("actor__username", "action", "reason", "subject_type", "=subject_id")
    search_help_text = "Name, number, action or reason"
    references = {OWN: "pk", "entry": "pk"}
    columns = {
        "Entry": lambda entry: entry.pk,
        "Time ({zone})": lambda entry: entry.at,
        "Who": _who,
        "What": _what,
        "Subject": _subject,
        "Reason": lambda entry: entry.reason,
        "Details": _summary,
    }

    def prepare(self, rows: Sequence[Any]) -> None:
        names = names_of(key for entry in rows for key in _mentioned(entry))
        for entry in rows:
            entry.names = names

    def referred_to(self, words: str) -> Q:
        kind, number = numbered(words)
        if kind in ("case", "match", "sanction"):
            return Q(subject_type=kind, subject_id=str(number))
        if words.strip().lower() in (SCHEDULED.lower(), "scheduled"):
            changes = AuditEntry.objects.filter(action="rates_changed")
            return Q(pk__in=[entry.pk for entry in changes if _later_start(entry)])
        return super().referred_to(words)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, repeats = super().get_search_results(request, queryset, search_term)
        if words := search_term.strip():
            found |= queryset.filter(subjects_named(words))
        return found, repeats

    def describe(self, request: HttpRequest, row: AuditEntry) -> dict[str, Any]:
        return {
            "facts": [
                ("When", self.when(row)),
                ("Who", _who(row)),
                ("What", self.what(row)),
                ("Subject", self.subject(row)),
                ("Reason", row.reason or NOTHING),
            ],
            "tables": [Table("Details", ["Item", "Value"], list(_details(row)))],
        }

    def when(self, entry: AuditEntry) -> str:
        return moment(entry.at)

    def who(self, entry: AuditEntry) -> str:
        return _who(entry)

    def what(self, entry: AuditEntry) -> str:
        return _what(entry)

    def subject(self, entry: AuditEntry) -> str:
        app = "auth" if entry.subject_type == "user" else "core"
        try:
            url = reverse(f"admin:{app}_{entry.subject_type}_change", args=[entry.subject_id])
        except NoReverseMatch:
            return _subject(entry) or NOTHING
        return anchor(url, _subject(entry))

    @admin.display(description="Note")
    def why(self, entry: AuditEntry) -> str:
        note = entry.reason or _summary(entry)
        if start := _later_start(entry):
            note = f"Starts {moment(start)}. {note}"
        return Truncator(note).chars(80) or NOTHING
