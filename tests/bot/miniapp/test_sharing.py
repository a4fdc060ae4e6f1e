from urllib.parse import unquote, urlencode

import pytest

from bot.practice.mini_app import init_data
from bot.ui.board_links import key_of
from core.finding import links, offers
from core.people.players import meet_player


@pytest.fixture
def lobby(transactional_db, telegram, fox):
    telegram.inline.on = True
    telegram.allow_writing(fox)
    return offers.invite(meet_player(fox.id, fox.name, "en"), "1", links.terms_for(False))


def test_an_invitation_is_prepared_for_its_sender_alone(telegram, page, lobby, fox, crane):
    elsewhere = telegram.add_group("Elsewhere", [fox], with_bot=False)
    shared = page(fox).post(lobby, "/share").json()
    sent = telegram.send_prepared(fox, shared["id"], elsewhere)
    assert sent.photo and sent.button("Accept").url.endswith(lobby.offer.token)
    assert not telegram.bot_messages(fox)
    assert page(crane).post(lobby, "/share").status_code == 403
    assert page().post(lobby, "/share").status_code == 401


def test_there_is_a_link_where_no_message_can_be_prepared(telegram, page, lobby, fox):
    answers = [page(fox).post(lobby, "/share", prepared=False).json()]
    telegram.faults.fail(500, method="savePreparedInlineMessage")
    answers.append(page(fox).post(lobby, "/share").json())
    telegram.inline.on = False
    answers.append(page(fox).post(lobby, "/share").json())
    for answer in answers:
        assert answer["id"] is None
        assert f"start=invite_{lobby.offer.token}" in unquote(answer["link"])


def test_a_match_under_way_is_not_shared(mover, duel):
    assert mover.post(duel, "/share").status_code == 409


def test_an_older_client_is_asked_to_open_the_link(root, telegram, phone, lobby, fox):
    phone.add_init_script("told = {}; TelegramWebviewProxy = { postEvent: (n, d) => told[n] = d };")
    login = urlencode({"tgWebAppData": init_data(telegram, fox), "tgWebAppVersion": "7.10"})
    phone.goto(f"{root}/app/?match={key_of(lobby)}#{login}")
    phone.get_by_role("button", name="Share").click()
    opened = phone.wait_for_function("() => told.web_app_open_tg_link").json_value()
    assert "/share/url?" in opened and lobby.offer.token in opened
    assert not telegram.calls("savePrepared")
