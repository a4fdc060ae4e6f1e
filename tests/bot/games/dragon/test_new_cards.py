import random
from collections import Counter
from itertools import count
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bot.delivery.match_screen import screen_of
from bot.games.dragon.chat.new_cards import gained_this_turn
from bot.models import Place, TrackedMessage
from core.demo.play import start
from core.games.dragon.game import DRAGON
from core.games.dragon.rules.state import Step
from core.games.policy import Terms
from core.games.protocol import By
from core.games.registry import chance_of, position_of
from core.matches.moves import play
from core.models import GameName, Match, Status
from core.people import groups, players

pytestmark = pytest.mark.django_db
_ids = count(1)


def card_steps(seed, **terms):
    """A duel at each of its card decisions. No dragon marches, so the cards run their course."""
    rng = random.Random(seed)
    group = groups.meet_group(-next(_ids), "Table", False, "en")
    seated = [players.meet_player(next(_ids), "Fox", "en") for _ in range(2)]
    match = start(group, seated, Terms(GameName.DRAGON, **terms))
    while match.status == Status.LIVE:
        duel, move = position_of(match), "pass"
        if duel.step is not Step.ARENA:
            yield match
            moves = DRAGON.moves(duel)
            move = rng.choice([m for m in moves if m.startswith(("summon", "call"))] or moves)
        play(match, match.seated[match.turn_seat], move, By.PLAYER)


@pytest.mark.parametrize("terms", [{}, {"classic": True}, {"quick": True}])
def test_the_cards_gained_are_those_that_the_hand_lacked_as_the_turn_began(terms):
    duel, played, hands, checked = None, 0, {}, 0
    for match in card_steps(0, **terms):
        chance = chance_of(match)
        duel = duel or DRAGON.start(match.rules, 2, chance)
        for move in match.moves.filter(number__gt=played).order_by("number"):
            hands.setdefault(move.turn + 1, duel.hands[duel.mover.other])
            duel, played = DRAGON.play(duel, move.seat, move.move, chance).state, move.number
        hands.setdefault(1, DRAGON.start(match.rules, 2, chance).hands[duel.mover])
        view = duel.view(duel.mover)
        assert gained_this_turn(match, view) == Counter(view.hand) - Counter(hands[match.turn])
        checked += 1
    assert checked > 10


def test_a_late_panel_takes_the_same_queries_as_an_early_one_and_replays_no_move():
    queries = {}
    for match in card_steps(0):
        match = Match.objects.select_related("group").get(pk=match.pk)
        panel = TrackedMessage(match=match, place=Place.PRIVATE, seat=match.turn_seat)
        with CaptureQueriesContext(connection) as made, patch.object(DRAGON, "play") as replay:
            text = screen_of(panel, "bot").text
        replay.assert_not_called()
        if "New this turn" in text:
            queries[match.turn] = len(made)
    # The seats, the news, and the moves of the last three turns.
    assert len(queries) > 1 and set(queries.values()) == {3}
