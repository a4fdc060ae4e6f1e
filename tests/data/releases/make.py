"""Makes what this version stores, for later versions to open: `pytest tests/data/releases/make.py`.

Run it just before a release. It writes a folder, named for the version, with a database, its
backup, and the chats as they looked at that moment.
"""

import random
import tomllib
from pathlib import Path

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection

from bot.practice.saving import Saver
from bot.practice.telegram import Limits
from core.models import Case, Match
from core.models.locks import locked_match
from core.moderation import reversals
from core.people import staff, staff_accounts
from tests.core.reviews.duels import make_waiting
from tests.journeys.chat import GroupChat
from tests.journeys.in_process import DrivenTelegram
from tests.journeys.test_against_computer import labels, reply
from tests.journeys.test_puzzles import solve, switch

HERE = Path(__file__).parent
VERSION = tomllib.loads((HERE.parents[2] / "pyproject.toml").read_text())["project"]["version"]


@pytest.fixture
def telegram():
    """It keeps only the pictures that are on screen."""
    return DrivenTelegram(limits=Limits.lifted(), spare_bytes=0)


def practise(chat, player, admin):
    """A review of the group's last duel, puzzles, and a duel in which a move was taken back."""
    chat.tap(player, "Review")
    make_waiting()
    chat.rest()
    switch(chat, admin, "every day")
    alone = chat.private(player)
    solve(alone)
    alone.say(player, "/dragon easy quick")
    reply(alone)
    while "⏪ Undo" not in labels(alone.board):
        alone.step(player, alone.board)
        reply(alone)
    alone.tap(player, "Undo")
    alone.resign(player)


def play(telegram, players):
    fox, crane, tiger, carp = players
    chat, quiet, done = (
        GroupChat(telegram, telegram.add_group(title, players, admins=[carp]), players)
        for title in ("Friends", "Quiet", "Done")
    )
    rng = random.Random(1)
    telegram.rename(tiger, "虎 Hổ 🐯")
    chat.tap(carp, "Start", on=chat.say(carp, "/season Cup every month"))

    chat.start_dice(fox, crane, tiger)
    chat.finish_dice()
    chat.tap(fox, "The whole match", on=chat.say(fox, "/dispute"))
    chat.tap(fox, "Something else", on=chat.messages()[-1])
    with locked_match(chat.match.pk) as match:
        reversals.reverse_round(match, match.transfers.latest("pk").round)
    chat.start_dragon(fox, crane, "quick")
    while not chat.over:
        chat.play_turn(rng)
    practise(chat, fox, carp)

    chat.start_dragon(crane, tiger, "quick")
    chat.tap(crane, data=f"panel:{chat.match.pk}")
    for _ in range(11):
        chat.play_turn(rng)
    chat.start_dice(fox, crane, tiger)
    while not chat.match.transfers.exists():
        chat.throw()
    quiet.say(fox, "/dice")
    done.start_dice(fox, crane)
    done.finish_dice()

    staff_accounts.add_account(None, "keeper", staff.ADMIN)
    staff_accounts.add_account(None, "warden", staff.MODERATOR, [chat.match.group])
    User.objects.update(password=make_password(None))


def test_make_what_the_release_stores(start_bot, telegram, players):
    folder = HERE / VERSION
    assert connection.vendor == "sqlite", "unset DATABASE_URL"
    assert not folder.exists(), "a version's files are made once"
    with start_bot():
        play(telegram, players)
    assert Case.objects.count() == 1 and Match.objects.filter(status="live").count() == 2

    folder.mkdir()
    telegram.close()
    Saver(telegram, folder / "chats.sqlite3").save()
    call_command("backup", folder / "backup.gz")
    with connection.cursor():
        dump = "\n".join(connection.connection.iterdump()) + "\n"
    (folder / "database.sql").write_text(dump, encoding="utf-8")
