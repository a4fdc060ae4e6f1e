from datetime import timedelta

import pytest
from django.db.models import F

from bot.dispatch.flood_guard import PRIVATE_ALL_ALLOWED, PRIVATE_COMMANDS_ALLOWED, FloodGuard
from bot.models import QueuedMessage
from core.demo import play
from core.finding import offers, search
from core.games.policy import Terms
from core.matches import admission, lobby, opening
from core.models import GameName, Match, Status
from core.people.groups import meet_group
from core.privacy import erasure
from core.refusals import Refused, Why
from tests.bot.updates import send
from tests.core.factories import played, player

pytestmark = pytest.mark.django_db
DUEL = Terms(GameName.DRAGON)


def own_chat(person):
    return meet_group(person.telegram_id, "", True, "en")


def test_a_flood_of_commands_is_answered_up_to_the_limit_and_warned_once():
    fox, crane, floods = player(0), player(1), FloodGuard(True)
    answered = [
        bool(send(fox, fox.telegram_id, "/help", floods=floods).chats_written)
        for _ in range(PRIVATE_COMMANDS_ALLOWED + 5)
    ]
    assert answered == [True] * (PRIVATE_COMMANDS_ALLOWED + 1) + [False] * 4
    assert "Not so fast" in str(QueuedMessage.objects.values().latest("pk"))
    assert send(crane, crane.telegram_id, "/help", floods=floods).chats_written


def test_a_flooders_moves_count_whether_typed_or_tapped():
    fox, floods = player(0), FloodGuard(True)
    match = play.start(own_chat(fox), [fox], Terms(GameName.DRAGON, computer="easy"))
    dice = play.start(own_chat(fox), [fox], Terms(GameName.CHINCHIRORIN, computer="dice"))
    for _ in range(PRIVATE_ALL_ALLOWED + 1):
        last = send(fox, fox.telegram_id, data="learn", floods=floods)
    assert "Not so fast" in last.answer.text

    send(fox, fox.telegram_id, "/roll", floods=floods)
    rolled = Match.objects.get(pk=dice.pk)
    assert rolled.move_count > dice.move_count or rolled.queued
    send(fox, fox.telegram_id, data=f"yield:{match.pk}:0", floods=floods)
    assert Match.objects.get(pk=match.pk).status == Status.FINISHED


def test_abandoned_searches_invitations_and_computer_matches_share_one_limit():
    ways = [
        lambda: search.find(player(0), "1", DUEL),
        lambda: offers.invite(player(0), "1", DUEL),
        lambda: opening.open_table(
            own_chat(player(0)), player(0), "1", Terms(DUEL.game, computer="easy")
        ),
    ]
    played(turns=None)  # It was played, and does not count.
    for number in range(admission.ABANDONED):
        lobby.leave(ways[number % len(ways)]().pk, player(0).telegram_id)
    assert erasure.request(player(0))
    for way in ways:
        with pytest.raises(Refused, match=Why.TOO_MANY_ABANDONED) as refused:
            way()
        assert 55 < refused.value.facts["minutes"] <= 60
    Match.objects.update(opened_at=F("opened_at") - timedelta(hours=1))
    assert ways[0]().status == Status.LOBBY
