"""A group's settings, for its Telegram admins."""

from django.utils import translation
from django.utils.translation import gettext

from bot.handlers.ask import Ask
from bot.screens.refusals import Objection
from bot.screens.settings import options_screen, pages, settings_screen
from core.services import groups, rates
from core.services.refusals import Refused, Why


def command(ask: Ask) -> None:
    _check(ask)
    ask.reply(settings_screen(pages(ask.group, rates.in_force(ask.group), ask.topic)))


def page(ask: Ask) -> None:
    _check(ask)
    with ask.chat_language():
        offered = pages(ask.group, rates.in_force(ask.group), ask.topic)
        name = ask.word(0)
        if name in offered:
            ask.show(options_screen(name, offered[name]))
        else:
            ask.show(settings_screen(offered, closed=name == "done"))


def choose(ask: Ask) -> None:
    """Only what the page offers now can be chosen, so a stale or forged button sets nothing."""
    _check(ask)
    version = rates.in_force(ask.group)
    offered = pages(ask.group, version, ask.topic).get(ask.word(0))
    option = next((o for o in offered.options if o.key == ask.word(1)), None) if offered else None
    if option is None:
        raise Refused(Why.OLD_BUTTON)
    group = groups.configure(ask.group, **option.settings)
    ask.tell(gettext("Saved."))
    with translation.override(group.language):
        ask.show(settings_screen(pages(group, version, ask.topic)))


def _check(ask: Ask) -> None:
    ask.need_group()
    if not ask.is_group_admin():
        raise Objection(gettext("Only the group's admins can change its settings."))
