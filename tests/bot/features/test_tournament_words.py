from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments.reading import read_wish
from bot.ui.refusals import UserError

# A Sunday.
NOW = datetime(2027, 1, 10, 18, 30, tzinfo=ZoneInfo("Asia/Tokyo"))


@pytest.mark.parametrize(
    ("typed", "kind", "quick", "clock", "start"),
    [
        ("knockout", "knockout", False, None, None),
        ("quick 2m knock-out", "knockout", True, 120, None),
        ("round robin 20h", "league", False, 72000, None),
        ("league quick at 20:00 90s", "league", True, 90, "01-10 20:00"),
        ("knockout 9:15", "knockout", False, None, "01-11 09:15"),
        ("knockout 2m 8 pm", "knockout", False, 120, "01-10 20:00"),
        ("knockout 8:30pm tomorrow", "knockout", False, None, "01-11 20:30"),
        ("league 1d on 31 jan at 12am", "league", False, 86400, "01-31 00:00"),
        ("league 2027-01-20 19:00", "league", False, None, "01-20 19:00"),
        ("勝ち抜き クイック 20:00", "knockout", True, None, "01-10 20:00"),
        ("リーグ 1日", "league", False, 86400, None),
        ("リーグ 2時間 明日 20時30分", "league", False, 7200, "01-11 20:30"),
        ("loại trực tiếp nhanh lúc 20h30", "knockout", True, None, "01-10 20:30"),
        ("vong tron 1 ngày", "league", False, 86400, None),
    ],
)
def test_a_tournament_is_read_as_people_type_it(typed, kind, quick, clock, start):
    wish = read_wish("dragon", typed.split(), NOW)
    assert (wish.kind, wish.terms.quick, wish.terms.clock) == (kind, quick, clock)
    assert (wish.starts_at and f"{wish.starts_at:%m-%d %H:%M}") == start


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("quick", "knockout or league"),
        ("knockout league", "knockout or league"),
        ("league 50", "a clock with its unit"),
        ("league hard", "takes only"),
        ("league 25:00", "“25:00”"),
        ("league soon", "“soon”"),
        ("league 1/2 20:00", "either of two days"),
        ("league at 8", "“at 8” could be morning or evening"),
        ("league tomorrow 8", "“8” could be morning or evening"),
        ("league tonight 8am", "no such time as “8am”"),
        ("league 13am", "no such time"),
        ("league 20:61", "no such time"),
        ("league tomorrow", "no time of day in “tomorrow”"),
        ("league today 31 jan 20:00", "two different days"),
        ("league friday 31 jan 20:00", "two different days"),
        ("league next friday 20:00", "“next”"),
        ("league 20:00 utc", "“utc”"),
        ("league 20:00 21:00", "“21:00”"),
        ("league in 1 hour 2m", "could be a time or a clock"),
        ("league in 30 minutes 20:00", "“20:00”"),
        ("league in 2 days", "no time of day"),
        ("league in 30", "“in 30”"),
        ("league in 2 months", "“in 2 months”"),
        ("league weekly", "needs a starting time"),
        ("league tonight at 8 30", "“30”"),
        ("league half past 8 tonight", "“half past”"),
        ("リーグ 20時 2分", "“20時 2分” could be a time or a clock"),
        ("リーグ 20時10分前", "“前”"),
        ("リーグ 3日20時", "“3日”"),
        ("リーグ 3日の20時", "“3日”"),
        ("リーグ 午前12時", "no such time"),
        ("vòng tròn 20h", "“20h” could be a time or a clock"),
        ("vòng tròn 20 giờ 30 phút", "could be a time or a clock"),
        ("vòng tròn 8 giờ kém 15 tối", "“kém 15”"),
    ],
)
def test_what_cannot_be_read_is_named(typed, cause):
    with pytest.raises(UserError, match=cause):
        read_wish("dragon", typed.split(), NOW)


