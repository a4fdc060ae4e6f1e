"""What is kept about a player."""

from django.utils.translation import gettext

from bot.screens.screen import Screen, button
from bot.screens.text import fill, paragraphs
from bot.screens.welcome import worthless_line
from core.models import Player


def privacy_screen() -> Screen:
    kept = gettext(
        "<b>What I keep</b>\n"
        "Your Telegram id, name and language; your matches, moves, lucky words, points and "
        "rating; your disputes and their notes; and any warning or ban. The staff of this bot can "
        "see them. Anyone with a match's replay link sees its players' names.\n\n"
        "<b>What I do not keep</b>\n"
        "Ordinary chat. A command or tap is stored only until I have dealt with it.\n\n"
        "/forgetme removes your name and Telegram id. Matches, lucky words and points stay, "
        "under no name, so that everyone else's still add up. If you are banned, a keyed hash of "
        "your id stays, so that the ban holds."
    )
    return Screen(paragraphs(fill(kept), worthless_line()))


def forget_question(player: Player) -> Screen:
    question = gettext(
        "Forget you for good? Your points and rating will no longer be yours, in any group. "
        "This cannot be undone."
    )
    return Screen(
        fill(question),
        [
            [button(gettext("Yes, forget me"), "forget", player.pk, "yes")],
            [button(gettext("No, keep everything"), "forget", player.pk, "no")],
        ],
    )
