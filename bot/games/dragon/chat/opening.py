"""What is particular to opening a duel."""

from datetime import timedelta
from typing import Any

from django.utils.translation import gettext

from bot.ui.screen import Holds, Screen, button
from bot.ui.table_buttons import people_buttons
from bot.ui.text import fill
from core.games.policy import Terms

LEVELS_OFFERED_FOR = timedelta(days=1)
TERM_WORDS: dict[str, tuple[str, Any]] = {
    word: meaning
    for meaning, words in (
        (("quick", True), "quick nhanh クイック 短縮"),
        (("classic", True), "classic codien クラシック 旧ルール"),
        # "cổ điển" is two words.
        (("classic", True), "co đien dien"),
        (("computer", "easy"), "easy de かんたん 簡単"),
        (("computer", "normal"), "normal thuong vua ふつう 普通"),
        (("computer", "hard"), "hard kho むずかしい 難しい"),
    )
    for word in words.split()
}


def levels_screen(terms: Terms) -> Screen:
    levels = {"easy": gettext("Easy"), "normal": gettext("Normal"), "hard": gettext("Hard")}
    # Cut to fit a button's data. What was out of range still is.
    numbers = ["" if number is None else min(number, 10**9) for number in (terms.rate, terms.clock)]
    rest = "quick" if terms.quick else "full", *numbers, *(["classic"] if terms.classic else [])
    return Screen(
        fill(gettext("Pick the computer's level, or play a person in a rated duel.")),
        [
            [button(label, "open", terms.game, level, *rest) for level, label in levels.items()],
            *people_buttons(terms),
        ],
        holds=Holds(at_most=LEVELS_OFFERED_FOR),
    )
