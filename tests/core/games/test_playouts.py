"""What must hold in every game, checked over seeded random matches."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, NamedTuple

import pytest

from core.games.catalogue import GAMES
from core.games.chance import Chance
from core.games.dragon.rules.arena import SQUARES
from core.games.dragon.rules.cards import CARDS, in_order
from core.games.dragon.rules.settings import QUICK, STANDARD_FULL, STANDARD_QUICK
from core.games.protocol import IllegalMove
from core.games.records import RecordedMove, dumps, make_record, read, verify

# The game, its settings, and how many matches to play.
KINDS = {
    "dice": ("chinchirorin", {}, 20),
    "spilling dice": ("chinchirorin", {"rate": 7, "spill_per_10000": 2500}, 10),
    "full dragon": ("dragon", STANDARD_FULL.to_json(), 4),
    "quick dragon": ("dragon", STANDARD_QUICK.to_json(), 6),
    "classic dragon": ("dragon", {}, 4),
    "classic quick dragon": ("dragon", QUICK.to_json(), 6),
}
MOST_MOVES = 3000
CARD_MOVES = [f"{verb} {card}" for verb in ("take", "call", "discard") for card in CARDS]
WORDS = ["throw", "draw", "claim", "pass", *CARD_MOVES]

every_kind = pytest.mark.parametrize("kind", KINDS)
every_duel = pytest.mark.parametrize("kind", [kind for kind in KINDS if "dragon" in kind])


class Match(NamedTuple):
    game: Any
    settings: dict
    chance: Chance
    # One more state than moves: the opening position.
    states: list
    moves: list
    results: list


def choose(game, state, random):
    seat = game.turn(state).seat
    if game.name == "chinchirorin" and random.random() < 0.08:
        if random.random() < 0.5 and len(state.order) < game.max_seats:
            return len(state.order), "join"
        if staying := sorted(set(state.order) - state.gone - state.leaving):
            return random.choice(staying), "leave"
    moves = game.moves(state)
    # Left to pure chance, dragons would seldom be summoned and hardly ever meet.
    lively = [move for move in moves if "summon" in move or "x" in move]
    lively = lively or [move for move in moves if re.fullmatch(".[^456]-.[456]", move)]
    if lively and random.random() < 0.8:
        return seat, random.choice(lively)
    if "pass" not in moves and random.random() < 0.7:
        return seat, game.clock_move(state)
    return seat, random.choice(moves)


def play_out(game, settings, random):
    seats = random.randint(game.min_seats, game.max_seats)
    chance = Chance.from_lucks(random.randbytes(32), ["luck"] * seats)
    match = Match(game, settings, chance, [game.start(settings, seats, chance)], [], [])
    while game.turn(state := match.states[-1]) and len(match.moves) < MOST_MOVES:
        seat, move = choose(game, state, random)
        played = game.play(state, seat, move, chance)
        match.states.append(played.state)
        match.moves.append(RecordedMove(seat, move, "computer", played.throws))
        match.results.append(played)
    return match


@cache
def matches(kind):
    name, settings, count = KINDS[kind]
    game = GAMES[name]
    return [play_out(game, game.default_settings | settings, Random(n)) for n in range(count)]


def positions(kind, every=1):
    """Each unfinished position, or an even sample of them."""
    for match in matches(kind):
        for state in match.states[:-1:every]:
            yield match.game, state, match.chance


def accepted(game, state, seat, moves, chance):
    found = []
    for move in sorted(moves):
        with suppress(IllegalMove):
            game.play(state, seat, move, chance)
            found.append(move)
    return found


def redealt(duel, sides, random):
    """The same duel with the deck and these sides' hands shuffled together."""
    hidden = [*duel.deck, *(card for side in sides for card in duel.hands[side])]
    random.shuffle(hidden)
    hands = tuple(
        in_order(hidden.pop() for _ in hand) if side in sides else hand
        for side, hand in enumerate(duel.hands)
    )
    return replace(duel, hands=hands, deck=tuple(hidden))


def test_every_game_is_played_out():
    assert {name for name, *_ in KINDS.values()} == set(GAMES)


@every_kind
def test_a_match_always_ends_and_then_offers_nothing(kind):
    for game, _, _, states, *_ in matches(kind):
        assert [game.outcome(state) for state in states[:-1]] == [None] * (len(states) - 1)
        assert game.outcome(last := states[-1])
        assert (game.turn(last), game.moves(last), game.forced_move(last)) == (None, [], None)


@every_kind
def test_turn_numbers_only_rise_and_each_belongs_to_one_seat(kind):
    for match in matches(kind):
        turns = [match.game.turn(state) for state in match.states[:-1]]
        assert turns == sorted(turns)
        assert len(set(turns)) == len({turn.number for turn in turns})


