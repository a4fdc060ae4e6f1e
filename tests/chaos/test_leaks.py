from types import SimpleNamespace

import pytest

from tests.chaos.leaks import Leaks, cards_in
from tests.chaos.witness import Shown

FOX, CRANE, GROUP, SECRET = 1, 2, -1, "5e" * 32
IN_WORDS = "🌳1×2  🔥2  ⛰3  🪙1  💧2"
AS_JSON = '[["{}1",2],["{}2",1],["{}3",1],["{}1",1],["{}2",1]]'.format(
    *(card[:-1] for icon in "🌳🔥⛰🪙💧" for card in cards_in(f"{icon}1"))
)
HANDS = {FOX: {cards_in(IN_WORDS)}, CRANE: {cards_in("🌳3×2 🔥3×2 💧3×2")}}
MATCHES = {7: SimpleNamespace(id=7, chat=GROUP, secret=SECRET, ended=100, hands=HANDS)}
TELLING = [
    f"Your hand: {IN_WORDS}",
    f"Fox holds {IN_WORDS}.",
    "Buttons: 🗑🔥2",
    f'{{"hand":{AS_JSON}}}',
    f'{{"anything":{AS_JSON}}}',
    '{"legal":["discard fire2"]}',
]


@pytest.mark.parametrize("text", [*TELLING, f"<code>{SECRET}</code>"])
@pytest.mark.parametrize(
    ("viewer", "chat", "match"),
    [(None, GROUP, None), (CRANE, GROUP, None), (CRANE, CRANE, None), (None, None, 7)],
)
def test_what_others_must_not_see_is_found(text, viewer, chat, match):
    assert Leaks(MATCHES, [Shown(50, viewer, text, chat, match)]).found


def test_a_player_may_see_their_own_hand_but_not_the_secret():
    leaks = Leaks(MATCHES, [Shown(50, FOX, text, FOX) for text in [*TELLING, SECRET]])

    assert leaks.found == ["the secret of match 7 was shown to 1 in chat 1"]
    assert leaks.own_hands["in a chat"] == 2


def test_the_secret_is_no_leak_once_the_match_is_over():
    assert not Leaks(MATCHES, [Shown(101, None, SECRET, GROUP)]).found
