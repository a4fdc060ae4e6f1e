import unicodedata

import pytest

from core.games.dragon.pictures.board import draw_board
from core.games.dragon.rules.state import View
from core.pictures.lettering import drawable, lettering

VIETNAMESE = "Rồng Ngũ Hành ĐđƯưƠơ ặẫểỗợựỹ"


def board_of(name):
    return draw_board(View(), (name, "Crane"))


@pytest.mark.parametrize("text", [VIETNAMESE, "ちんちろりん ドラゴン 五行の龍 翔", "Лиса", "×2–5"])
def test_the_font_has_the_players_letters(text):
    assert drawable(text) == text
    letters = set(text) - {" "}
    assert len({lettering(letter, 40).mask.tobytes() for letter in letters}) == len(letters)


@pytest.mark.parametrize("text", [VIETNAMESE, "がぎぐ パピプ"])
def test_decomposed_names_draw_like_composed_ones(text):
    assert board_of(unicodedata.normalize("NFD", text)) == board_of(text)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("🦊 Fox ❤️", "Fox"),
        ("Fox ثعلب", "Fox"),
        ("𝓕𝓸𝔁", "Fox"),
        ("Liška Łoś", "Liska Los"),
        ("Fox\n\u202eCub\x00", "Fox Cub"),
        ("Fox" + "\u0336" * 50, "Fox"),
    ],
)
def test_what_the_font_lacks_is_left_out(name, drawn):
    assert drawable(name) == drawn


@pytest.mark.parametrize("name", ["", " ", "🦊🐉", "ثعلب", "จิ้งจอก", "여우", "(🦊)", "\ud83e"])
def test_a_name_with_nothing_to_draw_becomes_the_sides_name(name):
    assert board_of(name) == board_of("South")


@pytest.mark.parametrize("letter", "Wi龍ệ")
@pytest.mark.parametrize("length", [1, 12, 20, 60, 128])
def test_text_keeps_to_its_room(letter, length):
    assert lettering(letter * length, 40, 430).mask.width <= 432


def test_text_a_little_too_long_shrinks_and_keeps_its_ending():
    for width in range(330, 420, 7):
        one, other = (lettering(f"Next element, one level {n}", 31, width).mask for n in (1, 2))
        assert one.tobytes() != other.tobytes()
