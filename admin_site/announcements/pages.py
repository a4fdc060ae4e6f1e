"""Announcements: a draft with its preview, then progress and a stop button."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.text import Truncator

from admin_site.announcements.forms import AnnouncementForm, filled_from
from admin_site.announcements.progress import Progress, count_unfinished, groups_in_words
from admin_site.parts import group_picker
from admin_site.parts.access import AdminOnlyAdmin, member
from admin_site.parts.confirm import Question, ask
from admin_site.parts.lists import RecordAdmin
from admin_site.parts.wording import Button, moment, page_url
from core.models import Announcement, Recipient
from core.moderation import announcements

State = Recipient.State
GROUPS_SHOWN = 100
REFRESH_SECONDS = 5
WRITING = Question(
    "Write an announcement",
    "Each group gets the text in its own language, as plain text. Nothing is sent yet.",
    "Preview",
)


def _status(row: Any) -> str:
    if not row.started_at:
        return "Draft"
    return "Stopped" if row.stopped_at else "Sending" if row.unfinished else "Finished"


@admin.register(Announcement)
class AnnouncementAdmin(AdminOnlyAdmin, RecordAdmin):
    list_display = ("announcement", "status", "reached", "started")
    change_list_template = "announcements/list.html"
    columns = {
        "Announcement": lambda row: row.pk,
        "Text": lambda row: row.texts[row.fallback],
        "Status": _status,
        "Groups": lambda row: row.total,
        "Sent": lambda row: row.sent,
        "Started ({zone})": lambda row: row.started_at,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Announcement]:
        rows: QuerySet[Announcement] = super().get_queryset(request)
        return rows.annotate(
            total=Count("recipients__group", distinct=True),
            sent=Count("recipients__group", distinct=True, filter=Q(recipients__state=State.SENT)),
            unfinished=count_unfinished(),
        )

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("new/", self.write, "new"),
            self.route("groups/", self.offer_groups, "groups"),
            self.route("<int:pk>/edit/", self.write, "edit"),
            self.route("<int:pk>/send/", self.send, "send"),
            self.route("<int:pk>/stop/", self.stop, "stop"),
        ]

    def record(self, request: HttpRequest, pk: int) -> HttpResponse:
        row = self.find(request, pk)
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        progress, buttons = Progress(row), []
        facts: list[tuple[str, object]] = [("Status", _status(row)), ("Written by", row.author)]
        if row.started_at:
            outcomes = (State.SENT, State.WAITING, State.NOT_SENT, State.NOT_KNOWN)
            facts += [(each.label, f"{progress.counts[each.label]:,}") for each in outcomes]
            facts.append(("Started", moment(row.started_at)))
        else:
            send = f"Send to {groups_in_words(progress.total)}"
            buttons = [
                Button(send, page_url(row, "send"), True),
                Button("Edit", page_url(row, "edit")),
            ]
        page = self.page(
            request,
            "announcements/announcement.html",
            str(row),
            row=row,
            buttons=buttons,
            facts=facts,
            progress=progress,
            table=progress.table(None if "all" in request.GET else GROUPS_SHOWN),
        )
        if progress.running:
            page["Refresh"] = REFRESH_SECONDS
        return page

    def write(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        draft = self.find(request, pk) if pk is not None else None
        if draft and draft.started_at:
            return _started_already(request, draft)

        def save(**filled: Any) -> HttpResponse:
            return redirect(page_url(announcements.save(member(request), draft=draft, **filled)))

        initial = filled_from(draft) if draft else {}
        return ask(self, request, draft, WRITING, save, AnnouncementForm, **initial)

    def send(self, request: HttpRequest, pk: int) -> HttpResponse:
        draft = self.find(request, pk)
        if draft.started_at:
            return _started_already(request, draft)
        progress = Progress(draft)
        # With texts and groups, so that an edit made while this page is open is not sent unread.
        texts = (f"{each.audience}\n{each.text}" for each in progress.previews())
        warning = "A message that has been sent cannot be taken back."
        question = Question(
            "Send",
            "\n\n".join([warning, f"To: {progress.audience()}", *texts]),
            f"Send to {groups_in_words(progress.total)}",
            "The announcement is on its way.",
            details=str(progress.group_ids()),
        )
        return ask(
            self, request, draft, question, partial(announcements.start, member(request), draft)
        )

    def stop(self, request: HttpRequest, pk: int) -> HttpResponse:
        row = self.find(request, pk)
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        # The page may be seconds old, and one that has finished since must not read as stopped.
        if Progress(row).running and (spared := announcements.stop(member(request), row)):
            messages.success(request, f"Stopped: {groups_in_words(spared)} will not get it.")
        else:
            messages.info(request, "No group was waiting for it.")
        return redirect(page_url(row))

    def offer_groups(self, request: HttpRequest) -> HttpResponse:
        return group_picker.offer(request, announcements.reachable_groups())

    def announcement(self, row: Announcement) -> str:
        return Truncator(row.texts[row.fallback]).chars(60)

    def status(self, row: Announcement) -> str:
        return _status(row)

    @admin.display(description="Sent to")
    def reached(self, row: Any) -> str:
        return f"{row.sent:,} of {groups_in_words(row.total)}"

    def started(self, row: Announcement) -> str:
        return moment(row.started_at)


def _started_already(request: HttpRequest, announcement: Announcement) -> HttpResponse:
    messages.info(request, "This announcement was started already. No group gets it twice.")
    return redirect(page_url(announcement))
