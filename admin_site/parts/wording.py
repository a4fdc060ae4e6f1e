"""Times, links and labels, written the same way on every page."""

import re
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Model
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

NOTHING = "–"
LONGEST_WHOLE = 12
_FIGURE = re.compile(r"[-+−]?[0-9,]{1,25}")


class Button(NamedTuple):
    label: str
    url: str
    primary: bool = False


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[Any]]
    empty: str = "None."

    def cells(self) -> list[list[tuple[Any, bool]]]:
        """Each value, and whether it may break inside a word to leave room for the others."""
        return [[(value, _has_long_word(value)) for value in row] for row in self.rows]


def _has_long_word(value: object) -> bool:
    text = strip_tags(value) if isinstance(value, SafeString) else str(value)
    return not _FIGURE.fullmatch(text) and any(len(word) > LONGEST_WHOLE for word in text.split())


def moment(at: datetime | None) -> str:
    return dateformat.format(timezone.localtime(at), "j M Y, H:i T") if at else NOTHING


def age(since: datetime) -> str:
    young = timezone.now() - since < timedelta(minutes=1)
    return "under a minute" if young else timesince(since, depth=1)


def language(code: str) -> str:
    return dict(settings.LANGUAGES).get(code, code)


def page_url(row: Model, page: str = "change", *more: int) -> str:
    name = f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}"
    return reverse(name, args=[row.pk, *more])


def list_url(model: type[Model], **filters: Any) -> str:
    name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
    return reverse(name, query=filters)


def anchor(url: str, text: object) -> SafeString:
    # `bdi` keeps a right-to-left name from turning its neighbours round.
    return format_html('<a class="link" href="{}"><bdi>{}</bdi></a>', url, text)


def link(row: Model, text: object = None) -> SafeString:
    return anchor(page_url(row), text or row)


def noted(value: object, note: object) -> SafeString:
    """Two things in one cell, since a phone has room for few columns."""
    return format_html('{}<p class="note">{}</p>', value, note)


def tag(text: str, tone: str = "") -> SafeString:
    """Tones: good, warn, bad."""
    return format_html('<span class="tag {}">{}</span>', tone, text)
