"""What the long lists share: search, filters, a page for each row, and export."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Model, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    StreamingHttpResponse,
)
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.text import capfirst, slugify

from admin_site.parts.access import ReadOnlyAdmin, member
from admin_site.parts.numbers import number_in, numbered
from admin_site.parts.spreadsheets import sheet
from admin_site.parts.wording import list_url
from core.models import Group, Player
from core.people import staff

EXPORT_BATCH = 1000
# How many players or groups must fit a search for it to count as broad.
COMMON_NAME = 50

RECENT_ROWS = 50


class RecordAdmin(ReadOnlyAdmin):
    # Headings and cells of the export. "{zone}" stands for the site's time zone.
    columns: dict[str, Callable[[Any], object]] = {}
    # For a search such as "Case 9": the field that holds each kind of number.
    references: dict[str, str] = {}

    change_list_template = "staff/list.html"
    # Newest first, always: any other order would sort the whole table.
    sortable_by = ()

    def describe(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """The `facts`, and any `buttons`, `alert` and `tables`, of a row's page."""
        raise NotImplementedError

    def prepare(self, rows: Sequence[Any]) -> None:
        """Fetches, for all these rows at once, what a join cannot."""

    def referred_to(self, words: str) -> Q:
        """Empty unless the words are a number with its kind, as pages and the bot print it."""
        kind, number = numbered(words)
        return Q((self.references[kind], number)) if kind in self.references else Q()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if referred := self.referred_to(search_term):
            return queryset.filter(referred), False
        found, repeats = super().get_search_results(request, queryset, search_term.strip())
        return found, repeats

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.changelist_view, "changelist"),
            self.route("export/", self.export, "export"),
            self.route("<int:pk>/change/", self.record, "change"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        title = self.list_title or capfirst(self.opts.verbose_name_plural)
        response = super().changelist_view(request, {"title": title})
        if listing := getattr(response, "context_data", {}).get("cl"):
            self.prepare(listing.result_list)
            # Each filter's first choice is "All".
            response.context_data["chosen"] = [
                f"{spec.title}: {choice['display']}"
                for spec in listing.filter_specs
                for choice in list(spec.choices(listing))[1:]
                if choice["selected"]
            ]
        return response

    def record(self, request: HttpRequest, pk: int) -> HttpResponse:
        row = self.find(request, pk)
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        self.prepare([row])
        return self.page(request, "staff/record.html", str(row), **self.describe(request, row))

    def export(self, request: HttpRequest) -> HttpResponseBase:
        """Every row that the list's search and filters find, on all its pages."""
        try:
            listing = self.get_changelist_instance(request)
        except IncorrectLookupParameters:
            return redirect(list_url(self.model, e=1))
        name, zone = self.opts.verbose_name_plural, timezone.get_current_timezone_name()
        # Not the search's words: they may be the name of a player who asks to be forgotten.
        filters = {key: values[-1] for key, values in listing.get_filters_params().items()}
        staff.audit(
            member(request),
            "exported",
            list=str(name),
            searched=bool(listing.query),
            filters=filters,
        )
        headings = [heading.format(zone=zone) for heading in self.columns]
        filename = f"{slugify(name)}-{timezone.localdate()}.csv"
        return StreamingHttpResponse(
            sheet(headings, self._batches(listing.queryset.order_by("-pk"))),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{filename}"'},
        )

    def _batches(self, rows: QuerySet[Any]) -> Iterator[list[list[object]]]:
        # Short queries, so that a slow download holds nothing open in the database.
        batch = list(rows[:EXPORT_BATCH])
        while batch:
            self.prepare(batch)
            yield [[read(row) for read in self.columns.values()] for row in batch]
            rest = rows.filter(pk__lt=batch[-1].pk) if len(batch) == EXPORT_BATCH else rows.none()
            batch = list(rest[:EXPORT_BATCH])


class NamedRecordAdmin(RecordAdmin):
    """Rows that are found by name or id. `search_fields` are the name and the Telegram id."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        words = search_term.strip().replace("\0", "")
        name, telegram_id = self.search_fields
        found = Q((f"{name}__icontains", words)) | self.referred_to(words)
        if (number := number_in(words)) is not None:
            found |= Q(pk=number) | Q((telegram_id, number))
        return queryset.filter(found) if words else queryset, False


class PlayRecordAdmin(RecordAdmin):
    """Rows that are found by their match, their players or their group."""

    search_fields = ("pk",)
    search_help_text = "Match number, player or group"
    match_field: str
    player_fields: tuple[str, ...]

    def involved(self, players: QuerySet[Player]) -> QuerySet[Any]:
        """A subquery that finds something if the outer row involves one of the players."""
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (words := search_term.strip()):
            return queryset, False
        players = Player.objects.filter(name__icontains=words)
        groups = Group.objects.filter(title__icontains=words)
        ways = [referred] if (referred := self.referred_to(words)) else []
        if (number := number_in(words)) is not None:
            ways.append(Q((self.match_field, number)))
            players |= Player.objects.filter(telegram_id=number)
            groups |= Group.objects.filter(chat_id=number)
        player_ids, group_ids = (
            list(rows.values_list("pk", flat=True)[: COMMON_NAME + 1]) for rows in (players, groups)
        )
        if max(len(player_ids), len(group_ids)) > COMMON_NAME:
            # So many rows fit that reading from the newest soon fills a page. With EXISTS or IN,
            # the database would first gather them all.
            involved = IsNull(Subquery(self.involved(players).values("pk")[:1]), False)
            return queryset.filter(reduce(or_, ways, Q(group__in=groups) | Q(involved))), False
        # A union lets each way use its index; joined by OR they would read every row.
        ways.append(Q(group__in=group_ids))
        ways += [Q((f"{field}__in", player_ids)) for field in self.player_fields]
        first, *rest = (self.model.objects.filter(way).values("pk") for way in ways)
        return queryset.filter(pk__in=first.union(*rest, all=True)), False


class OneOf(admin.SimpleListFilter):
    """Narrows a list to the row that a link came from. It never lists all the choices."""

    model: type[Model]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        if (value := self.value()) is None:
            return []
        # A moderator must not learn other groups' names by trying numbers.
        named = staff.role_of(member(request)) == staff.ADMIN
        row = self.model._default_manager.filter(pk=number_in(value)).first() if named else None
        return [(value, str(row or f"Number {value}"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if (pk := number_in(self.value() or "")) is None:
            raise IncorrectLookupParameters
        return self.narrow(queryset, pk)

    def narrow(self, rows: QuerySet[Any], pk: int) -> QuerySet[Any]:
        return rows.filter(**{str(self.parameter_name): pk})


class OneGroup(OneOf):
    model = Group
    title = parameter_name = "group"


class OnePlayer(OneOf):
    model = Player
    title = parameter_name = "player"


class RecentGroups(admin.RelatedFieldListFilter):
    """Offers the groups of the newest rows, and the chosen one. Search finds the others."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        rows = model_admin.get_queryset(request).values_list("group", flat=True).order_by("-pk")
        offered = set(rows[:RECENT_ROWS])
        for chosen in request.GET.getlist(self.lookup_kwarg):
            # Through the rows, so that a moderator learns no other group's name.
            offered.update(rows.filter(group=number_in(chosen))[:1])
        groups = Group.objects.filter(pk__in=offered).order_by("title")
        return [(group.pk, str(group)) for group in groups]
