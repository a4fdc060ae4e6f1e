"""Sitting down, getting up, and a lobby's start."""

import unicodedata
from dataclasses import replace

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from core.games.chance import LUCK_LENGTH, Chance
from core.games.protocol import CANCELLED, JOIN, LEAVE, By
from core.games.registry import chance_of, engine_of, policy_of
from core.matches import admission, deadlines, permissions, queued, stakes
from core.matches.admission import Way
from core.matches.changes import publish
from core.matches.finish import DECLINED, EMPTIED, finish
from core.matches.moves import play, quit_match
from core.models import Group, Match, Offer, Player, Seat, Status
from core.models.locks import lock_group, locked_match
from core.people import cooling_off
from core.people.namesakes import told_apart
from core.refusals import Refused, Why


@transaction.atomic
def join(
    match_id: int, player: Player, luck: str, member: bool | None = None, commitment: str = ""
) -> Match:
    """`member` says whether the player is in the group, if Telegram has.

    One who gives the lobby's `commitment` has seen it, and need not wait for the chat to show it.
    """
    for group_id in Match.objects.filter(pk=match_id).values_list("group", flat=True):
        lock_group(group_id)
    with locked_match(match_id) as match:
        if not match.is_open:
            raise Refused(Why.MATCH_OVER)
        if match.status == Status.LOBBY and match.unshown_since and commitment != match.commitment:
            # The commitment has to be public before anyone else's luck is known.
            raise Refused(Why.LOBBY_NOT_SHOWN)
        seat = seat_player(match, player, luck, Way.JOINING, member)
        if match.status == Status.LIVE:
            play(match, seat, JOIN, By.PLAYER)
        else:
            seats_changed(match)
        return match


def seat_player(match: Match, player: Player, luck: str, way: Way, member: bool | None) -> Seat:
    if own := match.seat_of(player.telegram_id or 0):
        raise Refused(Why.HAS_LEFT if own.left else Why.ALREADY_SEATED)
    if match.challenged and player not in (match.challenged, match.opener):
        raise Refused(Why.CHALLENGE_FOR_ANOTHER, name=_named(match.challenged, match))
    admission.require(match, player, way, member)
    if player == match.challenged and admission.refusal(match, match.opener, Way.JOINING):
        raise Refused(Why.OPPONENT_UNAVAILABLE)
    return add_seat(match, player=player, luck=checked_luck(luck))


def checked_luck(luck: str) -> str:
    luck = unicodedata.normalize("NFC", luck)
    if len(luck) > LUCK_LENGTH or "\0" in luck or luck.splitlines() != [luck]:
        raise Refused(Why.BAD_LUCK, length=LUCK_LENGTH)
    return luck


def add_seat(match: Match, player: Player | None = None, luck: str = "", level: str = "") -> Seat:
    if len(match.seated) >= engine_of(match).max_seats:
        raise Refused(Why.TABLE_FULL)
    seat = match.seats.create(number=len(match.seated), player=player, luck=luck, computer=level)
    match.seated.append(seat)
    return seat


def has_length_to_choose(match: Match) -> bool:
    """Not so a search, which is paired by its terms, nor an offer that has its second player."""
    if not policy_of(match.game).has_quick_game:
        return False
    if not match.venue.by_offer:
        return True
    invitation = hasattr(match, "offer") and match.offer.kind == Offer.Kind.INVITATION
    return invitation and not match.challenged_id


def require_length(match: Match, quick: bool | None) -> None:
    """`quick` is the length that a player was shown, if any was."""
    if quick not in (None, policy_of(match.game).variant(match.rules).quick):
        raise Refused(Why.TERMS_CHANGED)


def set_length(match_id: int, telegram_id: int, *, quick: bool) -> None:
    with locked_match(match_id) as match:
        _check_opener(match, telegram_id)
        policy = policy_of(match.game)
        if not has_length_to_choose(match):
            raise Refused(Why.OLD_BUTTON)
        terms = replace(policy.variant(match.rules), quick=quick)
        match.rules = policy.settings(match.rate_version, match.rate, terms)
        publish(match)


def add_computer(match_id: int, telegram_id: int) -> None:
    with locked_match(match_id) as match:
        _check_opener(match, telegram_id)
        if not (level := policy_of(match.game).lobby_computer):
            raise Refused(Why.OLD_BUTTON)
        add_seat(match, level=level)
        seats_changed(match)


def remove_computer(match_id: int, telegram_id: int) -> None:
    with locked_match(match_id) as match:
        _check_opener(match, telegram_id)
        computers = [seat for seat in match.seated if seat.computer]
        if not computers:
            raise Refused(Why.OLD_BUTTON)
        _vacate(match, computers[-1])


