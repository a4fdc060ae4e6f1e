"""Going over a match again: its earlier positions, and whether it was honest."""

from collections import Counter
from typing import Any

from core.games.chance import commitment
from core.games.records import BadRecord, replay, verify
from core.matches.records import record_of
from core.models import Match


def view_after(match: Match, move_number: int) -> Any:
    """What the public saw of a match after that move, so it is safe while live."""
    game, chance = match.engine, match.chance
    state = game.start(match.rules, len(match.seated), chance)
    moves = match.moves.filter(number__lte=move_number).order_by("number")
    for seat, move in moves.values_list("seat", "move"):
        state = game.play(state, seat, move, chance).state
    return game.view(state, None)


def fault_in(match: Match) -> str | None:
    """The first thing wrong with a finished match's secret, moves or ledger rows."""
    record = record_of(match)
    if commitment(match.chance.secret) != match.commitment:
        return "the secret does not match the commitment that the lobby showed"
    try:
        verify(record)
    except BadRecord as error:
        return str(error)
    players = [seat.player_id for seat in match.seated]
    owed = Counter(
        (players[paid.payer], players[paid.payee], paid.amount, paid.round)
        for frame in replay(record)
        for paid in frame.payments
        if match.pays_on(frame.number)
    )
    booked = match.transfers.filter(reverses=None).values_list("payer", "payee", "amount", "round")
    return None if Counter(booked) == owed else "the ledger does not hold what the moves paid"
