import pytest

from core.games.chinchirorin.pictures.bowl import draw_bowl
from core.games.chinchirorin.pictures.dice import die
from core.games.chinchirorin.rules.hands import HANDS, SPILL, Hand, Kind, hand_of_throw
from core.games.chinchirorin.words import hand_name
from core.pictures.palette import INK, IVORY, RED
from core.pictures.pen import Pen
from tests.core.pictures.positions import opened


def area(picture, colour):
    return sum(count for count, each in picture.getcolors(1 << 16) if each == colour)


@pytest.mark.parametrize("face", range(2, 7))
def test_a_die_has_as_many_pips_as_its_face(face):
    pen = Pen.on((100, 100), IVORY)
    die(pen.at(50, 50), face)
    assert round(area(pen.image, INK) / 295) == face


def test_only_ones_are_red():
    reds = [area(opened(draw_bowl(throw, None)), RED) for throw in ("246", "146", "116", "111")]
    assert [round(red / reds[1]) for red in reds] == [0, 1, 2, 3]


def test_throws_and_hands_have_small_landscape_pictures_of_their_own():
    throws = ["251", "215", "111", "444", "456", "123", "335", SPILL]
    pictures = {draw_bowl(throw, hand_of_throw(throw)) for throw in throws}
    pictures |= {draw_bowl(None, None), draw_bowl("251", Hand(Kind.MENASHI))}
    assert len(pictures) == len(throws) + 2
    for picture in pictures:
        assert len(picture) < 100_000
        assert opened(picture).width > opened(picture).height


def test_a_spilled_die_lies_outside_the_bowl():
    outside = (860, 380, 1000, 520)
    assert area(opened(draw_bowl(SPILL, None)).crop(outside), IVORY) > 5000
    assert area(opened(draw_bowl("251", None)).crop(outside), IVORY) < 500


def test_the_name_follows_the_language_despite_the_cache(monkeypatch):
    english = draw_bowl("456", Hand(Kind.SHIGORO))
    monkeypatch.setattr(
        "core.games.chinchirorin.words.gettext", lambda text: text.replace("Shigoro", "シゴロ")
    )
    assert draw_bowl("456", Hand(Kind.SHIGORO)) != english


def test_every_hand_has_its_own_name():
    assert len(set(map(hand_name, HANDS))) == len(HANDS)
    assert hand_name(Hand(Kind.ZOROME, 4)) == "Triple 4s"
