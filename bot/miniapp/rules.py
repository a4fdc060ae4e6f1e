"""Each game's guide, with the same pages as in the chat."""

from functools import lru_cache

from django.utils import translation

from bot.games.frontend import GuidePage
from bot.games.registry import FRONTENDS
from bot.miniapp.refusals import ApiWhy
from bot.ui.screen import Picture
from core.games.protocol import Json
from core.models import Group
from core.rates import current
from core.refusals import Refused


def guide(game: str) -> Json:
    """A picture is fetched with no login, so its path has the language."""
    folder = f"rules/{game}/{translation.get_language()}"
    return {
        "pages": [
            {"title": title, "text": text, "picture": f"{folder}/{picture.key}.png"}
            for title, text, picture in _pages(game)
        ]
    }


def picture(game: str, language: str, key: str) -> bytes:
    with translation.override(language):
        for page in _pages(game):
            if page.picture.key == key:
                return _drawn(page.picture)
    raise Refused(ApiWhy.NO_PAGE)


def _pages(game: str) -> list[GuidePage]:
    """By the usual rates, which hold outside groups."""
    if game not in FRONTENDS:
        raise Refused(ApiWhy.NO_PAGE)
    rates = current.in_force(Group())
    return FRONTENDS[game].guide(rates, rates.default_rate)


@lru_cache(maxsize=64)
def _drawn(picture: Picture) -> bytes:
    return picture.draw()
