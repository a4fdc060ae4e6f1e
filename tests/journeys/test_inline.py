"""Invitations and results that are sent to a chat which the bot is not in."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from bot.games.dragon.lesson.course import LESSON
from core.finding import links, offers
from core.models import Avoidance, Match, Player, Sanction, Status
from core.privacy import erasure
from tests.core.factories import moderator
from tests.journeys.test_finding import duel, having, press, resign, say
from tests.journeys.test_languages import check_all_that_was_sent

NOW, BY_THE_DAY = 0, 1


@pytest.fixture
def telegram(telegram):
    telegram.inline.on = True
    return telegram


@pytest.fixture
def people(chat, telegram):
    names = ("Ada Lovelace", "Bo Diddley", "Cy Young")
    return [chat.private(telegram.add_user(name, started=name[0] == "A")) for name in names]


@pytest.fixture
def ada(people):
    return people[0]


@pytest.fixture
def bo(people):
    return people[1]


@pytest.fixture
def cy(people):
    return people[2]


@pytest.fixture
def ask(telegram, people):
    elsewhere = telegram.add_group("Elsewhere", [each.place for each in people], with_bot=False)

    def ask(private, text=""):
        query = telegram.query(private.place, elsewhere, text)
        private.wait_for(lambda: query.answer)
        private.rest()
        return query

    return ask


@pytest.fixture
def send(telegram, ask):
    return lambda private, place=NOW, text="": telegram.choose(ask(private, text), place)


def follow(private, button):
    return say(private, f"/start {button.url.partition('start=')[2]}")


def player(private):
    return Player.objects.get(telegram_id=private.place.id)


def ago(**time):
    return patch(
        "core.finding.signed_tokens.timezone", now=lambda: timezone.now() - timedelta(**time)
    )


@pytest.fixture
def result(ada, bo, send):
    """Ada has won, and shared that."""
    follow(bo, send(ada).button("Accept"))
    press(bo, "Accept")
    resign(bo)
    return send(ada, text=having(ada, "Share")[1].switch_inline_query)


@pytest.mark.postgresql
def test_an_invitation_is_made_at_the_first_tap_and_works_once(telegram, ada, bo, cy, ask, send):
    for typed in ("", "d", "du"):
        titles = [each.title for each in ask(ada, typed).answer.results]
    assert "now" in titles[NOW] and "by the day" in titles[BY_THE_DAY]
    invitation = send(ada)
    assert invitation.photo and "Ada invites you" in invitation.text
    assert "Lovelace" not in invitation.text
    assert len(telegram.calls("sendPhoto")) == 1 and not ada.messages()
    assert "your own" in follow(ada, invitation.button("Accept")).text
    assert not Match.objects.exists()

    assert duel_shown_to(bo, invitation) == duel_shown_to(cy, invitation)
    assert "has opened your invitation" in ada.messages()[-1].text
    press(bo, "Accept")
    assert Match.objects.get().status == Status.LIVE
    assert not any(seat.luck_holds_id for seat in duel().seated)
    resign(bo)
    assert "has been used" in follow(cy, invitation.button("Accept")).text
    assert Match.objects.count() == 1


def duel_shown_to(private, invitation):
    shown = follow(private, invitation.button("Accept"))
    assert duel().commitment in shown.text
    return duel().pk


@pytest.mark.parametrize(("when", "status"), [(NOW, Status.LOBBY), (BY_THE_DAY, Status.LIVE)])
def test_no_fast_clock_runs_for_someone_who_sent_it_a_while_ago(ada, bo, send, when, status):
    with ago(minutes=30):
        invitation = send(ada, when)
    follow(bo, invitation.button("Accept"))
    press(bo, "Accept")
    assert duel().status == status
    assert ("Are you ready" in ada.messages()[-1].text) == (when == NOW)


def test_no_one_is_handed_anothers_link_or_can_alter_one(ada, bo, ask, send):
    link = send(ada).button("Accept").url
    say(bo, "/start")
    assert "Bo invites" in send(bo).text
    assert str(ada.place.id) not in link
    token = link.partition("invite_")[2]
    for place in (0, 16, 31):
        altered = token[:place] + ("A" if token[place] != "A" else "B") + token[place + 1 :]
        assert "has been used" in say(bo, f"/start invite_{altered}").text
    assert "has been used" in say(bo, f"/start challenge_{token}").text
    assert not Match.objects.exists()


def test_someone_whom_the_bot_cannot_write_to_is_brought_to_it_first(bo, ask):
    results, button = ask(bo).answer
    assert not results and not Player.objects.exists()
    assert follow(bo, button).button("Choose a chat").switch_inline_query == ""
    assert ask(bo).answer.results


def ban(private):
    Sanction.objects.create(player=player(private), kind=Sanction.Kind.BAN, author=moderator())


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda ada, bo: ban(ada), "cannot play you"),
        (lambda ada, bo: ban(bo), "banned"),
        (
            lambda ada, bo: Avoidance.objects.create(player=player(ada), avoided=player(bo)),
            "cannot play you",
        ),
        (lambda ada, bo: erasure.request(player(ada)) and say(ada, "/find 1h"), "has been used"),
    ],
    ids=["sender banned", "friend banned", "avoided", "forgotten and back"],
)
def test_a_link_that_is_out_yields_to_what_happens_later(ada, bo, send, change, told):
    invitation = send(ada)
    say(bo, "/start")
    send(bo)
    change(ada, bo)
    assert told in follow(bo, invitation.button("Accept")).text
    assert not Match.objects.filter(offer__kind="invitation").exists()


def test_a_link_expires(ada, bo, send):
    with ago(hours=25):
        invitation = send(ada)
    assert "has expired" in follow(bo, invitation.button("Accept")).text


@pytest.mark.parametrize("told", ["banned", "chosen groups", "invitations waiting"])
def test_whoever_may_not_invite_is_offered_only_the_reason(ada, ask, settings, monkeypatch, told):
    ask(ada)
    if told == "banned":
        ban(ada)
    elif told == "chosen groups":
        settings.ALLOWED_GROUPS = frozenset({-1})
    else:
        monkeypatch.setattr(offers, "OPEN_OFFERS", 0)
    results, button = ask(ada).answer
    assert not results
    assert told in follow(ada, button).text


def test_an_invitation_goes_without_its_picture_until_that_can_be_uploaded(telegram, ada, send):
    telegram.faults.fail(429, retry_after=3, method="sendPhoto", times=2)
    assert send(ada).photo is None
    assert send(ada).photo


def test_a_message_sent_through_the_bot_to_its_own_chat_gets_no_reply(telegram, ada):
    query = telegram.query(ada.place, ada.place)
    ada.wait_for(lambda: query.answer)
    telegram.choose(query)
    ada.rest()
    assert not ada.messages()


def test_a_lobbys_button_sends_that_invitation(ada, bo, send):
    say(ada, "/dragon 2h")
    press(ada, "Invite")
    invitation = send(ada, text=having(ada, "Send it")[1].switch_inline_query)
    assert invitation.button("Accept").url.endswith(duel().offer.token)
    say(bo, "/start")
    assert duel().offer.token not in send(bo, text=f"#{duel().pk}").button("Accept").url


@pytest.mark.postgresql
def test_a_shared_result_brings_a_challenge_that_its_sender_must_accept(ada, cy, result, send):
    assert result.photo and "Ada" in result.text and "Lovelace" not in result.text
    assert not any(entity.user_id for entity in result.entities)
    assert "Challenge Ada" in follow(cy, result.button("Challenge")).text
    assert "Cy invites" in send(cy, text=f"#{duel().pk}").text
    press(cy, "Now")
    assert (duel().status, duel().opener) == (Status.LOBBY, player(cy))
    assert "Cy saw your result" in ada.messages()[-1].text
    press(ada, "Accept")
    assert duel().status == Status.LIVE


def test_a_stranger_cannot_keep_on_challenging(ada, cy, result):
    for _ in range(links.CHALLENGES_A_DAY):
        follow(cy, result.button("Challenge"))
        press(cy, "By the day")
        press(ada, "Decline")
        assert any("challenge was declined" in message.text for message in cy.messages())
    follow(cy, result.button("Challenge"))
    assert "cannot play you" in press(cy, "Now").text


@pytest.mark.parametrize("language", ["ja", "vi"])
def test_a_tables_result_is_shared_in_the_players_language(telegram, chat, players, language):
    for each in players:
        each.language_code = language
    fox, crane, *_ = players
    telegram.allow_writing(fox)
    chat.start_dice(fox, crane)
    chat.skip_to_result()
    [share] = [button for button in chat.board.buttons if button.switch_inline_query]
    for text in ("", share.switch_inline_query):
        query = telegram.query(fox, chat.place, text)
        chat.wait_for(lambda: query.answer)  # noqa: B023
    shared = telegram.choose(query)
    assert shared.photo and "Crane" in shared.text
    follow(chat.private(crane), shared.buttons[0])
    check_all_that_was_sent(telegram, language)


def test_the_lesson_leads_back_to_an_invitation_that_no_one_has_opened(ada, bo, send):
    follow(bo, send(ada).button("Learn first"))
    for _ in LESSON:
        press(bo, "Skip")
    lesson = bo.messages()[-1]
    assert not Match.objects.exists()
    assert "Ada invites you" in follow(bo, lesson.button("Back to the invitation")).text
