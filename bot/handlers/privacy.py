"""What is kept, and being forgotten."""

from django.utils.translation import gettext

from bot.handlers.ask import Ask
from bot.screens.privacy import forget_question, privacy_screen
from bot.screens.refusals import Objection
from bot.screens.screen import Screen
from bot.screens.text import fill
from core.models import Player
from core.services import forgetting


def explain(ask: Ask) -> None:
    ask.reply(privacy_screen())


def ask_again(ask: Ask) -> None:
    ask.reply(forget_question(ask.player))


def decide(ask: Ask) -> None:
    player = Player.objects.filter(pk=ask.number(0), telegram_id=ask.user.id).first()
    if player is None:
        raise Objection(gettext("That question is for someone else."))
    with ask.chat_language():
        if ask.word(1) != "yes":
            forgetting.withdraw(player)
            text = gettext("Nothing has been removed.")
        elif forgetting.request(player):
            text = gettext("Done: your name and Telegram id are gone from my records.")
        else:
            text = gettext(
                "I will forget you as soon as your live matches are over "
                "and the open cases about your matches are decided."
            )
        ask.show(Screen(fill(text)))
