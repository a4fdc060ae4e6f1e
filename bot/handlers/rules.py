"""/rules: the guide, paged in one message."""

from bot.handlers.ask import Ask
from bot.screens.rules import DICE, DRAGON, contents_screen, page_screen, pages_of
from bot.screens.screen import Screen
from core.services import rates
from core.services.refusals import Refused, Why

_GUIDES = {"dice": DICE, "chinchirorin": DICE, "dragon": DRAGON}


def command(ask: Ask) -> None:
    guide = next((_GUIDES[word] for word in ask.words if word in _GUIDES), None)
    with ask.chat_language():
        ask.reply(_page(ask, guide, 1) if guide else contents_screen(ask.bot_name))


def tap(ask: Ask) -> None:
    with ask.chat_language():
        match ask.words:
            case []:
                # This button sits on some other message, which must stay.
                ask.reply(contents_screen(ask.bot_name))
            case ["all"]:
                ask.show(contents_screen(ask.bot_name))
            case [guide, _] if guide in (DICE, DRAGON):
                ask.show(_page(ask, guide, ask.number(1)))
            case _:
                raise Refused(Why.OLD_BUTTON)


def _page(ask: Ask, guide: str, number: int) -> Screen:
    version = rates.in_force(ask.group)
    pages = pages_of(guide, version, rates.default_rate(ask.group, version))
    if not 1 <= number <= len(pages):
        raise Refused(Why.OLD_BUTTON)
    return page_screen(guide, pages, number, ask.bot_name)
