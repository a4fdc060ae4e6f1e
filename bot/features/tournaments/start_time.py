"""Reading when a tournament is to start. What could mean two things is refused."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import TypeVar

from django.utils.translation import gettext

from bot.features.seasons.dates import WEEKDAYS, take_date
from bot.ui.refusals import UserError
from bot.ui.text import name_of

Meaning = TypeVar("Meaning")

# The hours of each part of a day. Those from 24 on are after its midnight.
_PARTS = {
    r"\b(?:(?:in the|this) )?morning\b|\b(?:bu[oổ]i )?s[aá]ng\b|午前|朝": range(12),
    r"\b(?:bu[oổ]i )?tr[uư]a\b|昼": range(10, 16),
    r"\b(?:(?:in the|this) )?afternoon\b|\b(?:bu[oổ]i )?chi[eề]u\b|午後|夕方": range(12, 24),
    r"\b(?:(?:in the|this) )?evening\b|\b(?:bu[oổ]i )?t[oố]i\b": range(16, 25),
    r"\b(?:to|at )?night\b|\b(?:[đd][eê]m|khuya)\b|深夜|夜|晩": range(17, 29),
}
# By days from today. Each leaves a part of the day that it names, as in "tonight" and "今夜".
_NEAR_DAYS = {
    r"\b(?:the )?day after tomorrow\b|\bng[aà]y (?:kia|m[oố]t)\b|明後日|あさって": 2,
    r"\b(?:tomorrow|(?:ng[aà]y )?mai)\b|明日|あした|あす|明(?=[朝晩])": 1,
    r"\b(?:today|(?:h[oô]m )?nay)\b|\bto(?=night\b)|今日|本日|きょう|今(?=[朝夜晩])": 0,
}
_NAMED_TIMES = {r"\b(?:12 )?(?:noon|midday)\b|正午": "12:00", r"\b(?:12 )?midnight\b": "24:00"}

_AT = r"(?:\b(?:at|l[uú]c|v[aà]o) |@ ?)"
_HOUR = r"(?<![\d:.])(?P<hour>\d\d?)"
_VIETNAMESE_MINUTE = (
    r"(?P<gap> ?)(?:(?P<minute>\d\d?)(?: ?(?:ph[uú]t|ph|p))?|(?P<half>r[uư][oỡ]i))"
    r"(?!\w| (?:s|m|gi[aâ]y|ti[eế]ng|ng[aà]y)\b)"
)
_TIMES = [
    rf"{_AT}?{_HOUR}(?:[:.](?P<minute>\d\d))? ?(?P<meridiem>[ap])\.?m\b\.?",
    rf"{_AT}?{_HOUR}:(?P<minute>\d\d)(?![\d:])",
    rf"{_HOUR} ?時(?!間)(?:(?P<gap> ?)(?:(?P<minute>\d\d?) ?分(?!間)|(?P<half>半)))?",
]
# In Vietnamese "20h" and "20 giờ" are times of day, and also clocks.
_TIME_OR_CLOCK = rf"{_HOUR} ?(?:h|g|gi[oờ])(?:{_VIETNAMESE_MINUTE}|\b)"
_BARE_HOUR = rf"{_HOUR}(?:\.(?P<minute>\d\d))?(?: o['’]?clock)?(?![^\s,])"

_COUNT = r"(?<![\d.,:])\d{1,4}"
_LENGTH = (
    rf"(?:(?P<hours>{_COUNT}(?:[.,]\d)?|\ban|\bone|\bm[oộ]t) ?"
    r"(?:h(?:ours?|rs?)?|時間|ti[eế]ng|gi[oờ])(?P<half> and a half|半| r[uư][oỡ]i)?)?"
    rf"(?:(?P<gap> (?:and )?)?(?P<minutes>{_COUNT}) ?(?:m(?:in(?:ute)?s?)?|分|p(?:h(?:[uú]t)?)?))?"
    r"(?(hours)|(?(minutes)|(?!)))"
)
_HALF_AN_HOUR = r"\b(?:half an hour|n[uử]a (?:ti[eế]ng|gi[oờ]))\b"
_DAYS = rf"(?P<days>{_COUNT}) ?(?:d(?:ays?)?|日|ng[aà]y)"
# Not in "thu sau" (Friday) or "tuần sau" (next week), nor "sau 20h" (after 20:00).
_SAU = r"(?<!th[uứ] )(?<!tu[aầ]n )(?<!h[oô]m )(?<!th[aá]ng )sau(?! \d\d ?(?:h|gi))"
# What makes a length a wait, and not a clock.
_FROM_NOW = (
    rf"(?:\b(?:in|{_SAU}) |あと ?){{}}(?![a-zà-ỹ])(?: n[uữ]a\b| from now\b|後|で)?",
    r"(?:今から ?)?{}(?: ?後| (?:n[uữ]a|from now|later)\b)",
)
_FILLERS = re.compile(
    r"\b(?:on|at|from|start(?:s|ing)?|l[uú]c|v[aà]o|b[aắ]t [đd][aầ]u)\b"
    r"|から|開始|スタート|[のに、〜~]|(?<!\d),|,(?!\d)"
)


def split_start(text: str, now: datetime, vietnamese: bool) -> tuple[str, datetime | None]:
    """The rest of a folded text, and the start. With no day, it is the next such time."""
    typed, text = text, re.sub(_HALF_AN_HOUR, "30 min", text)
    if wait := _find_wait(_LENGTH, text):
        return _without(wait), after(now, _read_wait(wait))
    if in_days := _find_wait(_DAYS, text):
        text = text.replace(in_days[0], " , ", 1)
    for spelling, figures in _NAMED_TIMES.items():
        text = re.sub(spelling, f" {figures} ", text)
    text, day = take_date(text, now.date())
    text, near = _take(text, _NEAR_DAYS)
    near += [int(in_days["days"])] if in_days else []
    text, weekdays = _take(text, {spelling: number for number, spelling in enumerate(WEEKDAYS)})
    text, parts = _take(text, _PARTS)
    days = {*(now.date() + timedelta(days=ahead) for ahead in near), *filter(None, [day])}

    found = _find_time(text, expected=bool(days or weekdays or parts))
    if found is None:
        if days or weekdays or parts:
            raise _error(gettext("I find no time of day in “%(word)s”."), typed)
        either = vietnamese and re.search(_TIME_OR_CLOCK, text)
        if either and int(either["hour"]) <= 24:
            raise _time_or_clock(either[0])
        return text, None

    # In "3日20時" that is a day of the month, and no clock of three days.
    if of_month := re.search(r"(\d+日)の?$", text[: found.start()]):
        raise _error(gettext("I do not understand “%(word)s”."), of_month[1])
    since_midnight = _read_time(found, parts)
    # Yesterday's night goes on after midnight.
    week = [now.date() + timedelta(days=ahead) for ahead in range(-1, 8)]
    if len(days) > 1 or not (allowed := _on_weekdays(sorted(days) or week, weekdays)):
        raise _error(gettext("“%(word)s” names two different days."), typed)
    if near == [0] and not weekdays:
        allowed = week[:2]
    starts = [datetime.combine(each, time.min, now.tzinfo) + since_midnight for each in allowed]
    return _without(found), next((start for start in starts if start > now), starts[-1])


def after(now: datetime, wait: timedelta) -> datetime:
    """Rounded up to the minute, and counted in UTC in case the clocks change meanwhile."""
    start = now.astimezone(UTC) + wait + timedelta(minutes=1, microseconds=-1)
    return start.replace(second=0, microsecond=0).astimezone(now.tzinfo)


def _without(found: re.Match[str]) -> str:
    text = found.string
    return _FILLERS.sub(" ", f"{text[: found.start()]} {text[found.end() :]}")


def _find_wait(length: str, text: str) -> re.Match[str] | None:
    return next(filter(None, (re.search(each.format(length), text) for each in _FROM_NOW)), None)


def _read_wait(found: re.Match[str]) -> timedelta:
    hours, minutes = found["hours"] or "0", found["minutes"] or "0"
    # "in 1 hour 2m" is as likely a clock of two minutes.
    if found["hours"] and found["gap"] == " " and len(minutes) == 1:
        raise _time_or_clock(found[0])
    whole = float(hours.replace(",", ".")) if hours[0].isdigit() else 1
    return timedelta(hours=whole + bool(found["half"]) / 2, minutes=int(minutes))


def _take(text: str, meanings: dict[str, Meaning]) -> tuple[str, list[Meaning]]:
    """A comma stands in for what is taken, so that its neighbours are not read as one."""
    found = []
    for spelling, meaning in meanings.items():
        text, count = re.subn(spelling, " , ", text)
        found += [meaning] * bool(count)
    return text, found


def _on_weekdays(days: list[date], weekdays: list[int]) -> list[date]:
    return [day for day in days if all(day.weekday() == each for each in weekdays)]


def _find_time(text: str, expected: bool) -> re.Match[str] | None:
    """A number with no sign of being a time is one only where a day was named."""
    spellings = [*_TIMES, _AT + _TIME_OR_CLOCK, _AT + _BARE_HOUR]
    if expected:
        spellings += [_TIME_OR_CLOCK, _BARE_HOUR + r"(?! \w)"]
    for spelling in spellings:
        found = list(re.finditer(spelling, text))
        if len(found) > 1:
            raise _time_or_clock(found[-1][0])
        if found:
            return found[0]
    return None


def _read_time(found: re.Match[str], parts: list[range]) -> timedelta:
    said = found.groupdict()
    hour, minute = int(said["hour"]), 30 if said.get("half") else int(said["minute"] or 0)
    # "20時 2分" is as likely a clock of two minutes.
    if said.get("gap") and len(said["minute"] or "") == 1:
        raise _time_or_clock(found[0])
    meridiem = said.get("meridiem")
    if meridiem:
        exact = hour % 12 + 12 * (meridiem == "p")
        hours = [exact, exact + 24] if hour <= 12 or hour == exact else []
    else:
        hours = [hour, hour + 12, hour + 24] if hour <= 12 else [hour]
    hours = [each for each in hours if all(each in part for part in parts or [range(25)])]
    if not hours or minute >= 60:
        raise _error(gettext("There is no such time as “%(word)s”."), found[0])
    # A bare "at 8" is not the 24-hour clock's.
    if not parts and 0 < hour < 12 and not re.search(r":|時|\d ?(?:[hg]|[ap]\.?m)", found[0]):
        raise _error(gettext("“%(word)s” could be morning or evening."), found[0])
    return timedelta(hours=hours[0], minutes=minute)


def _time_or_clock(typed: str) -> UserError:
    cause = gettext(
        "“%(word)s” could be a time or a clock. Write a time as 20:30, and a clock as 2m or "
        "12 hours."
    )
    return _error(cause, typed)


def _error(cause: str, typed: str) -> UserError:
    return UserError(cause % {"word": name_of(typed.replace(" , ", " "))})
