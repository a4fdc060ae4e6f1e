"""The audit log, in plain words."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse
from django.utils.text import Truncator

from admin_site.admin.access import AdminOnlyAdmin
from admin_site.admin.rates.figures import LABELS, worded
from admin_site.admin.records import RecordAdmin
from admin_site.admin.wording import NOTHING, Table, anchor, moment
from core.models import AuditEntry

SUBJECTS = {"ratecard": "Rate card", "user": "Staff member"}


def _words(code: str) -> str:
    return code.replace("_", " ").capitalize()


def _who(entry: AuditEntry) -> str:
    return str(entry.actor or "Server command")


def _subject(entry: AuditEntry) -> str:
    kind = SUBJECTS.get(entry.subject_type) or _words(entry.subject_type)
    return f"{kind} {entry.subject_id}".strip()


def _details(details: Mapping[str, Any], joint: str = ", ") -> Iterator[list[str]]:
    for key, value in details.items():
        if isinstance(value, dict):
            # Each of the "changes" is an old value and a new.
            yield from _details(value, " → " if key == "changes" else joint)
        elif value not in (None, "", []):
            values = value if isinstance(value, list) else [value]
            yield [LABELS.get(key) or _words(key), joint.join(_value(key, v) for v in values)]


def _value(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if key in ("starts_at", "until"):
        return moment(datetime.fromisoformat(value))
    return worded(key, value) if key in LABELS else str(value or "none")


def _summary(entry: AuditEntry) -> str:
    return "; ".join(": ".join(pair) for pair in _details(entry.details))


@admin.register(AuditEntry)
class AuditAdmin(AdminOnlyAdmin, RecordAdmin):
    list_display = ("when", "who", "what", "subject", "why")
    list_filter = ("actor", "at")
    list_select_related = ("actor",)
    search_fields = ("actor__username", "action", "reason", "subject_type", "=subject_id")
    search_help_text = "Staff member, action or reason"
    columns = {
        "Entry": lambda entry: entry.pk,
        "Time ({zone})": lambda entry: entry.at,
        "Who": _who,
        "What": lambda entry: _words(entry.action),
        "Subject": _subject,
        "Reason": lambda entry: entry.reason,
        "Details": _summary,
    }

    def describe(self, request: HttpRequest, row: AuditEntry) -> dict[str, Any]:
        return {
            "facts": [
                ("When", self.when(row)),
                ("Who", _who(row)),
                ("What", self.what(row)),
                ("Subject", self.subject(row)),
                ("Reason", row.reason or NOTHING),
            ],
            "tables": [Table("Details", ["Item", "Value"], list(_details(row.details)))],
        }

    def when(self, entry: AuditEntry) -> str:
        return moment(entry.at)

    def who(self, entry: AuditEntry) -> str:
        return _who(entry)

    def what(self, entry: AuditEntry) -> str:
        return _words(entry.action)

    def subject(self, entry: AuditEntry) -> str:
        app = "auth" if entry.subject_type == "user" else "core"
        try:
            url = reverse(f"admin:{app}_{entry.subject_type}_change", args=[entry.subject_id])
        except NoReverseMatch:
            return _subject(entry) or NOTHING
        return anchor(url, _subject(entry))

    @admin.display(description="Note")
    def why(self, entry: AuditEntry) -> str:
        return Truncator(entry.reason or _summary(entry)).chars(80) or NOTHING
