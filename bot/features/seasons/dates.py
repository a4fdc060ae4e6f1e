"""Reading a date, however it is spelt."""

import re
from datetime import date

from django.utils.translation import gettext

from bot.ui.refusals import UserError
from bot.ui.text import name_of

# Monday first.
WEEKDAYS = [
    rf"\b(?:{english}|{vietnamese})\b|{japanese}曜日?|\({japanese}\)"
    for english, japanese, vietnamese in (
        ("mon(?:day)?", "月", "th[uứ] ?(?:2|hai)|t2"),
        ("tue(?:s|sday)?", "火", "th[uứ] ?(?:3|ba)|t3"),
        ("wed(?:nesday)?", "水", "th[uứ] ?(?:4|t[uư])|t4"),
        (
            r"(?<!m[uù]a )thu(?:rs|rsday)?(?! ?(?:[2-7]|n[aă]m|s[aá]u|b[aả]y)\b)",
            "木",
            "th[uứ] ?(?:5|n[aă]m)|t5",
        ),
        ("fri(?:day)?", "金", "th[uứ] ?(?:6|s[aá]u)|t6"),
        ("sat(?:urday)?", "土", "th[uứ] ?(?:7|b[aả]y)|t7"),
        ("sun(?:day)?", "日", "ch[uủ] nh[aậ]t|cn"),
    )
]
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH_NAMES = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_NAME = rf"(?P<name>{_MONTH_NAMES})\.?"
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>\d\d?)", r"(?P<year>\d{4})"
# Not "ngày" after a number, where it is a clock's unit.
_NGAY = r"(?:(?<!\d )ng[aà]y )?"
# Not a part of a word, a longer number or a time. Japanese needs no space around it.
_BEFORE, _AFTER = r"(?<![a-zà-ỹ\d:/.-])", r"(?![a-zà-ỹ\d時]|[:/.-]\d| ?[ap]\.?m\b)"
_SPELLINGS = [
    rf"{_NGAY}{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}{_AFTER}",
    rf"(?:{_YEAR} ?年 ?)?{_MONTH} ?月 ?{_DAY} ?日",
    rf"{_NGAY}{_DAY} th(?:[aá]n)?g ?{_MONTH}(?:(?:,? |/)(?:n[aă]m )?{_YEAR})?{_AFTER}",
    rf"(?:the )?{_DAY}(?:\.? |-| of )?{_NAME}(?:(?:,? |-){_YEAR})?{_AFTER}",
    rf"{_NAME} ?(?:the )?{_DAY}(?:,? {_YEAR})?{_AFTER}",
    rf"(?<!\bat )(?<!l[uú]c ){_NGAY}(?P<one>\d\d?)[-/.](?P<other>\d\d?)"
    rf"(?:[-/.](?P<year>\d{{4}}|\d\d))?{_AFTER}",
]
_UNTIL = (
    r"until|till?|to|through|thru|by|end(?:s|ing)(?: on)?"
    r"|(?:[đd][eế]n|t[oớ]i)(?: h[eế]t)?|h[eế]t|k[eế]t th[uú]c"
)
_LEAD_IN = rf"(?:\b(?:{_UNTIL}|on) |[~〜] ?)?(?:\bng[aà]y )?"
# None is compiled until it is used, which would add a tenth to the start of every role.
_ANYWHERE = [_BEFORE + spelling for spelling in _SPELLINGS]
_AT_THE_END = [rf"{_LEAD_IN}{_BEFORE}{spelling} ?(?:まで|迄)?[.。]?$" for spelling in _SPELLINGS]

