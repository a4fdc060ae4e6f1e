"""Simulated players, who go through the same services as real ones."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from core.db import prepared
from core.games.policy import Terms
from core.games.presentation import DemoPlan
from core.games.protocol import By
from core.games.registry import POLICIES, presentation_of
from core.matches import computer, deadlines, lobby, opening
from core.matches.moves import play
from core.models import Group, Match, Move, Player, Seat, Status
from core.models.locks import locked_match


def plans() -> dict[str, DemoPlan]:
    return {name: plan for name in POLICIES if (plan := presentation_of(name).demo)}


def start(group: Group, players: Sequence[Player], terms: Terms) -> Match:
    opener, *others = players
    match = opening.open_table(group, opener, str(opener.telegram_id), terms)
    with locked_match(match.pk) as match:
        deadlines.shown(match)
    for player in others:
        match = lobby.join(match.pk, player, str(player.telegram_id))
    return lobby.go(match.pk, opener.telegram_id or 0) if match.status == Status.LOBBY else match


def play_on(match: Match, rng: random.Random, last_turn: int | None = None) -> Match:
    with locked_match(match.pk) as match:
        while match.status == Status.LIVE and (last_turn is None or match.turn <= last_turn):
            seat = match.seated[match.turn_seat or 0]
            play(match, seat, *_choice(match, seat, rng))
        deadlines.shown(match)
    return match


def _choice(match: Match, seat: Seat, rng: random.Random) -> tuple[str, By]:
    plan = plans()[match.game]
    move = computer.best_move(match, seat, plan.level)
    if seat.computer:
        return move, By.COMPUTER
    return move, By.CLOCK if rng.random() < plan.time_out_share and match.is_timed else By.PLAYER


def backdate(match: Match, opened_at: datetime, rng: random.Random) -> None:
    """Gives a match that took a second the times that people would have taken."""
    now = match.started_at = opened_at + timedelta(seconds=rng.uniform(15, 90))
    clock = timedelta(seconds=match.clock)
    moves = list(match.moves.order_by("number"))
    turn, deadline = 0, now
    for move in moves:
        if move.turn != turn:
            turn, deadline = move.turn, now + clock
        if move.by == By.CLOCK:
            now = deadline + timedelta(seconds=rng.uniform(0.1, 0.4))
        elif move.by != By.AUTO:
            now += timedelta(seconds=rng.uniform(2, 12))
        timed = match.is_timed and move.by != By.COMPUTER
        times = {"made_at": now, "deadline": deadline if timed else None}
        prepared.update(Move, {"id": move.pk}, **times)
        if any(event.get("paid") for event in move.events):
            match.transfers.filter(key__startswith=f"{match.pk}:{move.number}:").update(
                created_at=now
            )
    match.transfers.filter(created_at__gt=now).update(created_at=now)
    match.opened_at, match.changed_at = opened_at, now
    match.ended_at = match.ended_at and now
    match.save()
