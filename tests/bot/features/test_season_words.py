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


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Frost 23rd of February", "Frost"),
        ("Frost until the 23rd of Feb.", "Frost"),
        ("Frost, ends on February the 23rd", "Frost"),
        ("Frost through 23-Feb-2027", "Frost"),
        ("Frost 23feb", "Frost"),
        ("Frost to Feb23 dice", "Frost"),
        ("Season 2 Feb 23", "Season 2"),
        ("March Madness 23 Feb", "March Madness"),
        ("霜杯2月23日まで", "霜杯"),
        ("霜杯、2027年 2月 23日 まで", "霜杯"),
        ("霜杯〜2/23", "霜杯"),
        ("2月杯2/23まで", "2月杯"),
        ("Giải mùa thu 23 thg 2", "Giải mùa thu"),
        ("Mùa 2 ngày 23 tháng 2", "Mùa 2"),
        ("Game On on 23 Feb", "Game On"),
        ("Cúp Đông đến hết ngày 23/2", "Cúp Đông"),
        ("Giải tháng 2 tới 23 tháng 02 năm 2027", "Giải tháng 2"),
        ('"Black Friday 1.5" 23 Feb', "Black Friday 1.5"),
    ],
)
def test_a_last_day_leaves_nothing_of_itself_in_the_name(typed, name):
    assert read_season(typed, TODAY)[::2] == (name, date(2027, 2, 23))


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("Frost 23 Febuary", "23 Febuary"),
        ("Frost 23 Feb 27", "23 Feb 27"),
        ("Frost 26/12/27", "26/12/27"),
        ("Frost 23 Feb 23:59", "23 Feb 23:59"),
        ("Frost 1 Feb - 23 Feb", "1 Feb -"),
        ("Frost from 1 to 23 Feb", "from 1"),
        ("Frost Tuesday 23 Feb", "Tuesday"),
        ("Frost until Easter", "until Easter"),
        ("Frost end of February", "February"),
        ("Frost for 2 weeks", "2 weeks"),
        ("Frost next week", "week"),
        ("Frost tomorrow", "tomorrow"),
        ("Frost 20270223", "20270223"),
        ("Frost 23 Feb every month", "23 Feb"),
        ("Frost every month until 23 Feb", "every month"),
        ("23 Feb Frost", "23 Feb Frost"),
        ("霜杯 2月末まで", "2月末まで"),
        ("霜杯 二月二十三日", "二月二十三日"),
        ("霜杯 2週間", "2週間"),
        ("霜杯2月1日から2月23日まで", "2月1日から"),
        ("霜杯 来年2月23日", "来年"),
        ("Cúp Đông cuối tháng", "cuối tháng"),
        ("Cúp Đông hai ba tháng hai", "tháng hai"),
        ("Cúp Đông 2 tuần", "2 tuần"),
        ("Cúp Đông đến Tết", "đến Tết"),
    ],
)
def test_an_end_that_cannot_be_read_is_named_and_never_becomes_the_name(typed, named):
    with pytest.raises(UserError, match=f"“{named}”"):
        read_season(typed, TODAY)


@pytest.mark.parametrize(
    "name",
    ["Season 2", "Cup 2027", "March Madness", "3rd Cup", "Friday Club", "第3回 2月杯", "Mùa 2"],
)
def test_a_name_may_hold_a_number_or_a_month(name):
    assert read_season(name, TODAY) == (name, BOTH, None)
