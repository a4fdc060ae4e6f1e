"""/rules: each game's guide. Every page has a picture, so that turning one is a single edit."""

from django.utils.translation import gettext

from bot.games.frontend import Frontend, GuidePage
from bot.games.registry import FRONTENDS
from bot.routing.interaction import Interaction
from bot.ui.screen import Screen, button, shared_picture
from bot.ui.text import joined, paragraphs, tagged
from core.games.covers import draw_all_games
from core.models import RateVersion
from core.rates import current
from core.refusals import Refused, Why


def command(interaction: Interaction) -> None:
    words = set(interaction.words)
    guide = next(
        (name for name, frontend in guides().items() if {name, frontend.policy.name} & words), ""
    )
    with interaction.chat_language():
        interaction.reply(
            _page(interaction, guide, 1) if guide else contents_screen(interaction.bot_name)
        )


def tap(interaction: Interaction) -> None:
    with interaction.chat_language():
        match interaction.words:
            case []:
                # This button sits on some other message, which must stay.
                interaction.reply(contents_screen(interaction.bot_name))
            case ["all"]:
                interaction.show(contents_screen(interaction.bot_name))
            case [guide] if guide in guides():
                interaction.reply(_page(interaction, guide, 1))
            case [guide, _] if guide in guides():
                interaction.show(_page(interaction, guide, interaction.number(1)))
            case _:
                raise Refused(Why.OLD_BUTTON)


def _page(interaction: Interaction, guide: str, number: int) -> Screen:
    version = current.in_force(interaction.group)
    pages = pages_of(guide, version, current.default_rate(interaction.group, version))
    if not 1 <= number <= len(pages):
        raise Refused(Why.OLD_BUTTON)
    return page_screen(guide, pages, number, interaction.bot_name)


def guides() -> dict[str, Frontend]:
    """They go by the names of their games' commands."""
    return {frontend.presentation.short_name: frontend for frontend in FRONTENDS.values()}


def contents_screen(bot_name: str) -> Screen:
    frontends = FRONTENDS.values()
    text = paragraphs(
        tagged("b", gettext("Which game?")), joined(frontend.about() for frontend in frontends)
    )
    buttons = [
        *(
            [button(frontend.presentation.label, "rules", guide, 1)]
            for guide, frontend in guides().items()
        ),
        *([lesson] for frontend in frontends for lesson in frontend.lesson_buttons(bot_name)),
        [button(gettext("☰ Menu"), "menu")],
    ]
    return Screen(text, buttons, shared_picture(draw_all_games))


def pages_of(guide: str, rates: RateVersion, rate: int) -> list[GuidePage]:
    return guides()[guide].guide(rates, rate)


def page_screen(guide: str, pages: list[GuidePage], number: int, bot_name: str) -> Screen:
    """Pages are numbered from 1."""
    page, frontend = pages[number - 1], guides()[guide]
    heading = joined([tagged("b", page.title), f"{number}/{len(pages)}"], " · ")
    turns = [button(gettext("◀️ Back"), "rules", *((guide, number - 1) if number > 1 else ("all",)))]
    if number < len(pages):
        turns.append(button(f"{pages[number].title} ▶️", "rules", guide, number + 1))
        return Screen(paragraphs(heading, page.text), [turns], page.picture)
    turns.append(button(gettext("📖 Both games"), "rules", "all"))
    onward = [
        *frontend.lesson_buttons(bot_name),
        button(gettext("▶️ Play"), "open", frontend.policy.name),
    ]
    return Screen(paragraphs(heading, page.text), [turns, onward], page.picture)
