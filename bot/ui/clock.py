"""When a turn's clock runs out."""

from datetime import UTC

from django.utils import timezone
from django.utils.translation import gettext

from bot.ui.text import fill
from core.models import Match

HOUR = 3600


def deadline_text(match: Match) -> str:
    """Telegram shows it in each reader's own zone, so it needs no edits as time passes.

    The clock stands still until this is on screen, so the real end is a little later, never sooner.
    """
    if match.deadline is None or match.set_aside_at:
        return ""
    now = timezone.now()
    end = (match.deadline + (now - min(now, match.unshown_since or now))).astimezone(UTC)
    style, pattern = ("T", "%H:%M:%S UTC") if match.clock <= HOUR else ("wt", "%Y-%m-%d %H:%M UTC")
    moment = fill(
        '<tg-time unix="%(unix)d" format="%(style)s">%(words)s</tg-time>',
        unix=int(end.timestamp()),
        style=style,
        words=end.strftime(pattern),
    )
    return fill(gettext("⏱ until %(time)s"), time=moment)
