"""What the bot is, and what it can do."""

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.ui.screen import Button, Screen, button
from bot.ui.text import fill, joined, paragraphs, tagged, worthless_line

ADDED_BY_LINK = "added"


def welcome_screen(bot_name: str, private: bool) -> Screen:
    frontends = FRONTENDS.values()
    hello = fill(gettext("Hello! I am <b>Dragonbowl</b>, and I run these games."))
    lessons = [each for frontend in frontends for each in frontend.lesson_buttons(bot_name)]
    buttons = [
        *(
            [button(frontend.presentation.label, "open", frontend.policy.name)]
            for frontend in frontends
        ),
        [button(gettext("📖 Rules"), "rules"), *lessons],
    ]
    if private:
        invite = f"https://t.me/{bot_name}?startgroup={ADDED_BY_LINK}"
        buttons.append([Button(gettext("👥 Add me to a group"), url=invite)])
    return Screen(
        paragraphs(hello, joined(frontend.about() for frontend in frontends), worthless_line()),
        buttons,
    )


def help_screen() -> Screen:
    sections = {
        gettext("At a table"): "/join /leave /go /board",
        gettext("Your games"): "/games /notify",
        gettext("Opponents"): "/find /avoid",
        gettext("Learn"): "/start /help /rules /rates",
        gettext("Standing"): "/points /top /stats",
        gettext("Compete"): "/season /tournament /champions",
        gettext("Fair play"): "/proof /dispute /privacy /forgetme",
        gettext("Group admins"): "/settings /cancel /remove /bar /unbar",
    }
    listed = (joined([tagged("b", title), commands], " ") for title, commands in sections.items())
    games = (joined(frontend.help_lines()) for frontend in FRONTENDS.values())
    return Screen(paragraphs(*games, joined(listed), worthless_line()))
