import unicodedata

import pytest

from core.games.catalogue import GAMES
from core.games.chance import commitment
from core.games.records import BadRecord, Dishonest, Malformed, WrongMove, replay, verify
from tests.core.games.records.samples import DICE, DUEL, HONEST, ILLEGAL, SEALS, sample

MISSING = object()


def changed(name, where, value):
    """A sample with the value at a dotted path replaced."""
    record = holder = sample(name)
    *steps, last = (int(step) if step.isdigit() else step for step in where.split("."))
    for step in steps:
        holder = holder[step]
    if value is MISSING:
        del holder[last]
    else:
        holder[last] = value
    return record


def refusal(record, kind=BadRecord):
    with pytest.raises(kind) as caught:
        verify(record)
    return str(caught.value)


def places(value, path=""):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield f"{path}{key}"
            yield from places(value[key], f"{path}{key}.")


def test_the_samples_are_all_there():
    assert (len(HONEST), len(ILLEGAL)) == (38, 17)


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_record_verifies(name):
    record = sample(name)
    assert verify(record)._asdict() == {
        "game": record["game"],
        "commitment": record["commitment"],
        "moves": len(record["moves"]),
        "reason": record["result"]["reason"],
        "points": tuple(record["result"]["points"]),
    }


@pytest.mark.parametrize("name", ILLEGAL)
def test_an_illegal_move_is_named_by_number_seat_and_text(name):
    record = sample(name)
    number, last = len(record["moves"]), record["moves"][-1]
    named = f'move {number} (seat {last["seat"]}, "{last["move"]}"): '
    assert refusal(record, WrongMove).startswith(named)


@pytest.mark.parametrize(
    ("name", "where", "value", "reason"),
    [
        (DICE, "moves.2.throws.0", "213", 'the record has "213", but chance gives "212"'),
        (DICE, "moves.2.throws.0", "122", "move 3 "),
        (DICE, "moves.2.throws", MISSING, 'move 3 (seat 0, "throw"): the record has no throws'),
        (DICE, "moves.1.throws.0", MISSING, "move 2 "),
        (DICE, "moves.1.throws", ["642 616"], "move 2 "),
        (DICE, "moves.1.throws", ["616", "642"], 'but chance gives "642 616"'),
        (DICE, "moves.2.throws", ["212", "111"], "move 3 "),
        (DICE, "moves.0.throws", ["111"], "this move throws no dice"),
        (DUEL, "moves.0.throws", ["111"], "this move throws no dice"),
        (DICE, "moves.2.seat", 1, "it is seat 0's go"),
        (DICE, "moves.2.seat", -1, "no such seat"),
        (DICE, "moves.2.move", "pass", "no move of Chinchirorin"),
        (DUEL, "moves.0", {"seat": 1, "move": "join", "by": "player"}, "move 1 "),
        (DICE, "moves.2", MISSING, "move 3 "),
        (DICE, "secret", "0" * 64, "the secret does not match the commitment"),
        (DICE, "commitment", "0" * 64, "the secret does not match the commitment"),
        (DICE, "seats.0.luck", "other", "move 2 "),
        (DUEL, "seats.1.luck", "other", "move "),
        (DICE, "rules.rate", 25, "the result gives seat 2 250 points, but the moves give 25"),
        (DICE, "rules.spill_per_10000", 0, "move 5 "),
        (DUEL, "rules.top_level", 4, "move "),
        (
            DICE,
            "result.reason",
            "too_few",
            'says "too_few", but the moves end the match as "cycle"',
        ),
        (DUEL, "result.reason", "cancelled", 'the moves end the match as "resign"'),
        ("dragon-cancelled", "result.reason", "draw", "leave the match unfinished"),
        (DICE, "moves.4", MISSING, "leave the match unfinished"),
        (DUEL, "result.points", [10, -10], "seat 0 10 points, but the moves give -10"),
        ("dragon-cancelled", "result.points", [1, -1], "the moves give 0"),
        (DUEL, "result.points", [-10, 10, 0], "points for 3 seats, not 2"),
        (DICE, "seats.3", MISSING, 'move 1 (seat 3, "join"): the record lists no such seat'),
        (DICE, "moves.0", MISSING, "move 1 "),
        (DICE, "moves.0.seat", 0, 'move 1 (seat 0, "join")'),
    ],
)
def test_tampering_is_caught(name, where, value, reason):
    assert reason in refusal(changed(name, where, value), Dishonest)


def test_a_new_secret_with_its_own_commitment_does_not_give_the_same_dice():
    record = sample(DICE) | {"secret": bytes(32).hex(), "commitment": commitment(bytes(32))}
    assert refusal(record, WrongMove).startswith("move 2 ")


@pytest.mark.parametrize(("name", "move"), [(DICE, "leave"), (DUEL, "resign")])
def test_no_move_may_follow_the_end(name, move):
    record = sample(name)
    record["moves"].append({"seat": 0, "move": move, "by": "player"})
    assert refusal(record) == f'move {len(record["moves"])} (seat 0, "{move}"): the match is over'


def test_a_seat_that_never_joined_cannot_be_listed_after_one_that_did():
    record = sample(DICE)
    record["seats"].append({"name": "Fox", "luck": ""})
    record["result"]["points"].append(0)
    assert refusal(record).startswith('move 1 (seat 3, "join")')


