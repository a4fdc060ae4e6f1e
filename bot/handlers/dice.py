"""Throwing the dice."""

from bot.handlers import finding
from bot.handlers.ask import Ask
from bot.handlers.turn import on_turn
from bot.screens.dice import own_result
from bot.screens.text import name_of
from core.games.chinchirorin.rules import THROW
from core.games.protocol import By
from core.models import GameName
from core.services.play import play


def throw(ask: Ask) -> None:
    if ask.tap_id:
        match_id = finding.tapped(ask)
    else:
        tables = finding.open_here(ask).filter(game=GameName.CHINCHIRORIN)
        match_id = finding.the_one(ask, finding.own(ask, tables), tables[:1])
    with on_turn(ask, match_id, GameName.CHINCHIRORIN) as (match, seat):
        moves = play(match, seat, THROW, By.PLAYER)
    if ask.tap_id:
        ask.tell(own_result(moves[0].events[0], [name_of(each) for each in match.seated]))
