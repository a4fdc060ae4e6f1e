from datetime import UTC, datetime

import pytest
import time_machine

from bot.miniapp.login import BadLogin, OldLogin, log_in
from bot.practice.mini_app import init_data
from bot.practice.telegram import Telegram

TOKEN = "123456:TEST-not-a-real-token"
SIGNED_AT = 1_800_000_000
# aiogram accepts this one.
VECTOR = (
    "tma user=%7B%22id%22%3A42%2C%22first_name%22%3A%22R%E1%BB%93ng%20%2B%20%E9%BE%8D%22%2C"
    "%22language_code%22%3A%22vi%22%2C%22allows_write_to_pm%22%3Atrue%7D&chat_instance=-7001"
    "&chat_type=supergroup&start_param=m_17&auth_date=1800000000&signature=c2ln"
    "&hash=451f9b9b720129bfa9a7ed1271d79c0d62550ab0446bb4b07ff99eac074a4bae"
)


def after(seconds):
    return time_machine.travel(datetime.fromtimestamp(SIGNED_AT + seconds, UTC), tick=False)


@pytest.mark.parametrize("seconds", [-60, 0, 86_399])
def test_a_login_holds_for_a_day(seconds):
    with after(seconds):
        user = log_in(VECTOR, TOKEN).user
    assert (user.id, user.full_name, user.language_code) == (42, "Rồng + 龍", "vi")


@pytest.mark.parametrize("seconds", [-61, 86_400])
def test_a_login_from_a_day_ago_or_from_the_future_is_old(seconds):
    with after(seconds), pytest.raises(OldLogin):
        log_in(VECTOR, TOKEN)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("m_17", "m_18"),
        ("&signature=c2ln", ""),
        ("&hash=", "&start_param=m_17&hash="),
        ("&hash=", "&more=&hash="),
        ("&hash=", "&hush="),
        ("hash=45", "hash=é"),
        ("hash=45", "hash=%FF"),
        ("tma ", "Bearer "),
        (VECTOR, "tma"),
    ],
)
def test_a_login_that_was_changed_in_any_way_is_bad(old, new):
    with after(0), pytest.raises(BadLogin):
        log_in(VECTOR.replace(old, new), TOKEN)


def test_a_login_holds_only_for_its_own_bot_and_for_none_without_a_token():
    unset = Telegram("")
    with pytest.raises(BadLogin):
        log_in(f"tma {init_data(unset, unset.add_user('Fox'))}", "")
    with after(0), pytest.raises(BadLogin):
        log_in(VECTOR, TOKEN + "x")
