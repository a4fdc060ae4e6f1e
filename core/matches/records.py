"""Finished matches as records that anyone can check."""

from core.accounts.namesakes import told_apart
from core.games.protocol import By, Json
from core.games.records import RecordedMove, make_record
from core.models import Match, Status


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
    return ids <= {chat_id} if match.direct else None not in ids


def file_name(match: Match) -> str:
    return f"{match.game}-{match.pk}.json"
