"""Opening a table."""

from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext

from bot import posts, prompts
from bot.handlers import finding, panels
from bot.handlers.ask import Ask, is_person, meet
from bot.handlers.terms import read_terms
from bot.screens.refusals import Objection
from bot.screens.screen import Holds
from bot.screens.welcome import levels_screen
from core.games.dragon.computer import Level
from core.models import GameName
from core.services import opening, rematches
from core.services.opening import Terms
from core.services.refusals import Refused, Why

LEVELS_OFFERED_FOR = timedelta(days=1)


def dice(ask: Ask) -> None:
    _open(ask, read_terms(GameName.CHINCHIRORIN, ask.words), ask.topic)


def dragon(ask: Ask) -> None:
    if any(word.startswith("@") for word in ask.words):
        raise Objection(gettext("To challenge someone, send /dragon as a reply to their message."))
    terms = read_terms(GameName.DRAGON, ask.words)
    rival = ask.replied.from_user if ask.replied else None
    if rival and is_person(rival) and not terms.computer and not ask.private:
        terms = replace(terms, challenged=meet(rival))
    _open(ask, terms, ask.topic)


def from_button(ask: Ask) -> None:
    game, level = ask.word(0), ask.word(1)
    if game not in GameName.values or (level and (level not in list(Level) or game != "dragon")):
        raise Refused(Why.OLD_BUTTON)
    rate, clock = (ask.number(place) if ask.word(place) else None for place in (3, 4))
    _open(ask, Terms(GameName(game), rate, clock, ask.word(2) == "quick", level), ask.topic)


def rematch(ask: Ask) -> None:
    match = finding.tapped_here(ask)
    ask.about = None
    terms = rematches.terms_for(match, ask.player)
    if waiting := rematches.lobby_to_join(match):
        panels.sit_down(ask, waiting.pk, ask.luck)
    else:
        _open(ask, terms, match.topic)


def _open(ask: Ask, terms: Terms, topic: int | None) -> None:
    if ask.private and terms.game == GameName.DRAGON and not terms.computer:
        ask.reply(replace(levels_screen(terms), holds=Holds(at_most=LEVELS_OFFERED_FOR)))
        return
    match = opening.open_table(
        ask.group, ask.player, ask.luck, terms, topic, ask.asker.admin, ask.member
    )
    posts.put_up_board(match, ask.thread)
    if ask.tap_id:
        prompts.answered(ask.chat_id, ask.message_id, match.pk)
    panels.open_chosen_panels(match)
    ask.matches_touched.add(match.pk)
    if ask.tap_id:
        ask.tell(gettext("Your table is on its way."))
