"""Who is told of a new table, and how fast."""

import pytest

from bot.features.notices.writing import ALERTS_AT_ONCE, word_notices
from bot.models import QueuedMessage
from core.games.policy import Terms
from core.matches import opening, subscriptions
from core.matches.permissions import Asker
from core.models import GameName, Match, Subscription
from core.moderation import group_admin
from core.people import members
from core.people.players import meet_player
from core.privacy import erasure
from tests.core.factories import cancel, group, player

pytestmark = pytest.mark.django_db


def subscribed(who):
    subscriptions.ask(group(), who, False, True)
    subscriptions.confirm(who, group().pk)
    return who


def opened(**terms):
    return opening.open_table(group(), player(0), "1", Terms(GameName.DRAGON, clock=600, **terms))


def told():
    Match.objects.update(unshown_since=None)
    word_notices()
    return set(
        QueuedMessage.objects.filter(text__contains="opened").values_list("chat_id", flat=True)
    )


def test_only_a_table_that_they_could_join_uses_up_their_one_alert():
    subscribed(player(0))
    crane = subscribed(player(1))
    opened(challenged=player(2))
    opened(computer="easy")
    cancel(opened().pk)
    assert not told()
    opened()
    assert told() == {crane.telegram_id}


def test_no_one_is_told_who_is_kept_out_or_cannot_be_reached():
    group_admin.bar(group(), subscribed(player(1)), Asker(1, True))
    members.note_expulsion(group(), subscribed(player(2)).telegram_id)
    subscriptions.ask(group(), player(3), True, True)
    opened()
    assert not told()


def test_a_crowd_is_told_a_few_at_a_time_and_after_the_lobby_is_shown():
    crowd = [subscribed(meet_player(500 + n, "Fan", "en")) for n in range(3 * ALERTS_AT_ONCE)]
    opened()
    word_notices()
    assert not QueuedMessage.objects.exists()
    reached = set()
    for _ in range(3):
        assert told() == told()
        assert len(told()) == ALERTS_AT_ONCE
        reached |= told()
        QueuedMessage.objects.all().delete()
    assert reached == {each.telegram_id for each in crowd}


def test_being_forgotten_ends_the_alerts():
    assert erasure.request(subscribed(player(1)))
    assert not Subscription.objects.exists()
