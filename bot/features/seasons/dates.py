"""Reading a last day from the end of a command, however it is spelt."""

import re
from datetime import date

from django.utils.translation import gettext

from bot.ui.refusals import UserError

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NAME = (
    "(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>\d\d?)", r"(?P<year>\d{4})"
_SPELLINGS = [
    re.compile(rf"(?:^|\s)(?:(?:until|till|to|đến|den)\s+)?{spelling}\.?$", re.IGNORECASE)
    for spelling in (
        rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}",
        rf"(?:{_YEAR}年)?{_MONTH}月{_DAY}日(?:まで)?",
        rf"(?:ng[aà]y )?{_DAY} th[aá]ng {_MONTH}(?:,? (?:n[aă]m )?{_YEAR})?",
        rf"{_DAY}\.? {_NAME}(?:,? {_YEAR})?",
        rf"{_NAME} {_DAY}(?:,? {_YEAR})?",
        r"(?P<one>\d\d?)[-/.](?P<other>\d\d?)(?:[-/.](?P<year>\d{4}|\d\d))?",
    )
]


def split_date(text: str, today: date) -> tuple[str, date | None]:
    """The text before the date, and the date. With no year, it is the next such day."""
    found = next(filter(None, (spelling.search(text) for spelling in _SPELLINGS)), None)
    if found is None:
        return text, None
    parts, typed = found.groupdict(), found[0].strip()
    if "one" in parts:
        month, day = sorted((int(parts["one"]), int(parts["other"])))
        if month != day <= len(_MONTHS):
            raise _error(gettext("“%(date)s” could be either of two days."), typed)
    else:
        name = parts.get("name")
        month = _MONTHS.index(name[:3].casefold()) + 1 if name else int(parts["month"])
        day = int(parts["day"])
    year = int(parts["year"] or today.year + ((month, day) < (today.month, today.day)))
    try:
        return text[: found.start()], date(year + 2000 * (year < 100), month, day)
    except ValueError:
        raise _error(gettext("There is no such day as “%(date)s”."), typed) from None


def _error(cause: str, typed: str) -> UserError:
    how = gettext("Write it as year-month-day.")
    return UserError(f"{cause % {'date': typed}} {how}")
