import pytest

from core.models import Group, Match, Player

TABLE, SOLO, DIRECT = {}, {"group": Group(private=True)}, {"direct": True}


def venue(**columns):
    return Match(**{"group": Group(), **columns}).venue


@pytest.mark.parametrize(
    ("columns", "has_board", "in_group_chat", "name"),
    [(TABLE, True, True, "Red Fox"), (SOLO, True, False, "Red Fox"), (DIRECT, False, False, "Red")],
)
def test_who_sees_a_match_and_under_what_names(columns, has_board, in_group_chat, name):
    here = venue(**columns)
    assert (here.has_board, here.in_group_chat) == (has_board, in_group_chat)
    assert here.name_of(Player(name="Red Fox")) == name


@pytest.mark.parametrize(
    ("columns", "for_points", "for_rating_only", "paying_moves"),
    [
        (TABLE, True, False, [1, 2, 3]),
        ({"friendly": True}, False, False, []),
        ({"friendly": True, "restored_after": 2}, False, False, [1, 2]),
        (DIRECT, False, True, []),
        ({**DIRECT, "friendly": True, "restored_after": 2}, False, False, []),
    ],
)
def test_what_is_at_stake(columns, for_points, for_rating_only, paying_moves):
    here = venue(**columns)
    assert (here.for_points, here.for_rating_only) == (for_points, for_rating_only)
    assert [number for number in (1, 2, 3) if here.pays_on(number)] == paying_moves
    assert here.has_ledger == bool(paying_moves)