def leave(match_id: int, telegram_id: int, removed_by: Player | None = None) -> Match:
    """Leaves a lobby or a match. Leaving a duel is resigning it."""
    with locked_match(match_id) as match:
        seat = match.seat_of(telegram_id)
        if not match.is_open:
            raise Refused(Why.MATCH_OVER)
        if seat is None and match.challenged and match.challenged.telegram_id == telegram_id:
            finish(match, DECLINED)
            return match
        if seat is None or seat.left:
            raise Refused(Why.HAS_LEFT if seat else Why.NOT_SEATED)
        if match.status == Status.LOBBY:
            _vacate(match, seat)
            return match
        if removed_by:
            seat.removed_by = removed_by
            seat.save(update_fields=["removed_by"])
        quit_match(match, seat, By.AUTO if removed_by else By.PLAYER)
        return match


def unseat(player: Player, group: Group | None) -> None:
    """Takes a player out of the lobbies of one group or of all, and ends challenges to them."""
    lobbies = Match.objects.filter(Q(seats__player=player) | Q(challenged=player))
    lobbies = lobbies.filter(Q(group=group) if group else Q(), status=Status.LOBBY)
    for match_id in sorted(set(lobbies.values_list("pk", flat=True))):
        with locked_match(match_id) as match:
            if match.status != Status.LOBBY:
                continue
            if match.challenged == player:
                finish(match, CANCELLED)
            elif seat := match.seat_of(player.telegram_id or 0):
                _vacate(match, seat)


def go(match_id: int, telegram_id: int, admin: bool | None = False) -> Match:
    """`admin` says whether they are one of the group's Telegram admins, if that is known."""
    with locked_match(match_id) as match:
        _check_waiting(match)
        if match.opener.telegram_id != telegram_id:
            permissions.require_admin(
                admin, Why.NOT_OPENER, name=_named(match.opener, match), or_admin=True
            )
        if len(match.seated) < engine_of(match).min_seats:
            raise Refused(Why.TOO_FEW)
        _start_if_admitted(match)
        return match


def seats_changed(match: Match) -> None:
    players = [match.challenged, *(seat.player for seat in match.seated)]
    stakes.set_friendly(match, match.has_computer or bool(cooling_off.until(players)))
    if policy_of(match.game).starts_when_full and len(match.seated) == engine_of(match).max_seats:
        _start_if_admitted(match)
        return
    match.deadline = match.due_at = timezone.now() + deadlines.lobby_lifetime(match)
    publish(match)


def _check_waiting(match: Match) -> None:
    if match.status != Status.LOBBY:
        raise Refused(Why.ALREADY_STARTED if match.is_open else Why.MATCH_OVER)


def _check_opener(match: Match, telegram_id: int) -> None:
    _check_waiting(match)
    if match.opener.telegram_id != telegram_id:
        raise Refused(Why.NOT_OPENER, name=_named(match.opener, match))


def _named(player: Player, match: Match) -> str:
    return told_apart([player, *match.seated])[0]


def _vacate(match: Match, seat: Seat) -> None:
    match.seated.remove(seat)
    seat.delete()
    for later in match.seated[seat.number :]:
        later.number -= 1
        later.save(update_fields=["number"])
    players = [each.player for each in match.seated if each.player]
    if players:
        match.opener = players[0]
        seats_changed(match)
    else:
        finish(match, EMPTIED)


def _start_if_admitted(match: Match) -> None:
    """Whoever has since been banned or paused, or has begun another fast duel, gets up."""
    stakes.require_time_to_leave(match)
    admission.lock_players(match)
    for seat in match.seated:
        if seat.player and admission.refusal(match, seat.player, Way.JOINING):
            _vacate(match, seat)
            return
    start(match)


def start(match: Match) -> None:
    """The lobby is locked, and all in it have just been admitted."""
    game = engine_of(match)
    chance = Chance.from_lucks(chance_of(match).secret, [seat.luck for seat in match.seated])
    state = game.start(match.rules, len(match.seated), chance)
    turn = game.turn(state)
    assert turn, "no game is over before its first move"
    match.salt, match.state = chance.salt, game.dump(state)
    match.status, match.started_at = Status.LIVE, timezone.now()
    deadlines.await_decision(match, turn)
    if forced := game.forced_move(state):
        play(match, match.seated[turn.seat], forced, By.AUTO)
    else:
        publish(match)


def may_stay(match: Match, player: Player) -> bool:
    seat = match.seat_of(player.telegram_id or 0)
    return seat is not None and LEAVE in match.queued_by(seat.number)


@transaction.atomic
def stay(match_id: int, player: Player, member: bool | None = None) -> bool:
    """False if they have no leave to take back. A go that was thrown for them stands."""
    left = Seat.objects.filter(match=match_id, player=player, left=True)
    group_id = left.values_list("match__group", flat=True).first()
    if group_id is None:
        return False
    lock_group(group_id)
    with locked_match(match_id) as match:
        seat = match.seat_of(player.telegram_id or 0)
        if not (match.status == Status.LIVE and seat and queued.take(match, LEAVE, seat.number)):
            return False
        # Since leaving they have been free to do what a seated player is not.
        admission.require(match, player, Way.JOINING, member)
        seat.left = False
        seat.save(update_fields=["left"])
        publish(match)
        return True
