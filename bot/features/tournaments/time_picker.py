"""Choosing a starting time by buttons: a day, and then an hour."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from bot.features.tournaments.start_time import after
from bot.routing.interaction import Interaction
from bot.ui.screen import Button, Keyboard, Screen, rows
from bot.ui.text import joined, tagged
from core.competitions.tournaments.schedule import FURTHEST_START
from core.numbers import duration
from core.refusals import Refused, Why

# In seconds from now.
SOON = (15 * 60, 30 * 60, 60 * 60)
MINUTES = (0, 15, 30, 45)
DAYS_SHOWN = 8

# Makes a button from its label and the words that `pick` is to be given.
Choice = Callable[..., Button]


def pick(interaction: Interaction, place: int, choice: Choice, back: Keyboard) -> Screen | datetime:
    """The time that the words from `place` on have chosen, or the page that they ask for.

    They are `in:SECONDS`, `at:UNIX_TIME`, `day:ORDINAL:MINUTE`, `days:AHEAD` or none.
    """
    now, step = timezone.localtime(timezone=interaction.group.zone), interaction.word(place)
    number = interaction.number(place + 1) if step else 0
    if step == "at":
        return moment(number)
    if step == "in" and number in SOON:
        return after(now, timedelta(seconds=number))
    if step in ("", "days") and number < FURTHEST_START.days:
        return Screen(
            _question(gettext("When does it start?"), now), [*_days(now, number, choice), *back]
        )
    in_reach = 0 <= number - now.toordinal() < FURTHEST_START.days
    if step == "day" and in_reach and (minute := interaction.number(place + 2)) in MINUTES:
        day = date.fromordinal(number)
        buttons = [*_hours(now, day, minute, choice), [choice(gettext("↩️ Back"))]]
        return Screen(_question(date_format(day, "Y-m-d (l)"), now), buttons)
    raise Refused(Why.OLD_BUTTON)


def moment(unix_time: int) -> datetime:
    """From a button, which may be forged to hold more than a date can."""
    if unix_time >= 2**33:
        raise Refused(Why.OLD_BUTTON)
    return datetime.fromtimestamp(unix_time, UTC)


def _question(title: str, now: datetime) -> str:
    facts = {"time": f"{now:%H:%M}", "zone": str(now.tzinfo)}
    return joined([tagged("b", title), gettext("It is %(time)s now, %(zone)s time.") % facts])


def _days(now: datetime, first: int, choice: Choice) -> Keyboard:
    def day(ahead: int) -> Button:
        it = now.date() + timedelta(days=ahead)
        near = {0: gettext("Today"), 1: gettext("Tomorrow")}
        label = near.get(ahead) or gettext("%(weekday)s %(day)d") % {
            "weekday": date_format(it, "D"),
            "day": it.day,
        }
        return choice(label, "day", it.toordinal(), 0)

    end = min(first + DAYS_SHOWN, FURTHEST_START.days)
    onward = end % FURTHEST_START.days
    days = rows([*map(day, range(first, end)), choice("▶️" if onward else "⏮", "days", onward)], 3)
    soon = [choice(gettext("In %(time)s") % {"time": duration(each)}, "in", each) for each in SOON]
    return days if first else [soon, *days]


def _hours(now: datetime, day: date, minute: int, choice: Choice) -> Keyboard:
    """An hour that the clocks skip is left out."""
    hours = []
    for hour in range(24):
        start = datetime.combine(day, time(hour, minute), now.tzinfo).astimezone(UTC)
        if start > now and start.astimezone(now.tzinfo).hour == hour:
            hours.append(choice(f"{hour:02}:{minute:02}", "at", int(start.timestamp())))
    minutes = [
        choice("✓ " * (each == minute) + f":{each:02}", "day", day.toordinal(), each)
        for each in MINUTES
    ]
    return [*rows(hours, 4), minutes]