@every_kind
def test_points_sum_to_zero_and_match_the_payments(kind):
    for match in matches(kind):
        booked = Counter()
        for played in match.results:
            for payer, payee, amount, _ in played.payments:
                assert amount > 0
                assert payer != payee
                booked.update({payer: -amount, payee: amount})
            points = match.game.points(played.state)
            assert sum(points) == 0
            assert Counter(dict(enumerate(points))) == booked


@every_kind
def test_state_and_events_survive_json(kind):
    for match in matches(kind):
        for played in match.results:
            written = [match.game.dump(played.state), list(played.events)]
            saved, events = json.loads(json.dumps(written, sort_keys=True))
            assert [saved, events] == written
            assert match.game.load(saved) == played.state


@every_kind
def test_a_played_match_makes_a_record_that_verifies(kind):
    for game, settings, chance, states, moves, _ in matches(kind):
        points, reason = game.points(states[-1]), game.outcome(states[-1]).reason
        seats = [("Fox", "luck")] * len(points)
        record = make_record(game.name, settings, seats, chance.secret, moves, reason, points)
        assert verify(read(dumps(record).encode())).points == points


@every_kind
def test_the_clock_finishes_a_turn_legally_from_any_step(kind):
    for game, state, chance in positions(kind):
        turn = game.turn(state)
        # At the very most: nine refills, a draw, three summons, a discard and a pass.
        for _ in range(15):
            move = game.clock_move(state)
            assert move in game.moves(state)
            state = game.play(state, turn.seat, move, chance).state
            if game.turn(state) != turn:
                break
        assert game.turn(state) != turn


@every_kind
def test_a_move_is_forced_only_when_there_is_no_choice(kind):
    for game, state, _ in positions(kind):
        assert game.forced_move(state) is None or [game.forced_move(state)] == game.moves(state)


@every_kind
def test_a_move_is_accepted_exactly_when_it_is_listed_and_in_turn(kind):
    random = Random(0)
    for game, state, chance in positions(kind, every=11):
        listed, seat = game.moves(state), game.turn(state).seat
        before = game.dump(state)
        tries = {*listed, *WORDS}
        for square in random.sample(SQUARES, 6) if game.name == "dragon" else ():
            tries |= {f"summon {card} {square}" for card in state.hands[state.mover]}
            tries |= {f"{a}{by}{b}" for a in state.arena for by in "-x" for b in (square, a)}
        tries |= {move.translate(str.maketrans("-x", "x-")) for move in listed}
        assert accepted(game, state, seat, tries, chance) == sorted(listed)
        assert accepted(game, state, seat ^ 1, listed, chance) == []
        assert game.dump(state) == before


@every_duel
def test_the_playouts_reach_every_common_event(kind):
    events = {e["kind"] for match in matches(kind) for r in match.results for e in r.events}
    assert events >= {"took", "drew", "claimed", "summoned", "walked", "attacked", "grew"}
    assert events & {"called", "sealed"} == (set() if "classic" in kind else {"called", "sealed"})


@every_duel
def test_cards_are_conserved(kind):
    for _, duel, _ in positions(kind):
        cards = Counter(sum((*duel.hands, *duel.piles, duel.summoned * 3), duel.deck))
        assert len(cards) == 5 * duel.settings.top_level
        assert set(cards.values()) == {3}


@every_duel
def test_a_view_is_unchanged_when_the_hidden_cards_are_dealt_again(kind):
    random = Random(0)
    for game, duel, _ in positions(kind, every=3):
        assert game.view(redealt(duel, (0, 1), random), None) == game.view(duel, None)
        for seat in (0, 1):
            other = redealt(duel, (duel.side_of(seat).other,), random)
            assert game.view(other, seat) == game.view(duel, seat)


@every_duel
def test_whether_a_move_is_forced_is_unchanged_when_the_hidden_cards_are_dealt_again(kind):
    random = Random(0)
    for game, duel, _ in positions(kind):
        other = redealt(duel, (0, 1), random)
        assert bool(game.forced_move(other)) == bool(game.forced_move(duel))


@every_duel
def test_events_name_no_card_but_one_that_enters_or_leaves_an_open_pile(kind):
    for match in matches(kind):
        for move, played in zip(match.moves, match.results, strict=True):
            named = re.findall("|".join(CARDS), json.dumps(played.events))
            assert named == re.findall("(?:discard|call) (.*)", move.move)


@every_duel
def test_events_are_unchanged_when_the_cards_that_a_move_does_not_show_are_dealt_again(kind):
    random = Random(0)
    for game, _, chance, states, moves, results in matches(kind):
        for duel, (seat, move, *_), played in zip(states, moves, results, strict=False):
            from_hand = move.startswith(("call", "summon", "discard"))
            other = redealt(duel, (duel.mover.other,) if from_hand else (0, 1), random)
            assert game.play(other, seat, move, chance).events == played.events
