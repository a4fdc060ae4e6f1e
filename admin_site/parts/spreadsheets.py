"""CSV that opens correctly in Excel."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

# Without it Excel reads the file in the computer's own code page.
BYTE_ORDER_MARK = "\ufeff"

# Where the list separator is ";", Excel also starts a cell after one, and after a line break.
FORMULA = re.compile(r"(^|[;\r\n])(?=[\s\"]*[=+\-@＝＋－＠])|^(?=[\t\r\n])")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# Text that Excel would turn into a number, a date, a time or a truth value.
CONVERTED = re.compile(
    rf"(?=.*\d)[\d\s.,:/%$€£¥()-]*(?:(?:e[+-]?|[ap]m?|{_MONTH})[\d\s.,/-]*)?|\s*(?:true|false)\s*",
    re.IGNORECASE | re.DOTALL,
)


class LongId(NamedTuple):
    """Excel would show -1001234567890 as -1.00123E+12."""

    number: int | None


def cell(value: object) -> str:
    match value:
        case None | LongId(None):
            return ""
        case LongId(number):
            return f'="{number:d}"'
        case bool():
            return "yes" if value else "no"
        case int():
            return str(value)
        case datetime():
            return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    text = FORMULA.sub(r"\1'", str(value))
    return f"'{text}" if CONVERTED.fullmatch(text) else text


def sheet(headings: Sequence[str], batches: Iterable[Iterable[Sequence[object]]]) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _lines([headings])
    yield from map(_lines, batches)


def _lines(rows: Iterable[Sequence[object]]) -> str:
    lines = io.StringIO()
    csv.writer(lines).writerows([cell(value) for value in row] for row in rows)
    return lines.getvalue()
