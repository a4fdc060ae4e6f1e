"""Whatever Telegram refuses comes another way, and the refusal spreads no further."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bot.messages import capabilities, queue, tracking
from bot.models import MissingCapability, QueuedMessage, TrackedMessage
from bot.practice.errors import bad_request
from bot.ui.screen import Screen
from tests.journeys.chat import offers_the_open_throw, turn_buttons
from tests.journeys.test_panels import shows_hand

UNKNOWN = bad_request("SOMETHING_NEW")
# Each call is tried as it is, and then plainer.
ONE_TRY = 2


@pytest.fixture
def duel(chat, fox, crane):
    chat.start_dragon(fox, crane)
    return chat


def test_a_board_whose_edit_is_refused_is_sent_afresh(table, refuse):
    refuse("edit", UNKNOWN, ONE_TRY)
    table.throw()
    assert offers_the_open_throw(table) and table.messages() == [table.board]
    assert not (table.match.failures or table.match.unshown_since)


def test_a_board_too_old_to_delete_loses_its_buttons_when_it_is_replaced(table, telegram, refuse):
    telegram.skip(49 * 3600)
    refuse("edit", UNKNOWN, ONE_TRY)
    table.throw()
    old, new = table.messages()
    assert old.photo and not old.buttons
    assert offers_the_open_throw(table, new)


def test_a_refused_picture_gives_way_to_words_and_is_tried_again_later(table, refuse):
    refuse("edit", UNKNOWN, ONE_TRY)
    refuse("sendPhoto", UNKNOWN, ONE_TRY)
    table.throw()
    assert offers_the_open_throw(table) and not table.board.photo

    TrackedMessage.objects.update(retry_picture_at=timezone.now())
    table.throw()
    assert table.board.photo


def test_a_board_refused_in_every_form_goes_on_without_staff(table, telegram, refuse, players):
    for player in players:
        table.private(player).say(player, "/help")
    planned = refuse("edit", UNKNOWN, 99)
    refuse("sendPhoto", UNKNOWN, 99)
    refuse("sendMessage", UNKNOWN, ONE_TRY)
    table.throw()
    private = table.private(table.mover)
    assert "Your clock is stopped" in private.messages()[-1].text
    assert (
        table.match.unshown_since
        and TrackedMessage.objects.get().retry_at
        and not table.match.failures
    )

    planned.clear()
    tracking.redraw(TrackedMessage.objects.all())
    table.say(table.mover, "/points")
    assert offers_the_open_throw(table) and not table.match.unshown_since


def test_one_refused_upload_affects_one_panel_for_ten_minutes(duel, telegram, refuse):
    refuse("editEphemeralMessageMedia", UNKNOWN)
    assert shows_hand(duel, duel.panel(duel.mover), duel.mover)
    missing, tracked = (
        MissingCapability.objects.get(),
        TrackedMessage.objects.get(receiver=duel.mover.id),
    )
    assert missing.name == capabilities.uploads_to(tracked.pk)
    assert missing.until <= timezone.now() + timedelta(minutes=10)

    sent = len(telegram.calls("sendPhoto"))
    assert shows_hand(duel, duel.panel(duel.waiter), duel.waiter)
    assert len(telegram.calls("sendPhoto")) == sent + 1


def test_a_slow_panel_is_sent_before_its_tap_is_answered(duel, telegram):
    telegram.faults.delay(0.2)
    assert turn_buttons(duel.panel(duel.mover))


def test_start_brings_the_hand_that_the_group_could_not_show(duel, telegram):
    telegram.ephemeral.support = "refused"
    mover = duel.mover
    duel.tap(mover, "My turn")
    assert "Open our private chat" in duel.messages()[-1].text

    private = duel.private(mover)
    private.say(mover, "/start")
    [panel] = [message for message in private.messages() if message.photo]
    assert shows_hand(duel, panel, mover)
    assert "it stays here" in duel.tap(mover, "To group", on=panel).text
    assert private.say(mover, "/pass").text == "Play your cards first: /hand brings them up."


def test_a_refused_file_is_explained(table, refuse, fox):
    table.skip_to_result()
    refuse("sendDocument", bad_request("not enough rights to send documents to the chat"))
    assert "would not take the file" in table.say(fox, "/proof").text


@pytest.mark.parametrize(("error", "calls"), [(UNKNOWN, 2), (bad_request("CHAT_RESTRICTED"), 1)])
def test_refused_news_is_sent_later(chat, refuse, fox, error, calls):
    refuse("sendMessage", error, calls)
    queue.write(chat.place.id, Screen("Decided"), news=True)
    chat.rest()
    assert not chat.messages() and QueuedMessage.objects.get().retry_at

    QueuedMessage.objects.update(retry_at=timezone.now())
    chat.rest()
    assert [message.text for message in chat.messages()] == ["Decided"]
