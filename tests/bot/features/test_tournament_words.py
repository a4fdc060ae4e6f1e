from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments.reading import read_wish
from bot.ui.refusals import UserError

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
    ],
)
def test_what_cannot_be_read_is_named(typed, cause):
    with pytest.raises(UserError, match=cause):
        read_wish("dragon", typed.split(), NOW)
