"""The page's clock is red only while a turn is known to be running out."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from core.matches.changes import publish
from core.models.locks import locked_match
from tests.bot.miniapp.client import serving
from tests.bot.miniapp.screen import Screen
from tests.faults.tables import DRAGON, start


def set_clock(match, left, running=True):
    with locked_match(match.pk) as match:
        now = timezone.now()
        match.deadline, match.unshown_since = (
            now + timedelta(seconds=left),
            None if running else now,
        )
        publish(match)


def test_a_clock_that_waits_has_run_down_or_is_out_of_reach_is_not_red(
    transactional_db, telegram, api_url, phone
):
    match, clock = start(DRAGON), phone.get_by_role("timer")
    with serving(telegram.token, api_url) as root:
        Screen(phone, root, telegram, None, match)
        for left, running, text in ((5, False, "0:05"), (-1, True, "–:––")):
            set_clock(match, left, running)
            expect(clock).to_have_text(text)
            expect(clock).to_have_class("clock waiting")
        set_clock(match, 10)
        expect(clock).to_have_class("clock hurry")
        set_clock(match, 600)
        expect(clock).to_have_class("clock")
    expect(clock).to_have_class("clock waiting")
