"""What a match's screens are drawn from, and the parts that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from functools import cached_property
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from bot.models import Place
from bot.ui.screen import Button, button
from bot.ui.text import (
    CAPTION_LIMIT,
    NAME_LIMIT,
    fill,
    joined,
    length,
    names_of,
    paragraphs,
    plain,
    tagged,
)
from core.competitions.season_scores import MATCHES_A_DAY
from core.games.policy import TIMEOUTS_ALLOWED
from core.games.protocol import ABORTED, By, Event
from core.games.registry import policy_of, view_of
from core.models import Match
from core.numbers import duration
from core.reviews.asking import can_review

# A full table has to fit one caption.
CROWD = 6

HOUR = 3600


@dataclass(frozen=True)
class Scene:
    match: Match
    bot_name: str
    place: Place = Place.BOARD
    # Whose eyes; None for the public's.
    seat: int | None = None
    # What has happened lately, oldest first, and who or what made it happen.
    news: Sequence[tuple[Event, By]] = ()
    chosen: str = ""
    resigning: int | None = None

    @cached_property
    def view(self) -> Any:
        return view_of(self.match, self.seat)

    @cached_property
    def names(self) -> list[str]:
        seats = self.match.seated
        return names_of(seats, NAME_LIMIT if len(seats) <= CROWD else NAME_LIMIT // 2)


def heading(match: Match) -> SafeString:
    title = tagged("b", policy_of(match.game).presentation.label)
    note = voided_line(match) or restored_line(match) or season_line(match)
    return joined([joined([title, terms_line(match)], " · "), note])


def terms_line(match: Match) -> str:
    variant = policy_of(match.game).variant(match.rules)
    terms = [
        gettext("classic") if variant.classic else "",
        gettext("quick game") if variant.quick else "",
        gettext("rate %(rate)d") % {"rate": match.rate} if match.venue.for_points else "",
        f"⏱ {duration(match.clock)}" if match.is_timed else gettext("no clock"),
        gettext("for fun, no points") if match.friendly and not match.venue.is_solo else "",
        gettext("rated, no points") if match.venue.for_rating_only else "",
    ]
    return " · ".join(filter(None, terms))


def commitment_line(match: Match, about: str = "") -> SafeString:
    """Telegram shows the first three lines of a folded quotation, so the code comes after them."""
    return fill(
        "<blockquote expandable>🔒 %(title)s\n%(about)s\n<code>%(hash)s</code></blockquote>",
        title=gettext("Commitment"),
        about=about or gettext("Note it, and you can check afterwards that nothing was rigged."),
        hash=match.commitment,
    )


def voided_line(match: Match) -> str:
    if not match.voided_at:
        return ""
    return gettext("⚖️ A moderator has voided this match: it does not count.")


def restored_line(match: Match) -> str:
    if match.restored_after is None:
        return ""
    return gettext(
        "♻️ Restored from a backup. Dice or cards may be known, so no more points or rating move."
    )


def season_line(match: Match) -> str:
    if not match.over_season_limit:
        return ""
    line = gettext(
        "🏁 Not counted in the season: only %(matches)d a day between the same people count."
    )
    return line % {"matches": MATCHES_A_DAY}


def void_verdict() -> str:
    return gettext("Match void: no one wins or pays.")


def set_aside_line(match: Match) -> str:
    if not match.set_aside_at:
        return ""
    return gettext("⚠️ This match is paused by a fault of ours. No clock is running.")


def time_outs_line(match: Match, names: Sequence[str]) -> str:
    """For a duel, until they have played a turn again. A table's many seats would fill a screen."""
    late = [seat for seat in match.seated if seat.timeouts]
    if not (late and match.is_open) or policy_of(match.game).drop_in:
        return ""
    return " ".join(
        ngettext(
            "⏱ The clock played for %(name)s. %(left)d more time-out in a row loses.",
            "⏱ The clock played for %(name)s. %(left)d more time-outs in a row lose.",
            TIMEOUTS_ALLOWED - seat.timeouts,
        )
        % {"name": names[seat.number], "left": TIMEOUTS_ALLOWED - seat.timeouts}
        for seat in late
    )


def caption(top: object, news: Sequence[object], *rest: object) -> SafeString:
    """The oldest news gives way when there is no room for all."""
    for start in range(len(news) + 1):
        # A quotation brings its own margins.
        quote = tagged("blockquote", joined(news[start:]))
        text = joined([top, quote, paragraphs(*rest)], "\n" if quote else "\n\n")
        if length(plain(text)) <= CAPTION_LIMIT:
            break
    return text


def result_buttons(match: Match) -> list[list[Button]]:
    after = [
        button(gettext("🔁 Rematch"), "again" if match.venue.by_offer else "rematch", match.pk),
    ]
    if _had_stakes(match):
        after.append(button(gettext("⚖️ Dispute"), "dispute", match.pk))
    if match.venue.among_strangers:
        after.append(button(gettext("🚫 Avoid"), "avoid", match.pk))
    back = [each for row in replay_buttons(match) for each in row]
    if can_review(match):
        back.insert(0, button(gettext("📈 Review"), "review", match.pk))
    return [after, back] if back else [after]


def _had_stakes(match: Match) -> bool:
    """Whether points or a rating hung on it. /dispute takes any other match too."""
    played = match.move_count > 0 and match.reason != ABORTED
    return (
        played and not match.voided_at and (match.venue.has_ledger or match.venue.for_rating_only)
    )


def replay_buttons(match: Match) -> list[list[Button]]:
    replay = Button(gettext("▶️ Replay"), url=f"{settings.PUBLIC_URL}/replay/{match.slug}/")
    return [[replay]] if settings.PUBLIC_URL else []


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
