"""What the bot is, and what it can do."""

from django.utils.translation import gettext

from bot.games.registry import FACES
from bot.ui.screen import Button, Screen, button
from bot.ui.text import fill, joined, paragraphs, tagged

ADDED_BY_LINK = "added"


def worthless_line() -> str:
    return fill(gettext("Points are just for fun: they cannot be bought, given or cashed out."))


def welcome_screen(bot_name: str, private: bool) -> Screen:
    faces = FACES.values()
    hello = fill(gettext("Hello! I am <b>Dragonbowl</b>, and I run these games."))
    lessons = [each for face in faces for each in face.lesson_buttons(bot_name)]
    buttons = [
        *([button(face.policy.label, "open", face.policy.name)] for face in faces),
        [button(gettext("📖 Rules"), "rules"), *lessons],
    ]
    if private:
        invite = f"https://t.me/{bot_name}?startgroup={ADDED_BY_LINK}"
        buttons.append([Button(gettext("👥 Add me to a group"), url=invite)])
    return Screen(
        paragraphs(hello, joined(face.about() for face in faces), worthless_line()), buttons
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
    games = (joined(face.help_lines()) for face in FACES.values())
    return Screen(paragraphs(*games, joined(listed), worthless_line()))
