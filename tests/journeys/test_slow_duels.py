"""Several duels at once."""

from core.models import Status
from tests.journeys.chat import GroupChat


def test_games_lists_ones_turn_first_and_a_group_sees_only_its_own(
    chat, telegram, players, fox, crane, tiger
):
    elsewhere = GroupChat(telegram, telegram.add_group("Rivals", players), players)
    elsewhere.start_dragon(fox, tiger, "1h")
    mover, waiter = elsewhere.mover, elsewhere.waiter
    chat.say(mover, "/dragon 12h")

    here = chat.say(mover, "/games")
    assert [button.data for button in here.buttons] == [f"enter:{chat.match.pk}"]
    assert waiter.name not in here.text
    assert "out of date" in chat.tap(mover, data=f"enter:{elsewhere.match.pk}", on=here).text
    chat.tap(mover, here.buttons[0], on=here)
    assert chat.board.id > here.id

    private = chat.private(mover)
    everywhere = private.say(mover, "/games")
    first, second = everywhere.text.splitlines()[2:]
    assert f"{waiter.name} · Rivals · your turn" in first
    assert "Friends · not started" in second
    assert everywhere.buttons[1].url.endswith(f"/{chat.board.id}")
    private.tap(mover, everywhere.buttons[0], on=everywhere)
    assert private.messages()[-1].photo

    stranger = chat.private(crane)
    nothing = stranger.say(crane, "/games")
    assert "over" in stranger.tap(crane, data=f"enter:{elsewhere.match.pk}", on=nothing).text


def test_a_typed_command_never_guesses_between_two_duels(chat, telegram, fox, crane, tiger, carp):
    chat.start_dragon(fox, crane, "12h")
    first, board = chat.match, chat.board
    chat.start_dragon(fox, tiger, "12h")
    for command in ("/resign", "/leave", "/hand", "/dispute rigged"):
        assert "Which match?" in chat.say(fox, command).text
    said = telegram.say(fox, chat.place, "hello")
    assert len({b.text for b in chat.say(carp, "/remove", reply_to=said).buttons}) == 2

    chat.tap(fox, "Resign", on=chat.say(fox, "/resign", reply_to=board))
    chat.tap(fox, "Yes", on=chat.panel(fox))
    first.refresh_from_db()
    assert (first.status, chat.match.status) == (Status.FINISHED, Status.LIVE)


def test_a_reply_to_a_call_means_its_duel_and_many_duels_do_not_flood(chat, fox, crane):
    private = chat.private(fox)
    private.say(fox, "/start")
    chat.start_dragon(fox, crane, "12h")
    if chat.mover != fox:
        chat.play_turn()
    called, call = chat.match, private.messages()[-1]
    for _ in range(3):
        chat.start_dragon(fox, crane, "12h")

    assert "/games" in chat.say(fox, "/board").text
    for command in ("/hand", "/start"):
        assert "/games" in private.say(fox, command).text
    question = private.say(fox, "/resign", reply_to=call)
    assert {button.data.split(":")[1] for button in question.buttons} == {str(called.pk)}