def test_the_first_of_two_wrong_moves_is_named():
    record = changed(DICE, "moves.1.throws", ["111"])
    record["moves"][3] = None
    assert refusal(record).startswith("move 2 ")


@pytest.mark.parametrize(
    ("name", "where", "value", "reason"),
    [
        (DICE, "format", 3, "unknown format 3"),
        (DICE, "format", 2, "rule set 1 of chinchirorin has format 1, not 2"),
        (DUEL, "format", 2, "rule set 1 of dragon has format 1, not 2"),
        (SEALS, "format", 1, "rule set 2 of dragon has format 2, not 1"),
        (SEALS, "rules.ruleset", MISSING, "rule set 1 of dragon has format 1, not 2"),
        (SEALS, "rules.ruleset", 3, "unknown rule set 3 of dragon"),
        (DICE, "rules.ruleset", 2, "unknown rule set 2 of chinchirorin"),
        (DUEL, "rules.ruleset", True, '"ruleset" must be a whole number, not true'),
        (SEALS, "rules.dealt", [5, 5], "up to 3 different levels"),
        (SEALS, "rules.dealt", [5, 4, 3, 2], "up to 3 different levels"),
        (SEALS, "rules.dealt", [[5]], "each level in dealt must be a whole number from 1 to 5"),
        (SEALS, "rules.growth_cap", MISSING, "growth_cap must be a whole number"),
        (DICE, "format", True, '"format" must be a whole number, not true'),
        (DICE, "game", "go", 'unknown game "go"'),
        (DICE, "moves.3.seat", True, 'move 4: "seat" must be a whole number'),
        (DICE, "result.points.0", False, 'each of "points" must be a whole number'),
        (DICE, "result.points.2", 250.0, 'each of "points" must be a whole number'),
        (DICE, "moves.1.by", "staff", '"by" must be one of player, clock, computer, auto'),
        (DICE, "rules.rate", 0, "rate must be a whole number of at least 1"),
        (DICE, "secret", "zz" * 32, "64 hex digits"),
        (DICE, "secret", "00" * 31, "64 hex digits"),
        (DICE, "seats.3.luck", "x" * 33, 'seat 3: "luck" is over 32 characters'),
        (DICE, "seats.3.luck", "a\nb", "must be one line"),
        (DICE, "seats.3.luck", "a\r", "must be one line"),
        (DICE, "seats.3.luck", "a\u2028b", "must be one line"),
        (DICE, "seats.0.luck", "\ud83d", "lone surrogate"),
        (DICE, "seats.0.name", "\udc00", "lone surrogate"),
        (DUEL, "seats.1", MISSING, "the number of seats"),
        (DICE, "seats", [{"name": "Fox", "luck": ""}] * 13, "the number of seats"),
    ],
)
def test_nonsense_is_refused_with_its_cause(name, where, value, reason):
    assert reason in refusal(changed(name, where, value), Malformed)


@pytest.mark.parametrize("value", [MISSING, None, True, 1.0, [[]], {"": {}}])
def test_every_field_is_required_and_has_one_type(value):
    for where in places(sample(DICE)):
        assert refusal(changed(DICE, where, value)).isprintable(), where


@pytest.mark.parametrize(
    "where", ["format", "game", "moves.1.move", "moves.1.by", "moves.1.throws.0", "result.reason"]
)
def test_echoed_text_is_short_and_cannot_steer_a_terminal(where):
    reason = refusal(changed(DICE, where, "\x1b[2K\r\n\u202e\x9bOK" * 1000))
    assert reason.isprintable()
    assert len(reason) < 150


@pytest.mark.parametrize(
    ("where", "value"),
    [
        ("id", 7),
        ("rules.clock", 30),
        ("seats.0.rating", None),
        ("moves.1.at", "noon"),
        ("result.note", {}),
        ("moves.1.by", "clock"),
        ("moves.0.throws", []),
        ("seats.0.name", "Fox"),
        ("seats.0.luck", unicodedata.normalize("NFD", "may mắn967")),
        ("seats.3.luck", unicodedata.normalize("NFD", "ắ" * 32)),
        ("commitment", sample(DICE)["commitment"].upper()),
    ],
)
def test_what_does_not_bear_on_play_changes_nothing(where, value):
    assert verify(changed(DICE, where, value)) == verify(sample(DICE))


@pytest.mark.parametrize("name", [DICE, DUEL])
def test_a_match_cancelled_before_any_move_verifies(name):
    record = sample(name) | {"moves": []}
    record["result"] = {"reason": "cancelled", "points": [0] * len(record["seats"])}
    assert verify(record).moves == 0


def test_a_cancelled_match_keeps_the_points_moved_so_far():
    record = sample("chinchirorin-pinzoro")
    frame = next(frame for frame in replay(record) if frame.payments)
    del record["moves"][frame.number :]
    record["result"] = {"reason": "cancelled", "points": list(frame.state.points)}
    assert any(verify(record).points)


def test_a_replay_shows_the_opening_and_then_each_move():
    record = sample(DICE)
    opening, *frames = replay(record)
    assert (opening.number, opening.move, opening.state.points) == (0, None, (0, 0, 0))
    assert [frame.number for frame in frames] == [1, 2, 3, 4, 5]
    assert frames[1].move == (2, "throw", "player", ("642", "616"))
    assert frames[0].events == [{"kind": "joined", "seat": 3}]
    assert GAMES["chinchirorin"].outcome(frames[-1].state).reason == "cycle"
