"""After an upgrade, players go on from the messages that the release left in their chats."""

import logging
import shutil
from unittest.mock import patch

import pytest

from admin_site.backups import restoring
from bot.practice import saving
from tests.journeys.chat import turn_buttons
from tests.operations.installation import PATIENCE
from tests.releases import stored

MOVERS = """
    SELECT m.id, game, telegram_id FROM core_match m
    JOIN core_seat s ON s.match_id = m.id AND s.number = turn_seat
    JOIN core_player p ON p.id = player_id WHERE status = 'live' ORDER BY m.id
"""


class Screen:
    """The chats as the release left them. Its messages stay as they were, whatever the bot does."""

    def __init__(self, release, here, telegram):
        self.telegram = telegram
        assert saving.load(telegram, shutil.copy(release / "chats.sqlite3", here.folder / "chats"))
        self.messages = [m for chat in telegram.chats.values() for m in chat.messages.values()]

    def showing(self, data):
        [found] = [
            (message, button)
            for message in self.messages
            for button in message.buttons
            if f"{button.data}:".startswith(f"{data}:") and not message.receiver
        ]
        return found

    def tap(self, user, message, button):
        self.telegram.answer(self.telegram.tap(user, message, button), PATIENCE)
        stored.rest(self.telegram)

    def value(self, column, match):
        return stored.rows(f"SELECT {column} FROM core_match WHERE id = {match}")[0][0]


def migrate(release, here, request):
    stored.load(release / "database.sql", here)
    here.call("migrate")


def restore_on_postgresql(release, here, request):
    here.env["DATABASE_URL"] = request.getfixturevalue("new_database")()
    upgrade, committed = restoring._upgrade, []

    def upgrade_and_look():
        upgrade()
        committed.append(here.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))

    with patch.object(restoring, "_upgrade", upgrade_and_look):
        here.call("restore", release / "backup.gz")
    # So a restore that is killed once upgraded leaves no table.
    assert committed == [[]]


def go_on_with_the_live_matches(screen, users):
    movers = {game: (match, users[who]) for match, game, who in stored.rows(MOVERS)}

    dice, thrower = movers["chinchirorin"]
    moves = screen.value("move_count", dice)
    screen.tap(thrower, *screen.showing(f"throw:{dice}"))
    assert screen.value("move_count", dice) == moves + 1

    duel, mover = movers["dragon"]
    moves = screen.value("move_count", duel)
    [panel] = [m for m in screen.messages if m.receiver is mover and turn_buttons(m)]
    screen.tap(mover, panel, next(b for b in turn_buttons(panel) if b.data.startswith("move:")))
    assert screen.value("move_count", duel) == moves + 1
    assert screen.telegram.current(panel).buttons != panel.buttons


def start_from_the_lobby(screen, fox, crane):
    [(lobby,)] = stored.rows("SELECT id FROM core_match WHERE status = 'lobby'")
    message, join = screen.showing(f"join:{lobby}")
    screen.tap(crane, message, join)
    assert "Crane" not in message.text and "Crane" in screen.telegram.current(message).text
    screen.tap(fox, *screen.showing(f"go:{lobby}"))
    assert screen.value("status", lobby) == "live"


def play_again_from_a_result(screen, fox, crane):
    [(last,)] = stored.rows("SELECT max(id) FROM core_match WHERE status = 'finished'")
    for player in (fox, crane):
        screen.tap(player, *screen.showing(f"rematch:{last}"))
    [(again,)] = stored.rows("SELECT max(id) FROM core_match")
    assert again > last and screen.value("group_id", again) == screen.value("group_id", last)
    result, _ = screen.showing(f"rematch:{last}")
    screen.tap(fox, screen.telegram.bot_messages(result.chat_id)[-1], "Start")
    assert screen.value("status", again) == "live"


def find_what_was_practised(screen, fox):
    [chart] = [message for message in screen.messages if message.text.startswith("📈 Review")]
    screen.tap(fox, chart, chart.buttons[0])
    assert any("Better: " in m.text for m in screen.telegram.bot_messages(chart.chat_id, fox))
    assert stored.rows("SELECT result FROM core_puzzleattempt") == [("solved",)]
    assert stored.rows("SELECT count(due_at) FROM core_grouppuzzle") == [(1,)]
    assert stored.rows("SELECT max(take_backs) FROM core_match") == [(1,)]


@pytest.mark.parametrize("upgrade", [migrate, restore_on_postgresql])
@pytest.mark.parametrize("release", stored.WITH_CHATS, ids=lambda folder: folder.name)
def test_matches_go_on_from_the_buttons_that_a_release_left_on_screen(
    release, upgrade, here, telegram, caplog, request
):
    screen = Screen(release, here, telegram)
    users = telegram.users
    fox, crane = (next(u for u in users.values() if u.name == name) for name in ("Fox", "Crane"))
    upgrade(release, here, request)
    has_practice = release.name not in ("0.1.0", "0.2.0")
    with stored.running_bot(here, telegram):
        if has_practice:
            find_what_was_practised(screen, fox)
        go_on_with_the_live_matches(screen, users)
        start_from_the_lobby(screen, fox, crane)
        play_again_from_a_result(screen, fox, crane)
        stored.play_out(telegram, users)

    assert f"clean. Matches: {8 if has_practice else 7} (0 live)" in here.call("audit")
    left = [m for m in map(telegram.current, screen.messages) if m]
    assert not [b for m in left for b in m.buttons if (b.data or "").startswith(stored.IN_PLAY)]
    assert not [each for each in caplog.records if each.levelno >= logging.ERROR or each.exc_info]
