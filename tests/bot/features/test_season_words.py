from datetime import date

import pytest

from bot.features.seasons.handlers import read_season
from bot.ui.refusals import UserError

TODAY, BOTH = date(2026, 12, 26), ["chinchirorin", "dragon"]


@pytest.mark.parametrize(
    "last",
    [
        *("2027-01-31", "2027/1/31", "31.01.2027", "31/1", "1/31/27", "until 31 Jan"),
        *(
            "JANUARY 31st, 2027",
            "１月３１日",
            "2027年1月31日まで",
            "31 tháng 1",
            "ngay 31 thang 1 2027",
        ),
    ],
)
def test_a_last_day_is_the_same_however_it_is_spelt(last):
    assert read_season(f"Cup 2027 {last}", TODAY) == ("Cup 2027", BOTH, date(2027, 1, 31))


@pytest.mark.parametrize(
    ("typed", "name", "games"),
    [
        ("Dragon Cup DICE every month", "Dragon Cup", ["chinchirorin"]),
        ("リーグ 毎月 五行ドラゴン", "リーグ", ["dragon"]),
        ("Giải dice, dragon hằng tháng", "Giải", BOTH),
        ("“Year of the Dragon” monthly", "Year of the Dragon", BOTH),
        ("dragon", "", ["dragon"]),
    ],
)
def test_games_come_after_the_name(typed, name, games):
    assert read_season(typed, TODAY) == (name, games, None)


@pytest.mark.parametrize(("last", "cause"), [("1/2", "either of two"), ("30 Feb", "no such day")])
def test_a_day_that_is_in_doubt_is_refused(last, cause):
    with pytest.raises(UserError, match=cause):
        read_season(f"Cup {last}", TODAY)
