"""What the chat and the app both say of an attempt."""

from datetime import date

from django.utils.translation import gettext, ngettext

from bot.games.registry import puzzles
from bot.ui.screen import start_link
from bot.ui.share_links import share_link
from core.models import PuzzleAttempt
from core.puzzles import attempts

# A `/start` link's payload, and the app's pages for the daily puzzle and for the others.
DAILY, ANOTHER = "puzzle", "puzzles"


def title(day: date | None) -> str:
    return gettext("Daily puzzle") if day else gettext("Puzzle")


def detail(puzzle: str, day: date | None) -> str:
    facts = {"level": puzzles().difficulties()[puzzle], "hardest": puzzles().hardest}
    difficulty = gettext("difficulty %(level)d/%(hardest)d") % facts
    return f"{day} · {difficulty}" if day else difficulty


def marks(attempt: PuzzleAttempt) -> str:
    """One for each turn: found at once, found after a miss, or not found."""
    found = ["🟨" if turn in attempt.missed else "🟩" for turn in range(len(attempt.moves))]
    left = 0 if attempt.solved else puzzles().turns(attempt.puzzle) - len(found)
    return "".join(found) + ("⬜" if attempt.is_open else "🟥") * left


def streak(days: int) -> str:
    """Empty for none."""
    words = ngettext("⚡ %(days)d day in a row", "⚡ %(days)d days in a row", days)
    return words % {"days": days} if days else ""


def score(attempt: PuzzleAttempt) -> str:
    days = attempts.streak(attempt.player_id, attempt.day) if attempt.day else 0
    return f"{marks(attempt)}  {streak(days)}".strip()


def can_share(attempt: PuzzleAttempt) -> bool:
    return bool(attempt.day) and not attempt.is_open


def sharing_link(attempt: PuzzleAttempt, bot_name: str) -> str:
    """It names no move, square or dragon."""
    told = f"🧩 Dragonbowl · {title(attempt.day)} {attempt.day}\n{score(attempt)}"
    return share_link(start_link(bot_name, DAILY), told)


def give_up_question(attempt: PuzzleAttempt) -> str:
    if attempt.day:
        return gettext("Give up and see the solution? Today will not count towards a streak.")
    return gettext("Give up and see the solution?")
