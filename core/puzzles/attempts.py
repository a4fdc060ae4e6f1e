"""Beginning a puzzle, moving in it and giving it up. The chat and the app share each attempt."""

from collections.abc import Sequence
from datetime import date, timedelta
from enum import Enum, auto
from typing import Protocol

from django.db import transaction

from core.games.protocol import IllegalMove
from core.models import Player, PuzzleAttempt
from core.puzzles import choosing, in_groups
from core.refusals import Refused, Why

Result = PuzzleAttempt.Result


class Verdict(Enum):
    WRONG = auto()
    RIGHT = auto()
    SOLVED = auto()


class Judge(Protocol):
    def difficulties(self) -> choosing.Difficulties: ...

    def verdict(self, puzzle: str, moves: Sequence[str]) -> Verdict:
        """On the last of the solver's own moves. Raises `IllegalMove`."""


@transaction.atomic
def daily(judge: Judge, player: Player) -> PuzzleAttempt:
    _lock(player)
    day, puzzles = choosing.today(), judge.difficulties()
    todays = player.puzzle_attempts.filter(day=day)
    if (attempt := todays.first()) and attempt.puzzle in puzzles:
        return attempt
    # An upgrade may have withdrawn its puzzle.
    todays.delete()
    return player.puzzle_attempts.create(day=day, puzzle=choosing.of_day(puzzles, day))


@transaction.atomic
def another(judge: Judge, player: Player) -> PuzzleAttempt:
    """The one that they have left open, or else a new one."""
    _lock(player)
    puzzles = judge.difficulties()
    for attempt in player.puzzle_attempts.filter(day=None, result=Result.OPEN):
        if attempt.puzzle in puzzles:
            return attempt
    return player.puzzle_attempts.create(puzzle=choosing.near_level(puzzles, player))


def find(judge: Judge, player: Player, attempt_id: int) -> PuzzleAttempt:
    """A daily puzzle that was left open for too long comes back as an ordinary one."""
    attempt = player.puzzle_attempts.filter(pk=attempt_id).first()
    if attempt is None or attempt.puzzle not in judge.difficulties():
        raise Refused(Why.OLD_BUTTON)
    if attempt.is_open and attempt.day and _has_lapsed(player, attempt.day):
        player.puzzle_attempts.filter(pk=attempt.pk, result=Result.OPEN).update(day=None)
        attempt.refresh_from_db()
    return attempt


@transaction.atomic
def move(
    judge: Judge, player: Player, attempt_id: int, turn: int, tried: str
) -> tuple[PuzzleAttempt, bool]:
    """Says too whether it was wrong. A move for another turn, as from a second tap, is ignored."""
    _lock(player)
    attempt = find(judge, player, attempt_id)
    if not attempt.is_open or turn != len(attempt.moves):
        return attempt, False
    try:
        verdict = judge.verdict(attempt.puzzle, [*attempt.moves, tried])
    except IllegalMove:
        raise Refused(Why.ILLEGAL_MOVE) from None
    if verdict is Verdict.WRONG:
        attempt.missed = sorted({*attempt.missed, turn})
    else:
        attempt.moves.append(tried)
    if verdict is Verdict.SOLVED:
        attempt.result = Result.SOLVED
    attempt.save()
    if attempt.solved and attempt.day:
        in_groups.count_again(player, attempt.day)
    return attempt, verdict is Verdict.WRONG


@transaction.atomic
def give_up(judge: Judge, player: Player, attempt_id: int) -> PuzzleAttempt:
    _lock(player)
    attempt = find(judge, player, attempt_id)
    if attempt.is_open:
        attempt.result = Result.GIVEN_UP
        attempt.save()
    return attempt


def streak(player_id: int, day: date) -> int:
    """Daily puzzles solved in a row up to that day, whose own breaks it only if given up."""
    dailies = PuzzleAttempt.objects.filter(player=player_id, day__lte=day)
    results = dict(dailies.values_list("day", "result"))
    if results.get(day, Result.OPEN) == Result.OPEN:
        day -= timedelta(days=1)
    days = 0
    while results.get(day - timedelta(days=days)) == Result.SOLVED:
        days += 1
    return days


def _has_lapsed(player: Player, day: date) -> bool:
    """One begun before midnight can be finished after it, but no gap in a streak is filled in."""
    overdue = choosing.today() > day + timedelta(days=1)
    return overdue or player.puzzle_attempts.filter(day__gt=day).exists()


def _lock(player: Player) -> None:
    """Forgetting takes the same lock, so it leaves no attempt behind."""
    known = Player.objects.select_for_update(no_key=True).exclude(telegram_id=None)
    if not known.filter(pk=player.pk).values_list("pk"):
        raise Refused(Why.JUST_FORGOTTEN)
