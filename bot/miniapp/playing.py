"""What a player does from the live board. All but `move_held` run on a database thread."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.db import transaction
from telegram import Chat, User

from bot.dispatch.private_results import group_chat
from bot.features.lobby.seats import note_start
from bot.features.lobby.terms import read_terms
from bot.messages import tracking
from bot.miniapp import reading
from bot.miniapp.state import State
from bot.routing.interaction import meet, name_of_user
from bot.routing.parsing import folded
from bot.ui import board_links
from bot.ui.text import language_of
from core.db.retry import DATABASE_ERRORS
from core.finding import offers
from core.games.policy import Terms
from core.games.protocol import Json
from core.games.registry import policy_of
from core.matches import (
    computer,
    failures,
    lobby,
    moves,
    open_boards,
    opening,
    rematches,
)
from core.models import Group, Match, Move, Player, Seat, Status
from core.models.locks import locked_match
from core.models.matches import OPEN
from core.people import groups, players
from core.refusals import Refused, Why

# At a table that seats more than two.
COMPUTERS = 2


def move(key: str, user: User, decision: int, text: str) -> State:
    match_id = board_links.match_id_in(key)
    try:
        match, seat, made, _ = moves.make_move(
            match_id, user.id, decision, text, check_key=partial(board_links.check, key)
        )
    except DATABASE_ERRORS:
        raise
    except Exception as error:
        # A wrong key learns nothing of the match, and leaves no mark on it.
        reading.find(key)
        if isinstance(error, Refused):
            moves.note_refusal(match_id, user.id, error.why)
        else:
            failures.note_failure(match_id)
        raise
    _keep_current(seat, user)
    return State(match, made)


def move_held(user: User, decision: int, text: str, match: Match) -> list[Move]:
    """The match was found by its key."""
    _, seat, made, _ = moves.move_in(match, user.id, decision, text, on_board=True)
    _keep_current(seat, user)
    return made


def _keep_current(seat: Seat, user: User) -> None:
    if seat.player:
        players.keep_current(seat.player, name_of_user(user), language_of(user.language_code))


def start_clock(key: str, decision: int) -> State:
    with locked_match(board_links.match_id_in(key)) as match:
        open_boards.show(match, decision)
    return State(match)


def hint(key: str, user: User) -> Json:
    return {"move": computer.hint(reading.find(key), user.id)}


@transaction.atomic
def play_computer(game: str, words: list[str], user: User, luck: str) -> Json:
    """The match is the private chat's, where it can go on."""
    policy, player = policy_of(game), meet(user)
    terms = read_terms(game, folded(" ".join(words)).split())
    level = terms.computer or policy.lobby_computer or policy.levels[0]
    terms = replace(terms, computer=level, computers=min(COMPUTERS, policy.engine.max_seats - 1))
    group = groups.meet_group(user.id, "", True, player.language)
    match = _open(group, player, luck, terms)
    if match.status == Status.LOBBY:
        note_start(lobby.go(match.pk, user.id))
    return {"key": board_links.key_of(match)}


def group_of_rematch(key: str, user: User) -> Chat | None:
    """The chat that they must still be in, if there is one."""
    before = _played_by(key, user)
    return group_chat(before.group.chat_id or 0) if before.venue.in_group_chat else None


@transaction.atomic
def rematch(key: str, user: User, luck: str, member: bool | None) -> Json:
    before = _played_by(key, user)
    player = meet(user)
    terms = rematches.terms_for(before, player)
    match = Match.objects.filter(previous=before, status__in=OPEN, seats__player=player).first()
    if match is None and before.venue.by_offer:
        match = offers.rematch(before, player, luck)
    elif match is None and (waiting := rematches.lobby_to_join(before)):
        note_start(match := lobby.join(waiting.pk, player, luck, member))
    elif match is None:
        match = _open(before.group, player, luck, terms, before, member)
        if match.status == Status.LOBBY and sum(not s.computer for s in before.seated) == 1:
            # New stakes have to be read first, in the lobby.
            with suppress(Refused):
                note_start(lobby.go(match.pk, user.id))
    return {"key": board_links.key_of(match)}


def _played_by(key: str, user: User) -> Match:
    """A rematch is only for those who played, since anyone may have the key."""
    match = reading.find(key)
    if match.seat_of(user.id) is None:
        raise Refused(Why.NOT_SEATED)
    return match


def _open(
    group: Group,
    player: Player,
    luck: str,
    terms: Terms,
    before: Match | None = None,
    member: bool | None = None,
) -> Match:
    match = opening.open_table(
        group, player, luck, terms, before.topic if before else None, group.private, member
    )
    tracking.put_up_board(match, tracking.thread_of(before) if before else None)
    note_start(match)
    # Their page goes there next, so no message is spent on their panel meanwhile.
    open_boards.open_board(match.seated[0])
    return match
