from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from core.matches import timeouts
from core.models import Match, RateCard, Sanction, Status
from core.people import bans
from core.people.players import meet_player


def look_at_the_clock(chat):
    timeouts.advance(chat.match.pk, chat.match.version)
    chat.rest()


@pytest.mark.parametrize(
    ("command", "terms"),
    [
        ("/dice", (10, 30, None)),
        ("/dice 15s 50", (50, 15, None)),
        ("/dragon classic", (10, 90, 5)),
        ("/dragon 12h quick 7 classic", (7, 43200, 3)),
    ],
)
def test_a_lobby_opens_on_the_terms_given_with_the_opener_seated(chat, fox, command, terms):
    lobby = chat.say(fox, command)
    match = chat.match
    assert (match.rate, match.clock, match.rules.get("top_level")) == terms
    assert "1. Fox" in lobby.text and match.commitment in lobby.text
    assert match.secret not in lobby.text


def test_only_the_opener_starts_and_it_takes_two(chat, fox, crane):
    chat.say(fox, "/dice")
    assert "takes two" in chat.tap(fox, "Start").text
    assert "already have a seat" in chat.tap(fox, "Join").text
    chat.tap(crane, "Join")
    assert "Only Fox" in chat.tap(crane, "Start").text
    assert "Only Fox" in chat.say(crane, "/go").text
    assert chat.match.status == Status.LOBBY


def test_the_next_player_takes_over_from_an_opener_who_leaves(chat, fox, crane, tiger):
    chat.say(fox, "/dice")
    chat.tap(crane, "Join")
    chat.tap(tiger, "Join")
    chat.say(fox, "/leave")
    assert "1. Crane\n2. Tiger" in chat.board.text
    chat.tap(crane, "Start")
    assert chat.match.status == Status.LIVE


def test_a_join_sent_before_the_commitment_is_shown_waits_for_it(chat, telegram, fox, crane):
    telegram.faults.delay(0.5)
    telegram.say(fox, chat.place, "/dice")
    chat.say(crane, "/join early")

    first = telegram.calls("sendPhoto")[0].params["caption"]
    assert chat.match.commitment in first and "Crane" not in first
    assert chat.match.seated[1].luck == "early"


def test_an_abandoned_lobby_expires_and_says_so(chat, fox, crane):
    chat.say(fox, "/dice")
    chat.age(minutes=9)
    chat.tap(crane, "Join")
    chat.age(minutes=9)
    look_at_the_clock(chat)
    assert chat.match.status == Status.LOBBY

    chat.age(minutes=1)
    look_at_the_clock(chat)
    assert "expired" in chat.board.text


def test_an_emptied_lobby_closes_and_the_next_has_a_fresh_clock(chat, fox):
    chat.say(fox, "/dice")
    chat.age(minutes=9)
    chat.tap(fox, "Leave")
    assert "Everyone left" in chat.board.text

    chat.tap(fox, "Open again")
    assert (chat.match.deadline - chat.match.opened_at).total_seconds() >= 600


def test_a_group_runs_three_fast_matches_and_any_number_of_slow_ones(chat, players):
    for player in players[:3]:
        chat.say(player, "/dice")
    assert "3 fast matches" in chat.say(players[3], "/dragon 9m").text
    chat.say(players[3], "/dragon 10m")
    assert Match.objects.count() == 4


def test_a_player_sits_in_one_match_of_each_game(chat, fox, crane):
    chat.say(fox, "/dice")
    assert "already sit" in chat.say(fox, "/dice").text
    chat.say(crane, "/dice")
    assert "already sit" in chat.tap(fox, "Join").text
    chat.say(fox, "/dragon")
    assert Match.objects.count() == 3


def test_join_asks_which_of_two_lobbies_and_a_reply_settles_it(chat, fox, crane, tiger):
    dice = chat.say(fox, "/dice")
    chat.say(crane, "/dragon")
    assert "Which match" in chat.say(tiger, "/join").text
    chat.say(tiger, "/join", reply_to=dice)
    assert "2. Tiger" in chat.telegram.current(dice).text


@pytest.mark.parametrize("word", ["x" * 33, "two\nlines"])
def test_a_lucky_word_is_one_short_line(chat, fox, crane, word):
    chat.say(fox, "/dice")
    assert "at most 32 characters" in chat.say(crane, f"/join {word}").text
    assert len(chat.match.seated) == 1


def test_a_full_table_of_long_names_fits_its_caption(chat, telegram):
    crowd = [telegram.add_user("😀" * 32 + "<b>&", last_name="ש" * 64) for _ in range(13)]
    table = type(chat)(telegram, telegram.add_group("Crowd", crowd), crowd)
    table.start_dice(*crowd[:12], terms="1000")
    assert "This table is full" in table.tap(crowd[12], data=f"join:{table.match.pk}").text
    for _ in range(8):
        table.throw()

    assert table.board.text.count("😀" * 7) >= 14
    assert not [
        call for call in telegram.calls("send") + telegram.calls("edit") if call.status == 400
    ]


@pytest.mark.parametrize(
    "data",
    [
        "",
        "join",
        "join:x",
        "join:9" * 9,
        "throw:1",
        "move:{pk}:1:board:7",
        "pick:{pk}:1:x:c1",
        "\0",
    ],
)
def test_a_forged_button_gets_a_notice_and_changes_nothing(chat, fox, crane, data):
    chat.start_dice(fox, crane)
    version = chat.match.version
    assert chat.tap(chat.mover, data=data.format(pk=chat.match.pk)).text
    assert chat.match.version == version


def test_a_lobby_cannot_be_joined_from_another_chat(chat, telegram, fox, tiger):
    chat.say(fox, "/dice")
    elsewhere = chat.private(tiger).say(tiger, "/help")
    assert "out of date" in chat.tap(tiger, data=f"join:{chat.match.pk}", on=elsewhere).text
    assert len(chat.match.seated) == 1


def test_a_banned_player_keeps_their_hand_but_gets_no_seat_until_the_ban_lapses(
    chat, telegram, fox, crane
):
    chat.start_dragon(fox, crane)
    link = chat.board.button("Private chat")
    Sanction.objects.create(
        kind="ban",
        player=meet_player(crane.id, "Crane", "en"),
        fingerprint=bans.fingerprint(crane.id),
        until=timezone.now() + timedelta(hours=1),
        author=User.objects.create(username="moderator"),
    )
    telegram.follow(crane, link)
    chat.say(fox, "/dice")
    assert chat.private(crane).messages()[-1].photo
    assert "banned" in chat.tap(crane, "Join").text
    assert "banned" in chat.say(crane, "/dice").text

    Sanction.objects.update(until=timezone.now())
    assert chat.tap(crane, "Join").text == "You have a seat."


def test_changed_rates_are_announced_once_and_spare_the_match_under_way(chat, fox, crane, tiger):
    chat.start_dice(fox, crane)
    under_way = chat.match
    card = RateCard.objects.get(is_default=True)
    card.versions.create(number=2, default_rate=40, triple_1=7, reason="A test")

    assert "rates have changed" in chat.say(tiger, "/dice").text
    assert (chat.match.rate, chat.match.rules["triples"][0]) == (40, 7)
    assert "rates have changed" not in chat.say(tiger, "/dragon").text
    assert "1-1-1 Pinzoro: wins ×7" in chat.say(tiger, "/rates").text
    assert Match.objects.get(pk=under_way.pk).rules == under_way.rules
