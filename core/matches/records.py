"""Finished matches as records that anyone can check, and their earlier positions."""

from collections import Counter
from typing import Any

from core.games.chance import commitment
from core.games.protocol import By, Json
from core.games.records import BadRecord, RecordedMove, make_record, replay, verify
from core.games.registry import chance_of, engine_of
from core.models import Match, Status
from core.people.namesakes import told_apart


def record_of(match: Match) -> Json:
    if match.status != Status.FINISHED:
        raise ValueError("a record reveals the secret, so only a finished match has one")
    moves = match.moves.order_by("number").values_list("seat", "move", "by", "throws")
    return make_record(
        match.game,
        match.rules,
        list(zip(told_apart(match.seated), (seat.luck for seat in match.seated), strict=True)),
        bytes.fromhex(match.secret),
        [RecordedMove(seat, move, By(by), tuple(throws)) for seat, move, by, throws in moves],
        match.reason,
        [seat.points for seat in match.seated],
    )


def is_public(match: Match) -> bool:
    """Whether its record is free of Telegram ids."""
    return not any(seat.luck_holds_id for seat in match.seated)


def may_go_to(match: Match, chat_id: int) -> bool:
    """For a chat that has the match in reach: whether the record tells it no stranger's id.

    Those who played in a group are known there, until they are forgotten.
    """
    ids = {seat.player and seat.player.telegram_id for seat in match.seated if seat.luck_holds_id}
    return ids <= {chat_id} if match.venue.among_strangers else None not in ids


def file_name(match: Match) -> str:
    return f"{match.game}-{match.pk}.json"


def view_after(match: Match, move_number: int) -> Any:
    """What the public saw of a match after that move, so it is safe while live."""
    return engine_of(match).view(position_after(match, move_number), None)


def position_after(match: Match, move_number: int) -> Any:
    """The whole state, hidden cards included."""
    game, chance = engine_of(match), chance_of(match)
    state = game.start(match.rules, len(match.seated), chance)
    moves = match.moves.filter(number__lte=move_number).order_by("number")
    for seat, move in moves.values_list("seat", "move"):
        state = game.play(state, seat, move, chance).state
    return state


def fault_in(match: Match) -> str | None:
    """The first thing wrong with a finished match's secret, moves or ledger rows."""
    record = record_of(match)
    if commitment(chance_of(match).secret) != match.commitment:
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
        if match.venue.pays_on(frame.number)
    )
    booked = match.transfers.filter(reverses=None).values_list("payer", "payee", "amount", "round")
    return None if Counter(booked) == owed else "the ledger does not hold what the moves paid"
