"""Sitting down, getting up, and starting."""

from django.utils.translation import gettext

from bot.handlers import dragon, finding, panels
from bot.handlers.ask import Ask
from core.models import GameName, Match, Status
from core.services import lobby


def join(ask: Ask) -> None:
    if ask.tap_id:
        match_id = finding.tapped_here(ask).pk
    else:
        here = finding.open_here(ask)
        free = here.exclude(seats__player=ask.player)
        tables = free.filter(game=GameName.CHINCHIRORIN)
        lobbies = [
            m for m in free.filter(status=Status.LOBBY) if m.challenged in (None, ask.player)
        ]
        # Failing those, the newest says why there is no seat.
        match_id = finding.the_one(ask, lobbies, tables, here[:1])
    panels.sit_down(ask, match_id, ask.text or ask.luck)


def leave(ask: Ask) -> None:
    if ask.tap_id:
        match_id = finding.tapped(ask)
    else:
        here = finding.open_here(ask)
        challenges = here.filter(status=Status.LOBBY, challenged=ask.player)
        match_id = finding.the_one(ask, finding.own(ask, here), challenges, here[:1])
    if Match.objects.filter(pk=match_id, game=GameName.DRAGON, status=Status.LIVE).exists():
        # Leaving a duel is resigning it, which no late tap on a lobby's button should do.
        dragon.confirm_resigning(ask, match_id)
        return
    match = lobby.leave(match_id, ask.user.id)
    if ask.tap_id:
        staying = match.status == Status.LIVE
        ask.tell(gettext("You leave when this round ends.") if staying else gettext("You left."))


def go(ask: Ask) -> None:
    if ask.tap_id:
        match_id = finding.tapped_here(ask).pk
    else:
        here = finding.open_here(ask)
        lobbies = here.filter(status=Status.LOBBY)
        opened = lobbies.filter(opener=ask.player)
        dice = opened.filter(game=GameName.CHINCHIRORIN)
        others = lobbies.filter(game=GameName.CHINCHIRORIN) if ask.admin else lobbies.none()
        match_id = finding.the_one(ask, dice, opened, others, lobbies[:1], here[:1])
    lobby.go(match_id, ask.user.id, ask.asker.admin)


def add_computer(ask: Ask) -> None:
    lobby.add_computer(finding.tapped(ask), ask.user.id)
    ask.tell(gettext("With a computer at the table, no points move."))


def remove_computer(ask: Ask) -> None:
    lobby.remove_computer(finding.tapped(ask), ask.user.id)
