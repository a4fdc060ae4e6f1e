"""Buttons and links by which a player picks a chat to send something to."""

from dataclasses import replace
from urllib.parse import quote, urlencode

from django.utils.translation import gettext

from bot.ui.screen import Button, Screen, button, start_link
from core.games.protocol import CANCELLED
from core.models import Match, Status

# A button's verb, and what the payload of its /start link begins with.
SHARE = "share"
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
        return _with_share(screen, Button(gettext("📤 Share"), query=query))
    if match.status != Status.LOBBY:
        return screen
    buttons = [
        [Button(b.label, query=query) if b.url.startswith(_SHARE_LINK) else b for b in row]
        for row in screen.buttons
    ]
    return replace(screen, buttons=buttons)


def with_forwarding(screen: Screen, match: Match, chat_id: int, bot_name: str) -> Screen:
    """With no inline mode, Share sends the result to private chat, to be forwarded from there."""
    if not has_shareable_result(match):
        return screen
    label, link = gettext("📤 Share"), start_link(bot_name, f"{SHARE}_{match.pk}")
    share = button(label, SHARE, match.pk) if chat_id > 0 else Button(label, url=link)
    return _with_share(screen, share)


def _with_share(screen: Screen, share: Button) -> Screen:
    *above, last = screen.buttons or [[]]
    rows = [[*last, share]] if len(last) < 2 else [last, [share]]
    return replace(screen, buttons=[*above, *rows])
