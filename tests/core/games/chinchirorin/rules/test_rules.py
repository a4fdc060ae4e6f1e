import pytest

from core.games.chinchirorin.game import CHINCHIRORIN as GAME
from core.games.protocol import BadSettings, IllegalMove, MalformedMove

MENASHI = "124 135 246"


class Match:
    """A table that is its own chance, so that a test can name the dice."""

    def __init__(self, seats=3, banker=0, **settings):
        self.draws = [banker]
        self.table = GAME.start(GAME.default_settings | {"rate": 1} | settings, seats, self)

    def draw(self, number, below):
        assert self.draws[number] < below
        return self.draws[number]

    def play(self, seat, move):
        self.played = GAME.play(self.table, seat, move, self)
        self.table = self.played.state
        return self

    def throw(self, *goes):
        for go in goes:
            for throw in go.split():
                spilled = throw == "spill"
                self.draws += [0] * 4 if spilled else [9999, *(int(die) - 1 for die in throw)]
            self.play(self.up, "throw")
            assert list(self.played.throws) == go.split()
        return self

    @property
    def up(self):
        return GAME.turn(self.table).seat

    @property
    def points(self):
        return list(GAME.points(self.table))

    @property
    def reason(self):
        return GAME.outcome(self.table).reason


TRIPLES = [("111", 10), ("222", 2), ("333", 3), ("444", 4), ("555", 5), ("666", 6)]
WINS = [*TRIPLES, ("645", 2)]
LOSSES = [("312", -2), (MENASHI, -1), ("spill", -1), ("124 135 spill", -1)]


@pytest.mark.parametrize(("go", "multiple"), [*WINS, ("116", 1)])
def test_a_banker_who_wins_outright_takes_from_each_and_throws_again(go, multiple):
    match = Match().throw(go)
    assert match.points == [2 * multiple, -multiple, -multiple]
    assert (match.table.banker, match.up, match.table.round) == (0, 0, 2)


@pytest.mark.parametrize(("go", "multiple"), [*LOSSES, ("661", -1)])
def test_a_banker_who_loses_outright_pays_each_and_passes_the_bank(go, multiple):
    match = Match().throw(go)
    assert match.points == [2 * multiple, -multiple, -multiple]
    assert (match.table.banker, match.up) == (1, 1)
    assert match.played.events[-1] == {"kind": "banks", "seat": 1}


@pytest.mark.parametrize(("go", "multiple"), WINS + LOSSES)
def test_another_player_settles_with_the_banker_alone(go, multiple):
    assert Match().throw("114", go).points == [-multiple, multiple, 0]


@pytest.mark.parametrize(
    ("banker", "gains"),
    [
        ("662", [-1, 0, 1, 1, 1, 1]),
        ("663", [-1, -1, 0, 1, 1, 1]),
        ("664", [-1, -1, -1, 0, 1, 1]),
        ("665", [-1, -1, -1, -1, 0, 1]),
    ],
)
def test_a_higher_point_wins_a_lower_pays_and_an_equal_moves_nothing(banker, gains):
    points = ["221", "112", "113", "114", "115", "116"]
    assert Match(seats=7).throw(banker, *points).points[1:] == gains


def test_multiples_are_of_the_rate_and_follow_the_tables_settings():
    match = Match(seats=4, rate=50, shigoro=3, hifumi=4, triples=[5, 7, 1, 1, 1, 1])
    assert match.throw("113", "456", "123", "222").points == [-300, 150, -200, 350]


@pytest.mark.parametrize(("draw", "throw"), [(99, "spill"), (100, "111")])
def test_a_throw_spills_when_its_draw_is_below_the_spill_chance(draw, throw):
    match = Match()
    match.draws += [draw, 0, 0, 0]
    assert match.play(0, "throw").played.throws == (throw,)


