"""Paging that never counts a whole table."""

from functools import cached_property
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

LAST_PAGE = 1_000_000


def asked_page(request: HttpRequest) -> int:
    # Lists call it `p`, and search boxes inside forms `page`.
    try:
        return min(max(int(request.GET.get("p") or request.GET.get("page") or 1), 1), LAST_PAGE)
    except ValueError:
        return 1


class PeekingPaginator(Paginator[Any]):
    """Counts to one row past the asked page, which tells whether another follows."""

    template_name = "staff/parts/paging.html"

    def __init__(self, rows: QuerySet[Any], per_page: int, asked: int) -> None:
        super().__init__(rows, per_page)
        self.rows = rows
        self.asked = asked

    @cached_property
    def count(self) -> int:
        before = (self.asked - 1) * self.per_page
        return before + len(self.rows.values_list("pk")[before : before + self.per_page + 1])
