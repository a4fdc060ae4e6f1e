import pytest

from admin_site.replay.steps import steps_of
from bot.features.disputes import steps
from bot.features.notices.screens import notice_screen
from bot.features.standings.screens import points_screen
from bot.games.chinchirorin.chat.screens import dice_screen
from bot.ui.refusals import refusal_text
from bot.ui.scene import Scene
from bot.ui.text import names_of
from core.ledger import points
from core.matches import moves
from core.models import Match, Notice, NoticeKind, Player, Seat
from core.people import namesakes
from core.pictures.lettering import lettering
from core.refusals import Refused
from tests.core.factories import played


def people(*names):
    return [Player(pk=pk, name=name) for pk, name in enumerate(names, start=1)]


def all_called(name, **how):
    match = played(**how)
    Player.objects.update(name=name)
    return Match.objects.get(pk=match.pk)


@pytest.mark.parametrize(
    "names",
    [
        ("Minh", "Minh"),
        ("Minh", "MINH"),
        ("Minh", "Mi\u200bnh"),
        ("Minh", "Minh 🐉"),
        ("Minh" * 8 + " Anh", "Minh" * 8 + " Thu"),
        ("", ""),
    ],
)
def test_names_that_read_alike_get_their_players_numbers(names):
    first, second, other = names_of(people(*names, "Fox"))
    assert (first[-3:], second[-3:], other) == (" #1", " #2", "Fox")


def test_taking_a_numbered_name_does_not_pass_for_its_owner():
    assert names_of(people("Minh", "Minh", "Minh #1")) == ["Minh #1", "Minh #2", "Minh #1 #3"]


def test_one_player_listed_twice_is_not_their_own_namesake():
    assert names_of(people("Minh") * 2) == ["Minh", "Minh"]


@pytest.mark.parametrize(
    "names",
    [("Minh", "Minh"), ("Minh 민", "Minh 준"), ("W" * 20 + "a", "W" * 20 + "b"), ("龍" * 30,) * 2],
)
def test_the_boards_name_bars_differ(names):
    seats = [Seat(player=Player(pk=100_000 + n, name=name)) for n, name in enumerate(names)]
    south, north = (lettering(name, 40, 430).mask for name in namesakes.for_picture(seats))
    assert south.tobytes() != north.tobytes()


def test_two_minhs_have_the_same_numbers_wherever_they_are_named(db):
    match = all_called("Minh", turns=6)
    mover = match.seated[match.turn_seat]
    notice = Notice(kind=NoticeKind.TURN, match=match, player=mover.player)
    with pytest.raises(Refused) as refusal:
        moves.check_turn(match, match.seated[1 - mover.number], None)

    lists = [
        dice_screen(Scene(match, "bot")).text,
        points_screen(points.standings(match.group), 0).text,
        steps.pick_moment(match, mover.player, None, False).text,
        str(steps_of(match)[-1].points),
    ]
    for text in lists:
        assert all(f"Minh #{seat.player_id}" in text for seat in match.seated)
    for text in (notice_screen(notice).text, refusal_text(refusal.value)):
        assert f"Minh #{mover.player_id}" in text
