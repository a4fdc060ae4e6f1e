"""From an invitation's link to a duel, and every way that it can go otherwise."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from core.finding import search
from core.matches import timeouts
from core.models import Match, Offer, Status
from tests.journeys.test_finding import ada, bo, duel, having, press, resign, say  # noqa: F401
from tests.journeys.test_languages import check_all_that_was_sent

# ruff: noqa: F811


def invite(inviter, when="⚡"):
    """Returns what the friend's client sends."""
    say(inviter, "/dragon quick")
    press(inviter, "🔗")
    press(inviter, when)
    return "/start " + re.search(r"start=(\S+)", inviter.messages()[-1].text)[1]


def wait(**time):
    back = timedelta(**time)
    Match.objects.update(opened_at=F("opened_at") - back, deadline=F("deadline") - back)
    Offer.objects.update(ready_at=F("ready_at") - back)


def labels(message):
    return [button.text for button in message.buttons]


def test_an_invitation_says_what_the_game_is_and_starts_at_once_while_its_sender_is_there(ada, bo):
    shown = say(bo, invite(ada))
    assert shown.photo
    for words in ("Ada invites you", "Most seals wins", "about 10 min", duel().commitment):
        assert words in shown.text
    assert labels(shown) == ["⚔️ Accept", "🎓 Learn first", "✖️ Decline"]
    assert shown.button("Learn first").url.endswith(f"start=learn_{duel().offer.token}")
    press(bo, "Accept")
    assert (duel().status, duel().clock) == (Status.LIVE, 90)
    assert shown not in bo.messages()


@pytest.mark.postgresql
def test_a_friend_who_saw_another_length_is_shown_the_new_one_first(ada, bo):
    old = say(bo, invite(ada))
    press(ada, "Make it a full game")
    assert having(ada, "Make it a quick game")
    assert "have changed" in press(bo, "Accept").text
    assert duel().status == Status.LOBBY and not duel().challenged
    assert old not in bo.messages() and "about 15 min" in having(bo, "Accept")[0].text
    press(bo, "Accept")
    assert duel().status == Status.LIVE and not search.terms_of(duel()).quick


def test_the_length_is_fixed_once_a_friend_has_accepted(ada, bo):
    say(bo, invite(ada))
    wait(minutes=3)
    press(bo, "Accept")
    ada.tap(ada.place, on=ada.messages()[-1], data=f"length:{duel().pk}:full")
    assert search.terms_of(duel()).quick


def test_both_first_panels_say_how_to_win(ada, bo):
    say(bo, invite(ada))
    press(bo, "Accept")
    for each in (ada, bo):
        assert "seals win" in press(each, "How to win").text


def test_with_no_inline_mode_a_result_is_sent_to_be_forwarded(ada, bo, chat, fox, crane):
    chat.start_dragon(fox, crane)
    chat.resign(fox)
    link = "/start " + chat.board.button("Share").url.partition("start=")[2]
    assert not say(ada, link).photo
    assert say(chat.private(crane), link).button("Challenge me")

    say(bo, invite(ada))
    press(bo, "Accept")
    resign(bo)
    assert "Forward" in press(ada, "Share").text
    card = ada.messages()[-1]
    # Telegram keeps a forwarded message's buttons only if all are links.
    [challenge] = card.buttons
    assert card.photo
    assert "Challenge Ada" in say(bo, "/start " + challenge.url.partition("start=")[2]).text


def test_start_in_a_duel_brings_it_back_with_a_way_to_the_menu(ada, bo):
    say(bo, invite(ada))
    press(bo, "Accept")
    say(bo, "/start")
    assert bo.messages()[-2].button("Resign")
    press(bo, "Menu")
    assert bo.messages()[-1].button("My games")


def test_an_aborted_duel_for_no_points_speaks_of_no_payment(ada, bo):
    say(bo, invite(ada))
    press(bo, "Accept")
    press(bo, "Resign")
    press(bo, "Yes")
    assert "aborted, and no one wins" in having(ada, "Rematch")[0].text


def test_my_games_asks_an_inviter_whether_they_are_ready(ada, bo):
    link = invite(ada)
    wait(minutes=3)
    say(bo, link)
    press(bo, "Accept")
    assert "are you ready?" in say(ada, "/games").text


def test_the_menu_leads_to_a_quick_game(ada):
    say(ada, "/start")
    for label in ("Play", "Dragon", "Invite", "Now"):
        press(ada, label)
    assert "quick game" in having(ada, "Call off")[0].text


