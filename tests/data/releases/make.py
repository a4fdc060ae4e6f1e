"""Makes this version's database for later versions to open: `pytest tests/data/releases/make.py`.

Run it just before a release, and never again for a version that has been released.
"""

import random
from importlib.metadata import version
from pathlib import Path

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import connection

from core.accounts import members, staff
from core.db.locks import locked_match
from core.models import Case, Match
from core.moderation import reversals
from tests.journeys.chat import GroupChat


def test_make_the_release_database(chat, telegram, players, fox, crane, tiger, carp):
    assert connection.vendor == "sqlite", "unset DATABASE_URL"
    rng = random.Random(1)
    telegram.rename(tiger, "虎 Hổ 🐯")

    chat.start_dice(fox, crane, tiger)
    chat.finish_dice()
    chat.tap(fox, "The whole match", on=chat.say(fox, "/dispute"))
    chat.tap(fox, "Something else", on=chat.messages()[-1])
    with locked_match(chat.match.pk) as match:
        reversals.reverse_round(match, match.transfers.latest("pk").round)
    chat.start_dragon(fox, crane, "quick")
    while not chat.over:
        chat.play_turn(rng)

    chat.start_dragon(crane, tiger, "quick")
    chat.tap(crane, data=f"panel:{chat.match.pk}")
    for _ in range(11):
        chat.play_turn(rng)
    chat.start_dice(fox, crane, tiger)
    while not chat.match.transfers.exists():
        chat.throw()
    GroupChat(telegram, telegram.add_group("Quiet", players), players).say(fox, "/dice")

    members.add_member(None, "keeper", staff.ADMIN)
    members.add_member(None, "warden", staff.MODERATOR, [chat.match.group])
    User.objects.update(password=make_password(None))
    assert Case.objects.count() == 1 and Match.objects.filter(status="live").count() == 2

    dump = Path(__file__).with_name(f"{version('dragonbowl')}.sql")
    with connection.cursor():
        dump.write_text("\n".join(connection.connection.iterdump()) + "\n", encoding="utf-8")
