"""Laying buttons out so that a phone cuts no label short."""

import unicodedata
from collections.abc import Iterable

from bot.ui.screen import Button, rows

# A row on a phone 390 px wide, and a button's own padding, in average letters.
ROW_WIDTH = 45
PADDING = 1.5
# Telegram's limit.
MOST_IN_A_ROW = 8


def label_width(label: str) -> float:
    return sum(map(_letter_width, label))


def _letter_width(letter: str) -> float:
    category = unicodedata.category(letter)
    if category == "Mn":
        return 0
    if category == "So":
        return 2.4
    if letter in " :!il":
        return 0.5
    return 1.9 if unicodedata.east_asian_width(letter) in "WF" or letter == "→" else 1


def fitted(buttons: Iterable[Button]) -> list[list[Button]]:
    """In order, in as few rows as they fit. The buttons of a row are equally wide."""
    laid: list[list[Button]] = []
    for each in buttons:
        if laid and len(laid[-1]) < _abreast([*laid[-1], each]):
            laid[-1].append(each)
        else:
            laid.append([each])
    return laid


def evenly(buttons: list[Button]) -> list[list[Button]]:
    """For buttons of one kind, which look best in rows of one length."""
    return rows(buttons, _abreast(buttons)) if buttons else []


def _abreast(buttons: list[Button]) -> int:
    widest = max(label_width(each.label) for each in buttons) + PADDING
    return max(1, min(MOST_IN_A_ROW, int(ROW_WIDTH / widest)))
