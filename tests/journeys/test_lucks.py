"""No record tells a stranger a player's Telegram id."""

import random

import pytest
from django.core.management import call_command

from core.demo.play import play_on
from core.games import records
from core.games.policy import Terms
from core.matches import lobby
from core.matches.direct_duels import start_duel
from core.models import GameName
from core.people.players import meet_player
from core.privacy import erasure
from tests.core.factories import played

WHY = "holds a player"


def test_a_taps_luck_is_the_half_of_its_id_that_names_no_one(chat, telegram, fox, crane):
    chat.start_dice(fox, crane)
    [tap] = (tap for tap in telegram.taps() if tap.data.startswith("join"))
    upper, lower = divmod(int(tap.id), 2**32)
    assert upper == crane.id % 2**32
    assert chat.match.seated[1].luck == str(lower)


@pytest.mark.django_db
def test_an_older_match_replays_and_its_record_is_not_published(client, tmp_path, capsys):
    old, new = played(), played()
    old.seats.filter(number=1).update(luck_holds_id=True)

    page, record = (client.get(f"/replay/{old.slug}/{part}") for part in ("", "record.json"))
    assert (page.status_code, record.status_code) == (200, 403)
    for text in (page.text, record.text):
        assert WHY in text and "record.json" not in text
        assert old.seated[1].luck not in text and old.secret not in text
    assert client.get(f"/replay/{old.slug}/{old.move_count}.png").status_code == 200

    call_command("records", tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == [f"chinchirorin-{new.pk}.json"]
    assert "Left out 1" in capsys.readouterr().out
    call_command("records", tmp_path, "--with-ids")
    assert records.verify(records.read_file(tmp_path / f"chinchirorin-{old.pk}.json"))


def test_an_older_direct_duels_record_goes_only_to_the_one_whose_id_it_holds(chat, fox, crane):
    players = [meet_player(user.id, user.name, "en") for user in (fox, crane)]
    duel = start_duel(*players, Terms(GameName.DRAGON))
    lobby.leave(duel.pk, fox.id)
    duel.seats.filter(number=0).update(luck_holds_id=True)

    def proof(user):
        private = chat.private(user)
        private.say(user, "/start")
        return private.say(user, "/proof")

    assert proof(fox).document
    assert WHY in (refusal := proof(crane)).text and not refusal.document
    assert erasure.request(players[0])
    assert WHY in (refusal := proof(crane)).text and not refusal.document


def test_an_older_group_matchs_record_goes_to_its_group_until_that_player_is_forgotten(
    chat, fox, crane
):
    chat.start_dice(fox, crane)
    match = play_on(chat.match, random.Random(1))
    match.seats.filter(number=1).update(luck_holds_id=True)
    chat.rest()
    assert chat.say(fox, "/proof").document
    assert erasure.request(match.seated[1].player)
    assert WHY in (refusal := chat.say(fox, "/proof")).text and not refusal.document
