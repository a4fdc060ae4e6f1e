"""Points and lengths of time."""

from datetime import timedelta

from django.utils.translation import gettext, ngettext

UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


def signed(points: int, grouped: bool = False) -> str:
    """Only English pages group the thousands: elsewhere a comma can be a decimal point."""
    return format(points, "+," if grouped else "+").replace("-", "−") if points else "0"


def duration(seconds: int, spelled: bool = False) -> str:
    """In the largest unit that fits exactly. Staff pages have room to spell it, in English."""
    unit = next(name for name, size in UNITS.items() if seconds % size == 0)
    count = seconds // UNITS[unit]
    if spelled:
        return f"{count:,} {unit}{'s' * (count != 1)}"
    return {
        "day": ngettext("%(count)d day", "%(count)d days", count),
        "hour": gettext("%(count)d h"),
        "minute": gettext("%(count)d min"),
        "second": gettext("%(count)d s"),
    }[unit] % {"count": count}


def rough_duration(length: timedelta) -> str:
    """A measured time, rounded for staff."""
    seconds = abs(length.total_seconds())
    for unit, short in (("day", "days"), ("hour", "h"), ("minute", "min")):
        if seconds >= 2 * UNITS[unit]:
            return f"{round(seconds / UNITS[unit])} {short}"
    return f"{round(seconds, 1 if seconds < 10 else 0):g} s"
