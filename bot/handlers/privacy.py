"""What is kept, and being forgotten."""

from django.utils.translation import gettext

from bot.handlers.ask import Ask
from bot.screens.privacy import forget_question, forgotten_line, privacy_screen, waiting_screen
from bot.screens.refusals import Objection
from bot.screens.screen import Screen
from bot.screens.text import fill
from core.models import Player
from core.services import cooling_off, forgetting


def explain(ask: Ask) -> None:
    ask.reply(privacy_screen())


def ask_again(ask: Ask) -> None:
    player = ask.player
    if player.forget_requested_at:
        ask.reply(_request(ask, player))
    else:
        ask.reply(forget_question(player, cooling_off.is_behind(player)))


def decide(ask: Ask) -> None:
    player = Player.objects.filter(pk=ask.number(0), telegram_id=ask.user.id).first()
    if player is None:
        if Player.objects.filter(pk=ask.number(0), telegram_id=None).exists():
            raise Objection(gettext("That request has been carried out, and cannot be undone."))
        raise Objection(gettext("That question is for someone else."))
    with ask.chat_language():
        if ask.word(1) == "yes":
            ask.show(_request(ask, player))
        else:
            forgetting.withdraw(player)
            ask.show(Screen(fill(gettext("Nothing has been removed."))))


def _request(ask: Ask, player: Player) -> Screen:
    if forgetting.request(player, ask.group, ask.topic):
        return Screen(fill(forgotten_line()))
    return waiting_screen(player, forgetting.waits_for(player))