def test_a_duel_by_the_day_waits_for_no_one(ada, bo):
    say(ada, "/dragon")
    press(ada, "Invite")
    assert "about 15 min" in ada.messages()[-1].text
    assert not Match.objects.exists()
    press(ada, "By the day")
    wait(hours=20)
    assert "40 turns each" in say(bo, f"/start invite_{duel().offer.token}").text
    press(bo, "Accept")
    assert (duel().status, duel().clock) == (Status.LIVE, 86400)


def test_declining_tells_the_sender_and_the_dead_link_leads_on(ada, bo):
    link = invite(ada)
    say(bo, link)
    press(bo, "Decline")
    assert ada.messages()[-1].text == "🚪 Your invitation was declined."
    for dead in (link, "/start invite_", "/start invite_é"):
        gone = say(bo, dead)
        assert "has been used" in gone.text
        assert gone.buttons[0].url.endswith("start=learn")
    press(bo, "Play")
    assert having(bo, "Easy")


def test_accept_on_an_invitation_that_has_expired_leads_on(ada, bo):
    say(bo, invite(ada))
    wait(hours=2)
    timeouts.advance(duel().pk, duel().version)
    press(bo, "Accept")
    assert "has expired" in having(bo, "Play")[0].text


@pytest.mark.postgresql
def test_no_clock_runs_until_a_sender_who_was_away_is_ready(ada, bo, chat, telegram):
    link = invite(ada)
    wait(minutes=3)
    say(bo, link)
    press(bo, "Accept")
    assert duel().status == Status.LOBBY
    assert "I have asked Ada" in bo.messages()[-1].text
    [asked] = [message for message in ada.messages() if "Bo is here to play" in message.text]
    assert asked == ada.messages()[-1] and not asked.silent
    assert labels(asked) == ["✅ I am ready", "✖️ Call off"]
    assert "I have asked Ada" in say(bo, link).text
    assert "has been used" in say(chat.private(telegram.add_user("Cy")), link).text

    luck = duel().offer.luck
    press(ada, "I am ready")
    assert duel().status == Status.LIVE
    assert luck
    assert duel().seated[1].luck == luck
    assert duel().unshown_since is None
    assert bo.messages()[-1].text == "⚔️ Your duel with Ada has begun."
    assert having(ada, "Resign")
    assert not any("ready" in message.text for message in ada.messages())


def test_a_friend_who_has_waited_long_is_asked_in_turn(ada, bo):
    say(bo, invite(ada))
    wait(minutes=3)
    press(bo, "Accept")
    wait(minutes=30)
    assert "I have asked Bo" in press(ada, "I am ready").text
    assert duel().status == Status.LOBBY
    assert "Ada is here to play" in bo.messages()[-1].text
    press(bo, "I am ready")
    assert duel().status == Status.LIVE
    assert ada.messages()[-1].text == "⚔️ Your duel with Bo has begun."


@pytest.mark.parametrize("ending", ["leaves", "expires", "is called off"])
def test_a_friend_whose_wait_comes_to_nothing_has_played_no_match(ending, ada, bo):
    say(bo, invite(ada))
    wait(minutes=3)
    press(bo, "Accept")
    if ending == "expires":
        wait(hours=2)
        timeouts.advance(duel().pk, duel().version)
        bo.rest()
    else:
        press(*((bo, "Leave") if ending == "leaves" else (ada, "Call off")))
    assert duel().status == Status.CLOSED
    assert not duel().seats.filter(player__telegram_id=bo.place.id).exists()
    assert bo.messages()[-1].button("Play")
    assert ada.messages()[-1].button("Invite")


def test_a_lone_search_offers_those_on_other_terms_and_names_no_one(ada, bo):
    say(ada, "/find quick 5m")
    assert labels(say(bo, "/start find"))[0] == "⚔️ Quick game · ⏱ 5 min"
    searching = say(bo, "/find")
    assert "Ada" not in searching.text
    press(bo, "Quick game · ⏱ 5 min")
    assert Match.objects.get(status=Status.LIVE).clock == 300


@pytest.mark.parametrize("language", ["ja", "vi"])
def test_each_step_speaks_its_readers_language(language, chat, telegram):
    fox, crane = (chat.private(telegram.add_user(name, language)) for name in ("Fox", "Crane"))
    say(crane, invite(fox, "📅"))
    press(crane, "✖️")
    say(crane, invite(fox))
    wait(minutes=3)
    press(crane, "⚔️")
    press(crane, "🚪")
    say(fox, "/find quick classic 12h")
    say(crane, "/find")
    check_all_that_was_sent(telegram, language)
