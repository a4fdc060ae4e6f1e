"""Checking stored matches against their moves, and the ledger and ratings against both.

A finding says where a match is wrong and never what it holds, so it is safe for live ones.
"""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from core.competitions import season_scores
from core.db.snapshots import snapshot
from core.games.chance import Chance, commitment
from core.games.protocol import CANCELLED, JOIN, IllegalMove
from core.games.registry import chance_of, engine_of
from core.ledger import corrections, points, rating_history
from core.models import AuditEntry, Group, Match, Move, Season, Status, Transfer

LEDGER_COLUMNS = ("key", "group_id", "payer_id", "payee_id", "amount", "round")


class Unsound(Exception):
    """Something wrong with a match, past which it cannot be followed."""


def findings() -> Iterator[str]:
    for pk in list(Match.objects.order_by("pk").values_list("pk", flat=True)):
        with snapshot():
            found = [
                fault for match in Match.objects.filter(pk=pk) for fault in faults_in_match(match)
            ]
        yield from (f"match {pk}: {fault}" for fault in found)
    for group in Group.objects.order_by("pk"):
        with snapshot():
            found = [*_faults_in_balances(group), *_faults_in_corrections(group)]
        yield from (f"group {group.pk}: {fault}" for fault in found)
    for season in Season.objects.order_by("pk"):
        with snapshot():
            found = list(season_scores.faults_in(season))
        yield from (f"season {season.pk}: {fault}" for fault in found)
    with snapshot():
        found = list(rating_history.faults())
    yield from found


def faults_in_match(match: Match) -> list[str]:
    faults: list[str] = []
    moves = list(match.moves.order_by("number"))
    booked = list(match.transfers.all())
    try:
        if commitment(chance_of(match).secret) != match.commitment:
            raise Unsound("the secret does not match the commitment")
        if match.status in (Status.LIVE, Status.FINISHED):
            state, owed = _replay(match, moves)
            faults += _faults_in_state(match, state)
            faults += _faults_in_payments(owed, booked)
        elif moves or booked or match.state:
            faults.append("it never began, yet has moves, a state or ledger rows")
    except Unsound as fault:
        faults.append(str(fault))
    except Exception as error:
        # Damage can break an engine in any way, and its message might quote a hand.
        faults.append(f"it cannot be replayed ({type(error).__name__})")
    if match.is_open and not (match.due_at or match.set_aside_at):
        faults.append("it is open, but no clock will ever look at it")
    return [*faults, *_faults_in_reversals(match, booked)]


def _replay(match: Match, moves: list[Move]) -> tuple[Any, list[Transfer]]:
    if [move.number for move in moves] != list(range(1, match.move_count + 1)):
        raise Unsound(f"its {len(moves)} moves are not numbered 1 to {match.move_count}")
    joiners = {move.seat for move in moves if move.move == JOIN}
    lucks = [seat.luck for seat in match.seated if seat.number not in joiners]
    game, chance = engine_of(match), chance_of(match)
    if Chance.from_lucks(chance.secret, lucks).salt != match.salt:
        raise Unsound("the salt is not made of the players' lucks")
    state = game.start(match.rules, len(lucks), chance)
    owed: list[Transfer] = []
    for move in moves:
        try:
            played = game.play(state, move.seat, move.move, chance)
        except IllegalMove:
            raise Unsound(f"move {move.number} is illegal") from None
        if list(played.throws) != move.throws:
            raise Unsound(f"move {move.number} has other throws than chance gives")
        if _as_saved(list(played.events)) != move.events:
            raise Unsound(f"move {move.number} has other events than the rules give")
        owed += points.transfers_for(match, move.number, played.payments)
        state = played.state
    return state, owed


def _faults_in_state(match: Match, state: Any) -> Iterator[str]:
    game = engine_of(match)
    lacking = set(game.added_keys) - set(match.state or ())
    replayed = {key: value for key, value in game.dump(state).items() if key not in lacking}
    if _as_saved(replayed) != match.state:
        yield "the saved state is not what the moves lead to"
    if match.status == Status.LIVE:
        if game.turn(state) != (match.turn, match.turn_seat):
            yield "the saved turn is not what the moves lead to"
        return
    outcome = game.outcome(state)
    if match.reason != (outcome.reason if outcome else CANCELLED):
        yield "the result is not what the moves lead to"
    if [seat.points for seat in match.seated] != list(game.points(state)):
        yield "the seats' points are not what the moves lead to"
    winner = outcome.winner if outcome else None
    for seat in match.seated:
        if (seat.rating_change is None) != (match.rated_number is None):
            yield f"it and seat {seat.number} disagree on whether it was rated"
        elif match.rated_number and seat.lost != (winner not in (None, seat.number)):
            yield f"seat {seat.number} was rated on another result than the moves lead to"


def _faults_in_payments(owed: list[Transfer], booked: list[Transfer]) -> Iterator[str]:
    due = Counter(map(_row, owed))
    paid = Counter(_row(transfer) for transfer in booked if not transfer.reverses_id)
    for key, *_ in due - paid:
        yield f"payment {key} is not in the ledger as the moves made it"
    for key, *_ in paid - due:
        yield f"ledger row {key} is no payment that the moves made"


def _faults_in_reversals(match: Match, booked: list[Transfer]) -> Iterator[str]:
    payments = {transfer.pk: transfer for transfer in booked if not transfer.reverses_id}
    undone = {transfer.reverses_id: transfer for transfer in booked if transfer.reverses_id}
    for pk, back in undone.items():
        paid = payments.get(pk)
        mirror = (back.group_id, back.payee_id, back.payer_id, back.amount, back.round)
        if paid is None or _row(paid)[1:] != mirror:
            yield f"ledger row {back.key} does not undo the payment that it reverses"
    standing = [paid for pk, paid in payments.items() if pk not in undone]
    if match.voided_at and standing:
        yield "it is void, but some of its payments stand"
    reversed_rounds = {back.round for back in undone.values()}
    for number in sorted({paid.round or 0 for paid in standing if paid.round in reversed_rounds}):
        yield f"round {number} is only partly reversed"


def _faults_in_balances(group: Group) -> Iterator[str]:
    """What players are shown, against the rows of the group's own matches and corrections."""
    expected: Counter[int] = Counter()
    for own in (Q(match__group=group), Q(match=None, group=group)):
        rows = Transfer.objects.filter(own).values_list("payer", "payee", "amount")
        for payer, payee, amount in rows:
            expected[payer] -= amount
            expected[payee] += amount
    if Counter({player.pk: won for player, won in points.standings(group)}) != expected:
        yield "the balances are not the sum of its matches' ledger rows"


def _faults_in_corrections(group: Group) -> Iterator[str]:
    """Only the audit log vouches for a row that no match made."""
    entries = AuditEntry.objects.filter(action=corrections.CORRECTED, details__group=group.pk)
    logged = {int(pk): details for pk, details in entries.values_list("subject_id", "details")}
    for transfer in group.transfers.filter(match=None).order_by("pk"):
        if logged.pop(transfer.pk, None) != corrections.details_of(transfer):
            yield f"ledger row {transfer.key} is no correction that the audit log has"
    for pk in logged:
        yield f"the correction logged as transfer {pk} is not in the ledger"


def _row(transfer: Transfer) -> tuple[Any, ...]:
    return tuple(getattr(transfer, column) for column in LEDGER_COLUMNS)


def _as_saved(value: object) -> Any:
    return json.loads(json.dumps(value, default=dict))
