"""/settings: a group's settings and the choices for each, for its Telegram admins."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext, pgettext

from bot.games.frontend import Frontend
from bot.games.registry import FRONTENDS
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from bot.ui.screen import Screen, button, rows
from bot.ui.text import joined, name_of, paragraphs, tagged
from core.models import Group, RateVersion
from core.moderation import group_settings
from core.moderation.group_settings import rate_choices
from core.numbers import duration
from core.rates.current import default_rate, highest_rate, in_force
from core.refusals import Refused, Why


def command(interaction: Interaction) -> None:
    _check(interaction)
    if interaction.words:
        interaction.group = group_settings.configure(
            interaction.group, time_zone=_zone(interaction.words)
        )
    interaction.reply(
        settings_screen(pages(interaction.group, in_force(interaction.group), interaction.topic))
    )


def page(interaction: Interaction) -> None:
    _check(interaction)
    with interaction.chat_language():
        offered = pages(interaction.group, in_force(interaction.group), interaction.topic)
        name = interaction.word(0)
        if name in offered:
            interaction.show(options_screen(name, offered[name]))
        else:
            interaction.show(settings_screen(offered, closed=name == "done"))


def choose(interaction: Interaction) -> None:
    """Only what the page offers now can be chosen, so a stale or forged button sets nothing."""
    _check(interaction)
    version = in_force(interaction.group)
    offered = pages(interaction.group, version, interaction.topic).get(interaction.word(0))
    option = (
        next((o for o in offered.options if o.key == interaction.word(1)), None)
        if offered
        else None
    )
    if option is None:
        raise Refused(Why.OLD_BUTTON)
    try:
        group = group_settings.configure(interaction.group, **option.settings)
    except ValidationError:
        # Staff changed the rates while this was being handled.
        raise Refused(Why.OLD_BUTTON) from None
    interaction.tell(gettext("Saved."))
    with translation.override(group.language):
        interaction.show(settings_screen(pages(group, version, interaction.topic)))


def _zone(words: list[str]) -> str:
    if zone := group_settings.zone_called(" ".join(words)):
        return zone
    unknown = gettext("I know no time zone “%(word)s”. Example: /settings Asia/Jakarta")
    raise UserError(unknown % {"word": name_of(" ".join(words), 30)})


def _check(interaction: Interaction) -> None:
    interaction.need_group()
    if not interaction.is_group_admin():
        raise UserError(gettext("Only the group's admins can change its settings."))


class Option(NamedTuple):
    key: str
    label: str
    settings: dict[str, Any]


class Page(NamedTuple):
    title: str
    current: str
    options: list[Option]
    width: int = 1


def pages(group: Group, rates: RateVersion, topic: int | None) -> dict[str, Page]:
    """`topic` is the one that the settings were opened in."""

    def page(title: str, options: Iterable[Option], width: int = 1, otherwise: str = "") -> Page:
        listed = list(options)
        in_force = (
            o.label for o in listed if all(getattr(group, k) == v for k, v in o.settings.items())
        )
        return Page(title, next(in_force, otherwise), listed, width)

    languages = (Option(code, str(name), {"language": code}) for code, name in settings.LANGUAGES)
    openers = [
        Option("all", gettext("Everyone"), {"only_admins_open": False}),
        Option("admins", gettext("Admins only"), {"only_admins_open": True}),
    ]
    puzzle = [
        Option("off", pgettext("daily puzzle", "Off"), {"daily_puzzle": False}),
        Option("on", pgettext("daily puzzle", "Posted every day"), {"daily_puzzle": True}),
    ]
    topics = [Option("any", gettext("Any topic"), {"topic": None})]
    if topic:
        topics.append(Option("this", gettext("This topic only"), {"topic": topic}))
    lowest, highest = rates.lowest_rate, highest_rate(group, rates)
    defaults = _rates("default_rate", min(rates.default_rate, highest), lowest, highest)
    limits = _rates("highest_rate", rates.highest_rate, lowest, rates.highest_rate)
    return {
        "language": page(gettext("Language"), languages),
        **{
            frontend.presentation.short_name: page(frontend.clock_title(), _clocks(frontend), 3)
            for frontend in FRONTENDS.values()
            if frontend.policy.clock_field
        },
        "rate": page(gettext("Rate"), defaults, 3, str(default_rate(group, rates))),
        "highest": page(gettext("Highest rate"), limits, 2, str(highest)),
        "zone": page(gettext("Time zone"), _zones(), 2, group.zone.key),
        "games": page(gettext("Games"), _games()),
        "topic": page(gettext("Topic"), topics, otherwise=gettext("Another topic only")),
        "openers": page(gettext("Who opens tables"), openers),
        "puzzle": page(gettext("Daily puzzle"), puzzle),
    }


def _rates(field: str, usual: int, lowest: int, highest: int) -> list[Option]:
    return [
        Option("usual", gettext("Usual (%(rate)d)") % {"rate": usual}, {field: None}),
        *(Option(str(rate), str(rate), {field: rate}) for rate in rate_choices(lowest, highest)),
    ]


def _clocks(frontend: Frontend) -> list[Option]:
    field = frontend.policy.clock_field
    return [
        Option(str(each), duration(each), {field: each}) for each in frontend.policy.clock_choices
    ]


def _zones() -> list[Option]:
    """From west to east. Any other can be typed."""
    cities = {
        "America/Los_Angeles": gettext("Los Angeles"),
        "America/Chicago": gettext("Chicago"),
        "America/New_York": gettext("New York"),
        "America/Sao_Paulo": gettext("São Paulo"),
        "Europe/London": gettext("London"),
        "Europe/Berlin": gettext("Berlin"),
        "Europe/Moscow": gettext("Moscow"),
        "Asia/Kolkata": gettext("Delhi"),
        "Asia/Ho_Chi_Minh": gettext("Hanoi"),
        "Asia/Singapore": gettext("Singapore"),
        "Asia/Tokyo": gettext("Tokyo"),
        "Australia/Sydney": gettext("Sydney"),
    }
    return [Option(zone, city, {"time_zone": zone}) for zone, city in cities.items()]


def _games() -> list[Option]:
    policies = [frontend.policy for frontend in FRONTENDS.values() if frontend.policy.switch_field]
    options = [Option("both", gettext("Both games"), {p.switch_field: True for p in policies})]
    for only in policies:
        switches = {p.switch_field: p is only for p in policies}
        options.append(Option(only.presentation.short_name, str(only.presentation.title), switches))
    return options


def settings_screen(offered: dict[str, Page], closed: bool = False) -> Screen:
    summary = joined(f"{page.title}: {page.current}" for page in offered.values())
    buttons = [button(page.title, "settings", name) for name, page in offered.items()]
    done = button(gettext("✅ Done"), "settings", "done")
    title = tagged("b", gettext("⚙️ Settings of this group"))
    return Screen(paragraphs(title, summary), [] if closed else rows([*buttons, done], 2))


def options_screen(name: str, page: Page) -> Screen:
    options = (
        button("✓ " * (option.label == page.current) + option.label, "set", name, option.key)
        for option in page.options
    )
    how = {
        "puzzle": gettext("One silent message a day, which counts the members who have solved it."),
        "topic": gettext("To keep games to one topic, send /settings in that topic."),
        "zone": gettext("Weeks, months and seasons go by it. For another: /settings Asia/Jakarta"),
    }
    return Screen(
        paragraphs(tagged("b", page.title), how.get(name)),
        [*rows(options, page.width), [button(gettext("↩️ Back"), "settings")]],
    )