def test_the_others_throw_in_order_from_the_banker_and_wrap_round():
    match = Match(seats=4, banker=2).throw("spill")
    assert [match.up, *(match.throw("113").up for _ in range(4))] == [3, 0, 1, 2, 3]


def test_losing_to_every_player_does_not_pass_the_bank():
    assert Match().throw("112", "111", "111").table.banker == 0


def test_a_match_ends_when_the_last_bankers_bank_passes():
    match = Match(banker=1)
    assert [match.up, match.throw("123").up, match.throw("123").up] == [1, 2, 0]
    assert match.throw("123").reason == "cycle"
    assert (GAME.turn(match.table), GAME.moves(match.table)) == (None, [])


def test_a_joiner_plays_from_the_next_round_and_banks_last():
    match = Match(seats=2, banker=1).play(2, "join")
    assert match.throw("116").points == [-1, 1, 0]
    assert match.throw("116").points == [-2, 3, -1]
    assert [match.throw("123").up, match.throw("123").up] == [0, 2]


def test_joining_in_the_last_bankers_round_keeps_the_match_going():
    assert Match(seats=2).throw("123").play(2, "join").throw("123").up == 2


def test_joining_and_leaving_do_not_interrupt_a_turn():
    match = Match()
    before = GAME.turn(match.table)
    assert GAME.turn(match.play(3, "join").play(1, "leave").table) == before


def test_a_match_has_twelve_seats_in_all_counting_those_who_left():
    match = Match(seats=11).play(11, "join").play(1, "leave").throw("116")
    with pytest.raises(IllegalMove, match="at most 12"):
        match.play(12, "join")


def test_a_leaver_still_pays_for_this_round_but_not_the_next():
    match = Match().play(1, "leave")
    assert match.throw("111").points == [20, -10, -10]
    assert match.throw("111").points == [30, -10, -20]


def test_a_go_still_owed_is_thrown_for_the_leaver():
    match = Match().throw("113")
    assert GAME.forced_move(match.table) is None
    assert GAME.forced_move(match.play(1, "leave").table) == "throw"
    assert match.throw("123").points == [2, -2, 0]


def test_the_bank_passes_when_the_banker_has_left_and_skips_other_leavers():
    assert Match(seats=4).play(0, "leave").play(1, "leave").throw("111").table.banker == 2


def test_fewer_than_two_left_is_too_few():
    assert Match(seats=2).play(1, "leave").throw("111").reason == "too_few"
    assert Match(seats=2).play(0, "leave").throw("111").reason == "too_few"


def test_no_one_left_to_bank_is_a_cycle_even_with_too_few():
    assert Match(seats=2).play(1, "leave").throw("123").reason == "cycle"


@pytest.mark.parametrize(
    ("seat", "move"),
    [(1, "throw"), (2, "join"), (2, "leave"), (2, "throw"), (4, "join"), (3, "leave")],
)
def test_no_one_throws_out_of_turn_comes_back_or_leaves_twice(seat, move):
    match = Match().play(2, "leave").throw("116")
    with pytest.raises(IllegalMove):
        match.play(seat, move)


def test_malformed_is_not_merely_illegal():
    with pytest.raises(MalformedMove):
        Match().play(0, "roll")


@pytest.mark.parametrize(
    "settings",
    [
        {"seats": 1},
        {"seats": 13},
        {"rate": 0},
        {"shigoro": 1.5},
        {"hifumi": True},
        {"spill_per_10000": 10_001},
        {"triples": [10, 2, 3, 4, 5]},
        {"triples": [10, 2, 3, 4, 5, 0]},
    ],
)
def test_a_table_needs_two_to_twelve_seats_and_whole_multiples(settings):
    with pytest.raises(BadSettings):
        Match(**settings)


def test_the_defaults_are_the_original_pay_table():
    assert GAME.default_settings == {
        "rate": 10,
        "spill_per_10000": 100,
        "shigoro": 2,
        "hifumi": 2,
        "triples": [10, 2, 3, 4, 5, 6],
    }
