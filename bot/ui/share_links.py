"""Buttons and links by which a player picks a chat to send something to."""

from dataclasses import replace
from urllib.parse import quote, urlencode

from django.utils.translation import gettext

from bot.ui.screen import Button, Screen
from core.games.protocol import CANCELLED
from core.models import Match, Status

_SHARE_LINK = "https://t.me/share/url?"


def share_link(link: str, words: str) -> str:
    """Text only, but it works in every client and needs no inline mode."""
    return _SHARE_LINK + urlencode({"url": link, "text": words}, quote_via=quote)


def has_shareable_result(match: Match) -> bool:
    return match.status == Status.FINISHED and not match.voided_at and match.reason != CANCELLED


def with_inline_sharing(screen: Screen, match: Match) -> Screen:
    """A result gets Share, and an invitation is sent with its picture in place of a bare link."""
    query = f"#{match.pk}"
    if has_shareable_result(match):
        *above, last = screen.buttons or [[]]
        share = Button(gettext("📤 Share"), query=query)
        rows = [[*last, share]] if len(last) < 2 else [last, [share]]
        return replace(screen, buttons=[*above, *rows])
    if match.status != Status.LOBBY:
        return screen
    buttons = [
        [Button(b.label, query=query) if b.url.startswith(_SHARE_LINK) else b for b in row]
        for row in screen.buttons
    ]
    return replace(screen, buttons=buttons)
