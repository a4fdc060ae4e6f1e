from core import audit
from core.games.records import verify
from core.models import Case, Decision
from core.moderation import decisions
from tests.core.factories import admin, balances
from tests.journeys.test_menu import walk


def board(chat):
    return [message for message in chat.messages() if message.photo][-1]


def take(chat, move):
    return chat.tap(chat.mover, move, on=board(chat))


def test_it_opens_plays_by_button_times_out_pays_replays_and_is_disputed(chat, fox, crane, client):
    assert "Nim · rate 25 · ⏱ 2 min" in chat.say(fox, "/nim 25 2m").text
    chat.tap(crane, "Join")
    winner, first_board = chat.waiter, chat.messages()[-1]
    take(chat, "take 2")
    assert (
        "out of date" in chat.tap(chat.mover, data=first_board.buttons[0].data, on=first_board).text
    )
    chat.run_out_the_clock()
    assert "4 sticks" in board(chat).text
    take(chat, "take 2")
    take(chat, "take 2")

    match = chat.match
    assert f"{winner.name} took the last stick." in chat.board.text
    assert list(match.moves.order_by("number").values_list("by", flat=True)) == [
        "player",
        "clock",
        "player",
        "player",
    ]
    paid = match.transfers.get()
    assert (paid.payee.telegram_id, paid.amount) == (winner.id, 25)
    assert [seat.rating for seat in match.seated] == [None, None]
    assert "🥢 Nim\nMatches: 1 · wins: 1 · points: +25" in chat.say(winner, "/stats").text
    assert not list(audit.findings())

    replay = client.get(f"/replay/{match.slug}/").content.decode()
    assert "Won with the last stick." in replay and "left 4 sticks." in replay
    assert verify(client.get(f"/replay/{match.slug}/record.json").json()).reason == "last_stick"

    chat.tap(fox, "2", on=chat.say(fox, "/dispute"))
    chat.tap(fox, "The clock was unfair", on=chat.messages()[-1])
    case, moderator = Case.objects.get(moment=2), admin()
    client.force_login(moderator)
    for page in (f"case/{case.pk}/change", f"match/{match.pk}/change"):
        assert "left 4 sticks." in client.get(f"/admin/core/{page}/").content.decode()
    assert "Nim" in client.get("/admin/core/match/").content.decode()
    decisions.decide(moderator, case.pk, Decision.VOID, "The clock was at fault.")
    assert balances(match) == {} and not list(audit.findings())


def test_the_welcome_help_and_rules_offer_it_and_its_players_can_resign(chat, fox, crane):
    assert "/nim · Nim" in walk(chat, fox, "More").text
    assert "take the last stick" in chat.say(fox, "/rules nim").text
    walk(chat, fox, "Play", "🥢 Nim")
    chat.tap(crane, "Join")
    chat.say(fox, "/leave")
    assert (chat.match.reason, [seat.points for seat in chat.match.seated]) == ("resign", [-10, 10])
