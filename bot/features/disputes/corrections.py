"""What staff put right without a case, as the chat is told it."""

from django.utils.translation import gettext

from bot.ui.screen import Screen
from bot.ui.text import fill, joined, names_of, paragraphs, tagged
from core.ledger import rating_history
from core.models import Notice, Player
from core.numbers import signed

# Of matches, and of players, so that any set fits one message.
MOST_LISTED = 20


def voided_notice(notice: Notice) -> Screen:
    matches = notice.facts["matches"]
    title = fill(gettext("⚖️ <b>Matches voided by a moderator: %(count)d</b>"), count=len(matches))
    numbers = _listed([f"#{pk}" for pk in matches], len(matches))
    moved = _points(notice)
    effects = [
        gettext("They count for no points and no rating."),
        moved and fill(gettext("Points put back: %(points)s"), points=moved),
        rerating_line(matches),
        tagged("blockquote", notice.facts["reason"]),
    ]
    return Screen(paragraphs(joined([title, numbers]), joined(effects)))


def rerating_line(void_match_ids: list[int]) -> str:
    if not rating_history.led_to_others(void_match_ids):
        return ""
    return gettext(
        "Later duels are rated again, so their players' ratings can move too. "
        "/stats shows by how much."
    )


def corrected_notice(notice: Notice) -> Screen:
    title = fill(gettext("⚖️ <b>The bot's staff have corrected the points</b>"))
    return Screen(joined([title, _points(notice), tagged("blockquote", notice.facts["reason"])]))


def _points(notice: Notice) -> str:
    """The greatest changes, if there are too many for all."""
    moved = notice.facts["points"]
    shown = sorted(moved, key=lambda each: -abs(each[1]))[:MOST_LISTED]
    players = Player.objects.in_bulk(pk for pk, _ in shown)
    names = names_of([players[pk] for pk, _ in shown])
    lines = [f"{name} {signed(points)}" for name, (_, points) in zip(names, shown, strict=True)]
    return _listed(lines, len(moved))


def _listed(items: list[str], total: int) -> str:
    return joined([*items[:MOST_LISTED], "…" * (total > MOST_LISTED)], ", ")
