"""An admin's announcement, from the staff site through the running bot to the groups."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from bot.delivery.announcer import Announcer
from bot.delivery.fair_queue import FairQueue
from bot.messages import queue
from bot.models import QueuedMessage
from bot.ui.screen import Screen
from core.health import heartbeats
from core.models import Group, Heartbeat, Recipient, Role
from core.moderation import announcements
from core.people import staff, staff_accounts
from core.people.groups import meet_group
from tests.admin_site.pages import opened
from tests.journeys.chat import PATIENCE, over_http


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr("bot.delivery.announcer.FIRST_PAUSE", 0.01)


@pytest.fixture
def owl(transactional_db):
    return staff_accounts.add_account(None, "owl", staff.ADMIN)[0]


@pytest.fixture
def group(transactional_db, telegram, players):
    def group(title, language="en", **how):
        place = telegram.add_group(title, players, **how)
        meet_group(place.id, title, False, language)
        return place

    return group


def announce(owl, text="Hello"):
    draft = announcements.save(owl, {"en": text}, "en", announcements.reachable_groups())
    announcements.start(owl, draft, "News.")
    return draft


def outcomes(telegram):
    """Once every group's is settled."""
    settled = ("sent", "not_sent")
    open_rows = Recipient.objects.exclude(state__in=settled).filter(cause="")
    telegram.wait_for(lambda: not open_rows.exists(), PATIENCE)
    return [(row.state, row.cause) for row in Recipient.objects.order_by("pk")]


def texts(telegram, place):
    return [message.text for message in telegram.bot_messages(place)]


def page_of(owl, announcement):
    client = Client()
    client.force_login(owl)
    return client.get(f"/admin/core/announcement/{announcement.pk}/change/").text


SENT = ("sent", "")


@pytest.mark.postgresql
def test_each_group_gets_its_own_language_or_the_fallback_as_typed(bot, telegram, owl, group):
    places = [group(code, code) for code in ("en", "ja", "vi")]
    english = "<b>1 & 2</b> %(x)s\n*new*".ljust(4096, "<")
    client = Client()
    client.force_login(owl)
    url = "/admin/core/announcement/new/"
    form = opened(client, url, en=english, ja="やあ", fallback="en", all_groups="on")
    url = client.post(url, form).url.replace("change", "send")
    form = opened(client, url, reason="News.")
    for _ in range(2):
        client.post(url, form)

    assert outcomes(telegram) == [SENT] * 3
    assert [texts(telegram, place) for place in places] == [[english], ["やあ"], [english]]


@pytest.mark.parametrize("fault", ["drop", "time_out"])
@over_http
def test_a_send_whose_answer_is_lost_is_not_known_and_never_repeated(
    start_bot, telegram, owl, group, fault, monkeypatch
):
    lost, other = group("Lost"), group("Other")
    monkeypatch.setattr("bot.connections.READ_SECONDS", 1)
    getattr(telegram.faults, fault)(method="sendMessage", chat=lost.id)
    announcement = announce(owl)
    with start_bot():
        assert outcomes(telegram) == [("not_known", "no_answer"), SENT]

    assert texts(telegram, lost) == texts(telegram, other) == ["Hello"]
    assert "Telegram gave no clear answer" in page_of(owl, announcement)


def test_a_restart_goes_on_with_the_rest_and_repeats_nothing(start_bot, telegram, owl, group):
    places = [group(title) for title in "ABCD"]
    announcement = announce(owl)
    # As a bot that was killed in mid-send leaves it.
    announcements.claim(announcements.waiting().earliest("pk"))
    Recipient.objects.exclude(tried_at=None).update(tried_at=timezone.now() - timedelta(minutes=2))
    with start_bot():
        telegram.wait_for(lambda: texts(telegram, places[1]), PATIENCE)
    with start_bot():
        telegram.wait_for(lambda: texts(telegram, places[3]), PATIENCE)

    assert [len(texts(telegram, place)) for place in places[:2] + places[3:]] == [0, 1, 1]
    assert len(texts(telegram, places[2])) <= 1
    assert "The bot stopped while sending it" in page_of(owl, announcement)


def test_a_flood_wait_only_delays_it(bot, telegram, owl, group):
    place = group("Busy")
    flood = telegram.faults.fail(429, method="sendMessage")
    announce(owl)
    assert outcomes(telegram) == [SENT]
    assert (flood.struck, texts(telegram, place)) == (1, ["Hello"])


@pytest.mark.parametrize("known_twice", [False, True])
def test_a_group_that_was_upgraded_unheard_gets_it_once(bot, telegram, owl, group, known_twice):
    upgraded = telegram.upgrade(group("Old", kind="group"), announce=False)
    if known_twice:
        meet_group(upgraded.id, "Old", False, "en")
    announce(owl)
    assert outcomes(telegram) == [SENT]
    assert texts(telegram, upgraded) == ["Hello"]


def test_groups_that_cannot_have_it_are_named_and_hold_up_no_other(
    start_bot, telegram, owl, group, settings
):
    left, struck_off, fine = group("Left", with_bot=False), group("Struck off"), group("Fine")
    announce(owl)
    settings.ALLOWED_GROUPS = frozenset([left.id, fine.id])
    with start_bot():
        assert outcomes(telegram) == [("not_sent", "shut_out"), ("not_sent", "not_allowed"), SENT]
    assert not texts(telegram, struck_off)


def test_it_goes_to_the_chosen_topic_and_to_no_other(bot, telegram, owl, group):
    kept, lost = forums = [group(title, kind="forum") for title in ("Kept", "Lost")]
    topics = [telegram.add_topic(forum, "Games") for forum in forums]
    for forum, topic in zip(forums, topics, strict=True):
        Group.objects.filter(chat_id=forum.id).update(topic=topic)
    telegram.delete_topic(lost, topics[1])
    announce(owl)

    assert outcomes(telegram) == [SENT, ("not_sent", "topic_gone")]
    assert [message.thread for message in telegram.bot_messages(kept)] == [topics[0]]
    assert not texts(telegram, lost)


def test_a_refused_text_is_not_sent_again_cut_short(bot, telegram, owl, group):
    place = group("Strict")
    telegram.faults.fail(400, method="sendMessage")
    announce(owl, "long " * 400)
    assert outcomes(telegram) == [("not_sent", "refused")]
    assert not texts(telegram, place)


def test_it_gives_way_to_a_queue_of_other_messages(bot, telegram, owl, group, monkeypatch):
    place, asked = group("Any"), []
    with monkeypatch.context() as patch:
        patch.setattr(FairQueue, "is_empty", property(lambda _: asked.append(True)))
        announce(owl)
        asked.clear()
        telegram.wait_for(lambda: len(asked) > 2, PATIENCE)
        assert announcements.waiting().exists()
    assert outcomes(telegram) == [SENT]
    assert texts(telegram, place) == ["Hello"]


@pytest.mark.postgresql
def test_it_passes_over_a_group_with_messages_to_come(owl, group):
    busy, quiet = group("Busy"), group("Quiet")
    announce(owl)
    heartbeats.beat(Role.BOT)
    queue.write(busy.id, Screen("Your turn"), news=True)
    assert Announcer().choose_next() == quiet.id

    QueuedMessage.objects.all().delete()
    assert Announcer().choose_next() == busy.id


def test_it_waits_while_telegram_is_not_heard(owl, group):
    group("Any")
    announce(owl)
    Heartbeat.objects.create(role=Role.BOT, at=timezone.now() - timedelta(minutes=1))
    assert Announcer().choose_next() is None
