"""Pages whose link is the only key, so that nothing may pass it on or let it be indexed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe

HEADERS = {
    "Cache-Control": "private, no-cache",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
}

View = Callable[..., HttpResponse]


def shared_by_link(rows: QuerySet[Any], missing: str) -> Callable[[View], View]:
    """The view is given the row with the link's slug, and answers in its group's language."""

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def found(request: HttpRequest, slug: str, **rest: int) -> HttpResponse:
            if row := rows.select_related("group").filter(slug=slug).first():
                with translation.override(row.group.language):
                    response = view(request, row, **rest)
            else:
                with translation.override(translation.get_language_from_request(request)):
                    response = render(request, missing, status=404)
            for name, value in HEADERS.items():
                response.setdefault(name, value)
            return response

        return found

    return decorate