@pytest.mark.parametrize(
    ("start", "spellings"),
    [
        (
            "01-10 20:00",
            "tonight at 8|8 tonight|tonight 8:00|at 8 in the evening|8 o'clock tonight",
        ),
        ("01-10 20:00", "tonight 8pm|starting at 20|今夜8時|今晩8時から|午後8時|今日の夜8時に開始"),
        ("01-10 20:00", "8h tối|tối nay 20h|lúc 8 giờ tối nay|20h hôm nay|vào lúc 20g|8h toi nay"),
        ("01-10 20:30", "20時 30分|20時半|夜8時 半|at 20.30|8.30 p.m.|8 giờ rưỡi tối|lúc 20h 30p"),
        ("01-10 19:00", "in 30 minutes|starting in half an hour|in 30m|30 mins from now"),
        (
            "01-10 19:00",
            "30分後|30分後に開始|あと30分で|今から30分後|30 phút nữa|sau 30p|nua tieng nua",
        ),
        ("01-10 19:30", "in an hour|in 1h|1時間後|1 tiếng nữa|sau một giờ"),
        ("01-10 20:00", "in 1h30m|in 1.5 hours|in 1 hour and 30 minutes|in an hour and a half"),
        ("01-10 20:00", "1時間半後|1時間30分後|1 tiếng rưỡi nữa|sau 1 giờ 30 phút"),
        ("01-13 20:00", "in 3 days at 20:00|3日後の20時|20h 3 ngày nữa"),
        ("01-11 00:00", "midnight|tonight at 12|24:00|今夜0時|12h đêm nay"),
        ("01-11 01:00", "tonight at 1|tonight 1am|深夜25時|1h sáng mai"),
        ("01-11 08:00", "tomorrow morning at 8|明日の朝8時|8h sáng mai|thứ 2 lúc 8h|mon 8am"),
        ("01-11 12:00", "noon|tomorrow 12pm|明日正午|午後0時|12h trưa mai"),
        ("01-11 15:00", "tomorrow afternoon at 3|明日午後3時|3h chiều ngày mai"),
        ("01-12 20:00", "the day after tomorrow at 8pm|明後日20時|20h ngày kia"),
        ("01-15 08:00", "thu sau 8h sang"),
        ("01-16 20:00", "saturday 8pm|on sat at 20:00|土曜日の20時|8h tối thứ 7|thu 7 20h"),
        ("01-17 09:00", "sunday 9am|9h sáng chủ nhật"),
        ("01-31 20:00", "8pm on the 31st of january|jan 31 8pm|1月31日(日)20時|20h 31 tháng 1"),
        ("01-31 20:00", "20:00 jan 31|1/31 20時|20h ngày 31/1|sunday, 31 jan, 8 pm"),
    ],
)
def test_a_start_is_the_same_however_it_is_said_and_leaves_the_clock_alone(start, spellings):
    for said in spellings.split("|"):
        for typed, clock in ((said, None), (f"2 min {said}", 120), (f"{said} quick 90s", 90)):
            wish = read_wish("dragon", f"knockout {typed}".split(), NOW)
            assert (f"{wish.starts_at:%m-%d %H:%M}", wish.terms.clock) == (start, clock), typed


@pytest.mark.parametrize(
    "said", ["every saturday 8pm", "weekly sat 20:00", "毎週土曜20時", "20h thứ 7 hằng tuần"]
)
def test_a_weekly_one_is_read_with_its_first_start(said):
    wish = read_wish("dragon", f"knockout {said}".split(), NOW)
    assert (wish.weekly, f"{wish.starts_at:%m-%d %H:%M}") == (True, "01-16 20:00")


def test_a_wait_is_real_time_when_the_clocks_change_and_ends_on_a_minute():
    now = datetime(2027, 10, 31, 1, 29, 10, tzinfo=ZoneInfo("Europe/Berlin"))
    start = read_wish("dragon", ["cup", "in", "2", "hours"], now).starts_at
    assert start.timestamp() - now.timestamp() == 2 * 3600 + 50


def test_tonight_goes_on_after_midnight():
    wish = read_wish("dragon", ["cup", "tonight", "at", "1"], NOW.replace(hour=0))
    assert wish.starts_at == NOW.replace(hour=1, minute=0)
