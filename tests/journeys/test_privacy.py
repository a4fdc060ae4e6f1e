from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.utils import timezone

from bot.intake.store import stored_updates_of
from core import tasks
from core.games.records import verify
from core.ledger import points
from core.matches.records import record_of
from core.models import Case, Player, Sanction, StoredUpdate
from core.people import bans


def everything_stored():
    return repr([list(model._base_manager.values_list()) for model in apps.get_models()])


@pytest.fixture
def played(chat, telegram, fox, crane):
    """Crane has lost a duel, with a panel in private chat, and played the computer there."""
    chat.start_dragon(fox, crane)
    chat.skip_first_turns()
    telegram.follow(crane, chat.board.button("Private chat"))
    chat.resign(crane)
    alone = chat.private(crane)
    alone.say(crane, "/dragon easy")
    alone.say(crane, "/cancel")
    return chat


def forget(chat, player):
    question = chat.say(player, "/forgetme")
    chat.tap(player, "Yes", on=question)
    return chat.telegram.current(question).text


def test_privacy_says_what_is_kept(chat, fox):
    text = chat.say(fox, "/privacy").text
    assert all(part in text for part in ("Telegram id", "/forgetme", "keyed hash", "cashed out"))


def test_forgetme_asks_once_more_and_only_that_player(played, fox, crane):
    question = played.say(crane, "/forgetme")
    assert "someone else" in played.tap(fox, "Yes", on=question).text
    played.tap(crane, "No", on=question)
    assert Player.objects.filter(telegram_id=crane.id, name="Crane").exists()


@pytest.mark.parametrize("in_private", [False, True])
@pytest.mark.postgresql
def test_a_forgotten_player_leaves_no_name_or_id_and_all_still_adds_up(
    played, fox, crane, in_private
):
    assert "Crane" in everything_stored() and str(crane.id) in everything_stored()
    assert "Done" in forget(played.private(crane) if in_private else played, crane)

    assert "Crane" not in everything_stored() and str(crane.id) not in everything_stored()
    assert sorted(points.balances(played.match.group).values()) == [-10, 10]
    assert verify(record_of(played.match))
    assert "Former player  −10" in played.say(fox, "/points").text


def test_forgetting_waits_for_live_matches_and_open_cases(chat, fox, crane):
    chat.start_dice(fox, crane)
    match = chat.match
    Case.objects.create(
        match=match,
        group=match.group,
        raised_in=match.group,
        player=match.opener,
        note="Crane cheats",
    )
    assert "as soon as" in forget(chat, crane)
    chat.skip_to_result()
    tasks.forget()
    assert Player.objects.filter(name="Crane").exists()

    Case.objects.update(status="decided")
    tasks.forget()
    chat.rest()
    assert "Crane" not in everything_stored()
    assert Case.objects.get().note == "… cheats"


def test_a_ban_outlasts_being_forgotten(played, crane):
    Sanction.objects.create(
        kind="ban",
        player=Player.objects.get(name="Crane"),
        fingerprint=bans.fingerprint(crane.id),
        author=User.objects.create(username="moderator"),
    )
    forget(played, crane)
    assert "banned" in played.say(crane, "/dice").text
    assert str(crane.id) not in everything_stored()


def test_ordinary_chat_is_never_stored(telegram, players, fox):
    group = telegram.add_group("Friends", players)
    telegram.privacy_mode = False
    said = telegram.say(fox, group, "my secret plan")
    telegram.edit(said, "my secret scheme")
    telegram.say(players[1], group, "/dragon", reply_to=said)
    telegram.say(fox, fox, "my secret diary")
    updates = [
        {"update_id": number, "message": telegram.json(message)}
        for number, message in enumerate(telegram.messages(group) + telegram.messages(fox))
    ] + [{"update_id": 9, "edited_message": telegram.json(said)}]

    stored = " ".join(stored.payload for stored in stored_updates_of(telegram.bot.id, updates))
    assert repr(updates).count("secret") == 4
    assert "/dragon" in stored and "secret" not in stored


@pytest.mark.postgresql
def test_a_handled_update_keeps_only_its_key_and_is_pruned(chat, fox):
    chat.say(fox, "/help")
    assert list(StoredUpdate.objects.values_list("payload", "chat_id", "sender_id")) == [
        ("", None, None)
    ]
    tasks.prune()
    assert StoredUpdate.objects.exists()
    StoredUpdate.objects.update(received_at=timezone.now() - timedelta(days=3))
    tasks.prune()
    assert not StoredUpdate.objects.exists()
