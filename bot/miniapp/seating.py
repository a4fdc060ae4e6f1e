"""Opening matches and taking seats from the app. These run on a database thread."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from telegram import Chat, User

from bot.dispatch.private_results import group_chat
from bot.features.lobby.seats import note_start
from bot.features.lobby.terms import read_terms
from bot.messages import tracking
from bot.miniapp import lobbies, reading
from bot.miniapp.refusals import ApiWhy
from bot.routing.interaction import meet
from bot.routing.parsing import folded
from bot.ui.board_links import key_of
from core.finding import offers, search
from core.games.policy import Terms
from core.games.protocol import Json
from core.games.registry import has_aids, policy_of
from core.matches import lobby, open_boards, opening, rematches
from core.models import Group, Match, Offer, Player, Status
from core.models.locks import lock_group, locked_match
from core.models.matches import OPEN
from core.people import groups
from core.refusals import Refused, Why

# At a table that seats more than two.
COMPUTERS = 2
LEVEL_SHAPE = 'JSON: {"level": "hard"}, after a duel with the computer'

Offering = Callable[[Player, str, Terms], Match]


@transaction.atomic
def play_computer(game: str, words: list[str], user: User, luck: str) -> Json:
    """The match is the private chat's, where it can go on."""
    policy, player, terms = policy_of(game), meet(user), _terms(game, words)
    level = terms.computer or policy.lobby_computer or policy.levels[0]
    terms = replace(terms, computer=level, computers=min(COMPUTERS, policy.engine.max_seats - 1))
    group = groups.meet_group(user.id, "", True, player.language)
    match = _open(group, player, luck, terms)
    if match.status == Status.LOBBY:
        note_start(lobby.go(match.pk, user.id))
    return _key(match)


def offer(put_out: Offering, game: str, words: list[str], user: User, luck: str) -> Json:
    """An invitation or a search."""
    return _key(put_out(meet(user), luck, _terms(game, words)))


def group_of_rematch(key: str, user: User) -> Chat | None:
    return _group(_played_by(key, user))


def group_of_lobby(key: str, user: User) -> Chat | None:
    return _group(_open_to(key, user))


def rematch(key: str, user: User, luck: str, member: bool | None, level: str) -> Json:
    """A `level` takes the place of the computer's last one."""
    before, player = _played_by(key, user), meet(user)
    terms = rematches.terms_for(before, player)
    if level and not (has_aids(before) and level in policy_of(before.game).levels):
        raise Refused(ApiWhy.BAD_REQUEST, shape=LEVEL_SHAPE)
    terms = replace(terms, computer=level or terms.computer)
    with transaction.atomic():
        # Of two who ask at once, the second then finds the first one's lobby.
        offers.lock() if before.venue.by_offer else lock_group(before.group_id)
        own = Match.objects.filter(previous=before, status__in=OPEN, seats__player=player)
        if has_aids(before):
            own = own.filter(seats__computer=terms.computer)
        if match := own.first():
            return _key(match)
        if before.venue.by_offer:
            return _key(offers.rematch(before, player, luck))
        if joined := _join_rematch(before, player, luck, member):
            return joined
        match = _open(before.group, player, luck, terms, before, member)
        if match.status == Status.LOBBY and sum(not s.computer for s in before.seated) == 1:
            # New stakes have to be read first, in the lobby.
            with suppress(Refused):
                note_start(lobby.go(match.pk, user.id))
        return _key(match)


def _join_rematch(before: Match, player: Player, luck: str, member: bool | None) -> Json | None:
    """Someone who has not seen its lobby's terms or commitment is sent there with no seat yet."""
    try:
        if not (waiting := rematches.lobby_to_join(before)):
            return None
        note_start(match := lobby.join(waiting.pk, player, luck, member))
    except Refused as refused:
        unseen = rematches.lobby_after(before)
        if not unseen or refused.why not in (Why.TERMS_CHANGED, Why.LOBBY_NOT_SHOWN):
            raise
        same_terms = refused.why == Why.LOBBY_NOT_SHOWN
        return _key(unseen) | ({"commitment": unseen.commitment} if same_terms else {})
    return _key(match)


def join(
    key: str, user: User, luck: str, member: bool | None, commitment: str, quick: bool | None
) -> Json:
    """`quick` is the length that they were shown, if any was."""
    match, player = _open_to(key, user), meet(user)
    if match.venue.by_offer:
        return _key(offers.accept(match.offer.token, player, luck, quick))
    with transaction.atomic():
        lock_group(match.group_id)
        with locked_match(match.pk) as match:
            _require_waiting(match)
            lobby.require_length(match, quick)
            note_start(lobby.join(match.pk, player, luck, member, commitment))
    return _key(match)


def leave(key: str, user: User) -> Json:
    """Never a match that has just begun, which would be resigning it."""
    with locked_match(reading.find(key).pk) as match:
        _require_waiting(match)
        return _key(lobby.leave(match.pk, user.id))


@transaction.atomic
def start(key: str, user: User) -> Json:
    note_start(match := lobby.go(_played_by(key, user).pk, user.id))
    return _key(match)


def ready(key: str, user: User, luck: str) -> Json:
    return _key(offers.ready(reading.find(key).pk, meet(user), luck))


def set_length(key: str, user: User, luck: str, quick: bool) -> Json:
    """A search gives way to a new one."""
    match = _played_by(key, user)
    _require_waiting(match)
    if lobbies.kind_of(match) == Offer.Kind.SEARCH:
        return _key(search.find(meet(user), luck, replace(search.terms_of(match), quick=quick)))
    lobby.set_length(match.pk, user.id, quick=quick)
    return _key(match)


def _key(match: Match) -> Json:
    return {"key": key_of(match)}


def _terms(game: str, words: list[str]) -> Terms:
    return read_terms(game, folded(" ".join(words)).split())


def _group(match: Match) -> Chat | None:
    """The chat that a player must still be in, if there is one."""
    return group_chat(match.group.chat_id or 0) if match.venue.in_group_chat else None


def _require_waiting(match: Match) -> None:
    if match.status != Status.LOBBY:
        raise Refused(Why.ALREADY_STARTED if match.is_open else Why.MATCH_OVER)


def _played_by(key: str, user: User) -> Match:
    """Anyone may have the key."""
    match = reading.find(key)
    if match.seat_of(user.id) is None:
        raise Refused(Why.NOT_SEATED)
    return match


def _open_to(key: str, user: User) -> Match:
    match = reading.find(key)
    if not lobbies.is_invited(match, user.id):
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
