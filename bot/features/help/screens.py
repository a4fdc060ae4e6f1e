"""What the bot is, and what it can do."""

from django.utils.translation import gettext

from bot.games.dragon.lesson.course import lesson_link
from bot.ui.screen import Button, Screen, button
from bot.ui.text import fill, paragraphs
from core.models import GameName
from core.policies.terms import Terms

ADDED_BY_LINK = "added"


def worthless_line() -> str:
    return fill(gettext("Points are just for fun: they cannot be bought, given or cashed out."))


def welcome_screen(bot_name: str, private: bool) -> Screen:
    about = gettext(
        "Hello! I am <b>Dragonbowl</b>, and I run two games.\n\n"
        "🎲 <b>Chinchirorin</b>: three dice in a bowl, the banker against the table.\n"
        "🐉 <b>Five Elements Dragon</b>: a duel of cards and dragons for five towers."
    )
    buttons = [
        [button(f"🎲 {GameName.CHINCHIRORIN.label}", "open", GameName.CHINCHIRORIN.value)],
        [button(f"🐉 {GameName.DRAGON.label}", "open", GameName.DRAGON.value)],
        [
            button(gettext("📖 Rules"), "rules"),
            lesson_link(bot_name),
        ],
    ]
    if private:
        invite = f"https://t.me/{bot_name}?startgroup={ADDED_BY_LINK}"
        buttons.append([Button(gettext("👥 Add me to a group"), url=invite)])
    return Screen(paragraphs(fill(about), worthless_line()), buttons)


def levels_screen(terms: Terms) -> Screen:
    levels = {"easy": gettext("Easy"), "normal": gettext("Normal"), "hard": gettext("Hard")}
    # Cut to fit a button's data. What was out of range still is.
    numbers = ["" if number is None else min(number, 10**9) for number in (terms.rate, terms.clock)]
    rest = "quick" if terms.quick else "full", *numbers
    return Screen(
        fill(gettext("Here you play the computer. How strong should it be?")),
        [[button(label, "open", "dragon", level, *rest) for level, label in levels.items()]],
    )


def help_screen() -> Screen:
    text = gettext(
        "<b>Play</b>\n"
        "/dice opens a table: <code>/dice 50 15s</code>\n"
        "/dragon opens a duel: <code>/dragon quick 12h</code>\n"
        "<code>/dragon easy</code> plays the computer\n"
        "/board brings the match back down\n\n"
        "<b>Instead of the buttons</b>\n"
        "/join · /leave · /go starts a table\n"
        "/roll throws the dice\n"
        "/hand · /move · /pass · /resign in a duel\n\n"
        "<b>Learn</b>\n"
        "/start · /help · /rules · /learn · /rates\n\n"
        "<b>Standing</b>\n"
        "/points · /top · /stats\n\n"
        "<b>Fair play</b>\n"
        "/proof · /dispute · /privacy · /forgetme\n\n"
        "<b>Group admins</b>\n"
        "/settings · /cancel · /remove"
    )
    return Screen(paragraphs(fill(text), worthless_line()))
