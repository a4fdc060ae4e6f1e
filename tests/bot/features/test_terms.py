import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.lobby.terms import read_terms
from bot.routing.parsing import folded
from bot.ui.refusals import UserError
from core.games.policy import Terms
from core.models import GameName


def read(text, game=GameName.DRAGON):
    return read_terms(game, folded(text).split())


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("", {}),
        ("５０", {"rate": 50}),
        ("1,000", {"rate": 1000}),
        ("1.000.000", {"rate": 1_000_000}),
        ("50 50", {"rate": 50}),
        ("30S", {"clock": 30}),
        ("30秒", {"clock": 30}),
        ("５分　５０", {"clock": 300, "rate": 50}),
        ("2 phút 50", {"clock": 120, "rate": 50}),
        ("50 2 phu\u0301t", {"clock": 120, "rate": 50}),
        ("12 GIỜ", {"clock": 43200}),
        ("3 ngày", {"clock": 259200}),
        ("1m30s", {"clock": 90}),
        ("2時間30分", {"clock": 9000}),
        ("1,5h", {"clock": 5400}),
        ("Hard quick", {"computer": "hard", "quick": True}),
        ("master", {"computer": "master"}),
        ("cao thủ nhanh", {"computer": "master", "quick": True}),
        ("達人", {"computer": "master"}),
        ("khó nhanh", {"computer": "hard", "quick": True}),
        ("むずかしい ｸｲｯｸ", {"computer": "hard", "quick": True}),
    ],
)
def test_terms_are_read_however_they_are_typed(text, terms):
    assert read(text) == Terms(GameName.DRAGON, **terms)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("50 15", "two rates"),
        ("1 000", "two rates"),
        ("30s 1m", "two clocks"),
        ("1m 90s", "two clocks"),
        ("easy hard", "two levels"),
        ("1.5", "not a whole number"),
        ("1,000.000", "not a whole number"),
        ("0.5s", "not a whole number"),
        ("9" * 4000, "too large"),
        ("-5", "“-5”"),
        ("5k", "“5k”"),
        ("s", "“s”"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=f"{cause}.* Example: /dragon"):
        read(text)


def test_dice_have_no_quick_game():
    with pytest.raises(UserError, match="quick"):
        read("quick", GameName.CHINCHIRORIN)


@given(st.text() | st.text("0123456789.,smh分% "))
def test_any_text_is_read_or_refused_in_one_short_line(text):
    try:
        assert read(text).game == GameName.DRAGON
    except UserError as objection:
        assert len(str(objection).splitlines()) == 1 and len(str(objection)) < 200