_ANY_WEEKDAY = "|".join(WEEKDAYS)
# What no name ends in, unless a part of the date was left behind.
_LEFT_BEHIND = (
    rf"(?:\b(?:{_UNTIL}|(?:from|t[uừ]) .*\d.*|every month)|{_ANY_WEEKDAY}|\d ?[-–~〜]|から|毎月"
    r"|[来今\d]年の?|\d:\d\d),?$"
)
# What would say when a season ends, if it could be read.
_LIKE_AN_END = (
    rf"\b(?:until|till|through|ends|ending|[đd]ến|tới|hết)\b.*|\S*(?:まで|迄)"
    rf"|\d+(?:st|nd|rd|th)? ?(?:of )?(?:{'|'.join(_MONTHS)}).*"
    rf"|\b(?:{_MONTH_NAMES})\b\.?(?: ?\d.*)?$"
    r"|\d+ ?(?:d|days?|w|weeks?|months?|years?|ng[aà]y|tu[aầ]n|th[aá]ng)\b.*"
    r"|\b(?:\d+(?:st|nd|rd|th)|\d+(?:[-/. ]\d+)+|\d{6,}|today|tonight|tomorrow|weekly|daily"
    r"|days|(?:week|month)s?|weekend|fortnight|(?:this|next|every|one|a) (?:year|day)"
    r"|h[oô]m nay|ng[aà]y mai|(?:ng[aà]y|th[aá]ng) (?:\d+|sau|n[aà]y)|tu[aầ]n (?:sau|n[aà]y)"
    r"|th[aá]ng (?:giêng|một|hai|ba|tư|năm|sáu|bảy|tám|chín|mười(?: một| hai)?|chạp)"
    r"|(?:cu[oố]i|h[aàằ]ng|m[oỗ]i|m[oộ]t) (?:tu[aầ]n|th[aá]ng|n[aă]m))$"
    r"|(?:[\d一二三四五六七八九十今明来毎]+ ?[かヶヵカ]?[日週月]間? ?)+[末中]?$|[週月年]末$"
)


def split_last_day(text: str, today: date) -> tuple[str, date | None]:
    """The text before the date that ends it, and that date."""
    if not (found := _search(_AT_THE_END, text)):
        return text, None
    before = text[: found.start()]
    # "23 Feb 27" has a short year, or follows a name such as "Season 23".
    number = re.search(r"\b\d\d?(?:st|nd|rd|th)? $", before)
    month_first = "name" in found.groupdict() and found.start("name") == found.start()
    if number and month_first and not found["year"] and _is_short_year(found["day"], today):
        raise _error(gettext("“%(date)s” could be either of two days."), number[0] + found[0])
    return before, _read(found, today)


def take_date(text: str, today: date) -> tuple[str, date | None]:
    """The text with a comma in place of its first date, and that date."""
    if not (found := _search(_ANYWHERE, text)):
        return text, None
    return f"{text[: found.start()]} , {text[found.end() :]}", _read(found, today)


def refuse_date_in(name: str, has_end: bool) -> None:
    """Beside an end that was understood, a name may speak of a month or a week."""
    patterns = [*_ANYWHERE, _LEFT_BEHIND] if has_end else [_LIKE_AN_END, *_ANYWHERE, _LEFT_BEHIND]
    if found := _search(patterns, name):
        cause = gettext(
            "I do not understand “%(word)s”. Put the last day at the end, as in "
            "/season Winter Cup 31 Jan. If it is part of the name, put the name in quotes."
        )
        raise UserError(cause % {"word": name_of(name[found.start() :])})


def _search(patterns: list[str], text: str) -> re.Match[str] | None:
    return next(filter(None, (re.search(pattern, text, re.I) for pattern in patterns)), None)


def _read(found: re.Match[str], today: date) -> date:
    """With no year, it is the next such day."""
    parts = found.groupdict()
    if "one" in parts:
        month, day = sorted((int(parts["one"]), int(parts["other"])))
        short = parts["year"] and len(parts["year"]) == 2 and parts["year"] != parts["one"]
        if month != day <= len(_MONTHS) or (short and _is_short_year(parts["one"], today)):
            raise _error(gettext("“%(date)s” could be either of two days."), found[0])
    else:
        name = parts.get("name")
        month = _MONTHS.index(name[:3].casefold()) + 1 if name else int(parts["month"])
        day = int(parts["day"])
    year = int(parts["year"] or today.year + ((month, day) < (today.month, today.day)))
    try:
        return date(year + 2000 * (year < 100), month, day)
    except ValueError:
        raise _error(gettext("There is no such day as “%(date)s”."), found[0]) from None


def _is_short_year(digits: str, today: date) -> bool:
    return digits in (f"{year % 100:02}" for year in (today.year, today.year + 1))


def _error(cause: str, typed: str) -> UserError:
    how = gettext("Write it as year-month-day.")
    return UserError(f"{cause % {'date': typed.strip()}} {how}")
