"""The menu's pages. None has a picture, so that each can be edited into any other."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext

from bot.features.help import commands
from bot.features.lobby.terms import example_command
from bot.features.puzzles.screens import daily_button
from bot.features.rules import guides
from bot.games.registry import FRONTENDS
from bot.ui.menu_buttons import back_to, command_button, menu_button, setup_button
from bot.ui.screen import Button, Screen, button, rows
from bot.ui.table_buttons import length_of, opening_button
from bot.ui.text import fill, joined, paragraphs, tagged, worthless_line
from core.games.policy import Terms

ADDED_BY_LINK = "added"


def home_screen(app: Button | None = None) -> Screen:
    pages = {
        "play": gettext("▶️ Play"),
        "learn": gettext("🎓 Learn"),
        "games": gettext("🗂 My games"),
        "standings": gettext("🏆 Standings"),
        "more": gettext("☰ More"),
    }
    play, *others = (menu_button(label, page) for page, label in pages.items())
    hello = fill(gettext("Hello! I am <b>Dragonbowl</b>, and I run these games."))
    return Screen(
        paragraphs(hello, _about_games(), worthless_line()),
        [[play, app] if app else [play], *rows(others, 2)],
    )


def play_screen(bot_name: str, private: bool) -> Screen:
    buttons = []
    for game, frontend in FRONTENDS.items():
        label, terms = frontend.presentation.label, Terms(game, quick=True)
        asks = frontend.opponents_screen(terms, private)
        page = menu_button(label, "play", game, length_of(terms.quick))
        buttons.append([page if asks else opening_button(label, terms)])
    if private:
        invite = f"https://t.me/{bot_name}?startgroup={ADDED_BY_LINK}"
        buttons.append([Button(gettext("👥 Add me to a group"), url=invite)])
    text = paragraphs(tagged("b", gettext("Which game?")), _about_games())
    return back_to("home", Screen(text, buttons))


def with_lengths(opponents: Screen, terms: Terms) -> Screen:
    """A game's choice of opponent, as a page of the menu."""

    def choice(label: str, quick: bool) -> Button:
        return menu_button(
            "✓ " * (quick == terms.quick) + label, "play", terms.game, length_of(quick)
        )

    frontend = FRONTENDS[terms.game]
    lengths = [choice(gettext("Quick game"), True), choice(gettext("Full game"), False)]
    text = joined([tagged("b", frontend.presentation.label), opponents.text])
    above = [lengths] * frontend.policy.has_quick_game
    return back_to("play", Screen(text, [*above, *opponents.buttons]))


def learn_screen(bot_name: str) -> Screen:
    lessons = [[each] for game in FRONTENDS.values() for each in game.lesson_buttons(bot_name)]
    rules = [
        [button(f"📖 {frontend.presentation.title}", "rules", guide)]
        for guide, frontend in guides().items()
    ]
    text = fill(gettext("Learn by playing, or read the rules."))
    return back_to("home", Screen(text, [*lessons, [daily_button()], *rules]))


def standings_screen(points: Screen) -> Screen:
    onward = [
        command_button(gettext("📊 Leaders"), "top"),
        menu_button(gettext("👤 My record"), "stats"),
        command_button(gettext("🏁 Season"), "season"),
        command_button(gettext("⚔️ Tournament"), "tournament"),
        command_button(gettext("🏆 Champions"), "champions"),
    ]
    return back_to("home", replace(points, buttons=[*rows(onward[:-1], 2), onward[-1:]]))


def menu_pointer() -> Screen:
    """The whole menu would push the duel above it off the screen."""
    text = fill(gettext("Looking for something else?"))
    return Screen(text, [[menu_button(gettext("☰ Menu"), "home")]])


def more_screen(private: bool) -> Screen:
    examples = joined((tagged("code", example_command(game)) for game in FRONTENDS), " · ")
    text = paragraphs(
        _listed(commands.to_play(private)),
        fill(gettext("Example: %(command)s"), command=examples),
        gettext("/start or /help brings this menu back."),
    )
    onward = [
        menu_button(gettext("🎯 In a match"), "match"),
        menu_button(gettext("⚖️ Fair play"), "fair"),
        menu_button(gettext("💰 Rates"), "rates"),
        _notify_button() if private else menu_button(gettext("👥 This group"), "group"),
    ]
    return back_to("home", Screen(text, rows(onward, 2)))


def group_screen() -> Screen:
    onward = [_notify_button(), menu_button(gettext("⚙️ Group admins"), "admins")]
    return back_to("more", Screen(_listed(commands.in_a_group()), [onward]))


def match_screen() -> Screen:
    hint = gettext("Most of these have a button in the match.")
    return back_to("more", Screen(paragraphs(_listed(commands.in_a_match()), hint)))


def fair_play_screen(private: bool) -> Screen:
    onward = [
        command_button(gettext("⚖️ Dispute"), "dispute"),
        command_button(gettext("🧾 Record"), "proof"),
        *[command_button(gettext("🚫 Avoid"), "avoid")] * private,
        menu_button(gettext("🔒 Privacy"), "privacy"),
        command_button(gettext("🗑 Forget me"), "forgetme"),
    ]
    return back_to("more", Screen(_listed(commands.for_fair_play(private)), rows(onward, 2)))


def admins_screen() -> Screen:
    listed = commands.for_admins()
    onward = [[command_button(does, name)] for name, does in listed.items()]
    return back_to("group", Screen(_listed(listed), [[setup_button()], *onward]))


def _notify_button() -> Button:
    return command_button(gettext("🔔 Notify me"), "notify")


def _about_games() -> str:
    return joined(frontend.about() for frontend in FRONTENDS.values())


def _listed(described: Mapping[str, str]) -> str:
    return joined(f"/{name} · {does}" for name, does in described.items())
