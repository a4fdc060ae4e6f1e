"""Looks for hands and secrets in all that was shown, against the hands that a replay gives."""

import re
from collections import Counter, defaultdict

from core.games.dragon.rules.elements import ELEMENTS

ICONS = dict(zip("🌳🔥⛰🪙💧", ELEMENTS, strict=True))
# As a chat writes it, 🔥3×2, or the API, "fire3" or ["fire3",2].
CARD = re.compile(rf'({"|".join([*ICONS, *ELEMENTS])})(\d)(?:×(\d)|",(\d)\])?')
ROW_OF_CARDS = re.compile(rf"(?:{CARD.pattern}(?:(?![{''.join(ICONS)}])\W)*)+")
CALLED_A_HAND = re.compile(rf'(?:Your hand: |"hand":\[\[")({ROW_OF_CARDS.pattern})')
# A move that is open only to someone who holds the card.
FROM_A_HAND = re.compile(rf'(?:🗑|"(?:discard|summon) ){CARD.pattern}')
DIGEST = re.compile(r"[0-9a-f]{64}")
# Fewer cards could be a pile, and the same as a hand by chance.
FEWEST = 6


def cards_in(text):
    return tuple(
        sorted(
            f"{ICONS.get(element, element)}{level}"
            for element, level, times, copies in CARD.findall(text)
            for _ in range(int(times or copies or 1))
        )
    )


class Leaks:
    def __init__(self, matches, all_shown):
        self._secrets = {match.secret: match for match in matches.values()}
        self._held, self._near = defaultdict(set), defaultdict(list)
        for match in matches.values():
            for player, hands in match.hands.items():
                self._held[player] |= hands
            for chat in (match.chat, *match.hands):
                self._near[chat].append(match)
        self._cards = {
            player: {card for hand in hands for card in hand}
            for player, hands in self._held.items()
        }
        # If these stay at nought, hands are no longer written as this module reads them.
        self.own_hands = Counter({"in a chat": 0, "on the live board": 0})
        self.found = [
            f"{what} was shown to {shown.viewer or 'everyone'} "
            + (f"in chat {shown.chat}" if shown.chat else f"on the board of match {shown.match}")
            for shown in all_shown
            for what in self._in(shown, matches)
        ]

    def _in(self, shown, matches):
        for digest in DIGEST.findall(shown.text):
            if (match := self._secrets.get(digest)) and _is_live(match, shown):
                yield f"the secret of match {match.id}"
        own = self._held[shown.viewer]
        for called in CALLED_A_HAND.finditer(shown.text):
            if cards_in(called[1]) not in own:
                yield "a hand that is not theirs"
                return
            self.own_hands["in a chat" if shown.chat else "on the live board"] += 1
        for move in FROM_A_HAND.finditer(shown.text):
            if cards_in(move[0])[0] not in self._cards.get(shown.viewer, ()):
                yield "a move with another's card"
                return
        rows = {cards_in(row[0]) for row in ROW_OF_CARDS.finditer(shown.text)}
        if not (rows := {row for row in rows if len(row) >= FEWEST and row not in own}):
            return
        for match in self._near[shown.chat] if shown.chat else [matches[shown.match]]:
            for player, hands in match.hands.items():
                if rows & hands and _is_live(match, shown):
                    yield f"the hand of {player} in match {match.id}"


def _is_live(match, shown):
    return match.ended is None or shown.at < match.ended
