import shutil
from dataclasses import asdict

import pytest

from bot.practice import saving
from bot.practice.page.first_chats import practice_world
from bot.practice.page.state import group as group_of
from bot.practice.page.state import players
from bot.practice.server import running
from bot.practice.telegram import Telegram
from tests.bot.practice.client import connected, keyboard, only_for, picture

TOKEN = "1:practice"


def say(world, text):
    return world.say(players(world)[0], group_of(world), text)


def test_a_newcomer_finds_four_players_and_the_bot_in_one_group(tmp_path):
    world = practice_world(TOKEN, tmp_path / "new" / "chat")
    group = group_of(world)
    assert [player.name for player in players(world)] == ["Fox", "Crane", "Tiger", "Carp"]
    assert [player.name for player in players(world) if group.is_admin(player)] == ["Fox"]
    assert all(map(group.has, [*players(world), world.bot]))


def test_chats_pictures_and_names_outlive_a_restart(tmp_path):
    def seen(world):
        return [asdict(message) for message in world.messages(group_of(world), players(world)[0])]

    world = practice_world(TOKEN, tmp_path / "chat")
    group, fox = group_of(world), players(world)[0]
    with running(world) as url, connected(TOKEN, url) as api:
        world.rename(fox, "狐")
        say(world, "/dice")
        api.set_my_commands([("dice", "Play")])
        board = api.send_photo(group.id, picture(), "/roll", reply_markup=keyboard(["Join"]))
        tap = world.tap(fox, world.messages(group)[-1], "Join")
        api.send_message(group.id, "Hand", api_kwargs=only_for(tap))

    again = practice_world(TOKEN, tmp_path / "chat")
    assert seen(again) == seen(world)
    with running(again) as url, connected(TOKEN, url) as api:
        assert api.edit_message_caption(group.id, board.id, caption="On").caption == "On"
        assert api.send_photo(group.id, board.photo[-1].file_id).id == board.id + 1
        assert api.get_my_commands()[0].command == "dice"


def test_a_crash_loses_only_the_last_moment_and_reuses_no_id(tmp_path, monkeypatch):
    def saved_texts():
        copy = Telegram(TOKEN)
        with world.lock:
            shutil.copy(tmp_path / "chat", tmp_path / "crashed")
        saving.load(copy, tmp_path / "crashed")
        return [message.text for message in copy.messages(group_of(copy))]

    monkeypatch.setattr(saving, "SAVE_AFTER", 0.01)
    world = practice_world(TOKEN, tmp_path / "chat")
    say(world, "Saved")
    assert world.wait_for(saved_texts) == ["Saved"]
    unsaved = say(world, "Unsaved")
    again = practice_world(TOKEN, tmp_path / "crashed")
    assert say(again, "Next").id > unsaved.id
    world.close()
    again.close()


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:5000], lambda data: data.replace(b'"title"', b'"tilte"')],
)
def test_a_damaged_file_starts_afresh(tmp_path, damage):
    path = tmp_path / "chat"
    world = practice_world(TOKEN, path)
    say(world, "Old")
    world.close()
    path.write_bytes(damage(path.read_bytes()))
    again = practice_world(TOKEN, path)
    assert (len(players(again)), again.messages(group_of(again))) == (4, [])
    assert saving.load(Telegram(TOKEN), path)
