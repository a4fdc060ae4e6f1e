"""No command, button or live board call works harder for what other people have played.

SQLite has no statistics to plan by, and one writer, so a scan there holds up every chat.
"""

import json
import random
from collections import Counter
from contextlib import suppress
from copy import copy
from datetime import timedelta
from functools import partial
from itertools import count

import pytest
from django.db import connection, transaction
from django.utils import timezone
from telegram import Update, User

from bot.dispatch import routes
from bot.dispatch.flood_guard import FloodGuard
from bot.dispatch.handle import handle, read
from bot.intake import store
from bot.miniapp import home, lobbies, playing, reading, seating, stats
from bot.miniapp.state import Viewer
from bot.ui.board_links import key_of
from core.demo import play
from core.games.policy import Terms
from core.ledger import periods
from core.matches import deadlines, opening
from core.matches.direct_duels import start_duel
from core.models import Case, GameName, Sanction, Season, Seat, Tournament, Transfer
from core.refusals import Refused
from tests.core.factories import admin, group, played, player, raised

pytestmark = pytest.mark.django_db

# A scan takes several steps for each of these rows, and a search by index none.
OTHERS = 400
NEWCOMER = 99
DRAGON = Terms(GameName.DRAGON, quick=True)
WORDS = ["/top week", "/top season", "/dragon hard", "/dragon @someone", "/dispute unfair"]
WORDS += ["/start find", "/start invite_gone"]
_ids = count(1)


class Bot:
    username, id = "dragonbowl_bot", 1


def steps(work):
    """Of SQLite's virtual machine, by statement. What the work changes is undone."""
    taken, running = Counter(), [""]

    def note(execute, sql, *rest):
        running[0] = sql
        return execute(sql, *rest)

    def step():
        taken[running[0]] += 1

    with transaction.atomic(), connection.execute_wrapper(note):
        connection.connection.set_progress_handler(step, 1)
        try:
            with suppress(Refused):
                work()
        finally:
            connection.connection.set_progress_handler(None, 1)
        transaction.set_rollback(True)
    return taken


def send(user_id, chat_id, said):
    """A command, or else a button's data."""
    user = {"id": user_id, "first_name": "Fox", "is_bot": False}
    chat = {"id": chat_id, "type": "private" if chat_id > 0 else "group", "title": "Den 1"}
    message = {"message_id": 1, "date": int(timezone.now().timestamp()), "chat": chat}
    if said.startswith("/") and ":" not in said:
        command = {"type": "bot_command", "offset": 0, "length": len(said.split()[0])}
        sent = {"message": message | {"from": user, "text": said, "entities": [command]}}
    else:
        tap = {"id": "1", "from": user, "chat_instance": "1", "data": said, "message": message}
        sent = {"callback_query": tap}
    [stored] = store.stored_updates_of(1, [{"update_id": next(_ids), **sent}])
    update = Update.de_json(json.loads(stored.payload), Bot())
    store.store([stored])
    if needs := routes.find(interaction := read(update)).needs:
        needs(interaction)
    handle(stored, update, FloodGuard(False), True, member=True)


def requests(over, direct, live, duel, lobby):
    made = {}
    for user_id in (player(0).telegram_id, NEWCOMER):
        said = [f"/{verb}" for verb in routes.COMMANDS if verb.isalpha()] + WORDS
        said += [f"{verb}:{over.pk}" for verb in routes.TAPS]
        said += [
            f"again:{direct.pk}",
            f"avoid:{direct.pk}",
            "find:dragon",
            "invite:dragon::full::90",
        ]
        said += [f"throw:{live.pk}:{live.decision}", f"yield:{duel.pk}:0", f"join:{lobby.pk}"]
        for chat_id in (user_id, group().chat_id):
            made |= {
                (user_id, chat_id, each): partial(send, user_id, chat_id, each) for each in said
            }
        user, viewer = User(user_id, "Fox", False), Viewer(user_id, "en")
        calls = [
            partial(home.home, user_id),
            partial(stats.own_stats, user_id),
            partial(lobbies.lobby, key_of(lobby), user_id, ""),
            partial(reading.look, key_of(over), [viewer]),
            partial(reading.look, key_of(live), [viewer]),
            partial(reading.log, key_of(over), 0),
            partial(reading.history, key_of(over), viewer),
            partial(playing.move, key_of(live), user, live.decision, "throw"),
            partial(seating.play_computer, GameName.DRAGON, [], user, "luck"),
            partial(seating.rematch, key_of(over), user, "luck", True, ""),
            partial(seating.rematch, key_of(direct), user, "luck", None, ""),
            partial(reading.cost_of_quitting, key_of(live), user_id),
        ]
        made |= {(user_id, at, call.func.__name__): call for at, call in enumerate(calls)}
    return made


def copies(row, **varied):
    made = [copy(row) for _ in range(OTHERS)]
    for number, each in enumerate(made):
        each.pk = None
        for name, values in varied.items():
            setattr(each, name, values[number % len(values)])
    return type(row).objects.bulk_create(made)


def add_history_of_others(dice, direct):
    names = [f"other{number}" for number in range(2 * OTHERS)]
    groups = copies(dice.group, chat_id=range(-1000, 0))
    people = copies(player(0), telegram_id=range(1000, 2000))
    by_others = {"opener": people, "rated_number": [None]}
    tables = copies(dice, group=groups, slug=names, **by_others)
    duels = copies(direct, slug=names[OTHERS:], **by_others)
    for matches in (tables, duels):
        copies(Seat.objects.filter(match=direct).first(), match=matches, player=people)
        copies(dice.moves.first(), match=matches)
    paid = {"group": groups, "payer": people, "payee": people[::-1]}
    copies(dice.transfers.first(), match=tables, key=names, **paid)
    copies(dice.transfers.first(), match=[None], key=names[OTHERS:], **paid)
    copies(Case(status=Case.Status.DECIDED), match=tables, group=groups, player=people)
    copies(Sanction(kind=Sanction.Kind.BAN, author=admin()), player=people, fingerprint=names)
    ended = {"status": ["finished"], "group": groups, "slug": names}
    copies(Season(games=[], ends_at=timezone.now()), **ended)
    copies(Tournament(clock=60), **ended)


def grown(before, after):
    """The statement that took the most further steps, if they amount to a scan."""
    more = after - before
    return more.most_common(1)[0][0] if after.total() - before.total() >= OTHERS else None


@pytest.fixture(autouse=True)
def _on_sqlite(monkeypatch):
    monkeypatch.setattr("core.ledger.ratings.TURNS_EACH", 1)
    if connection.vendor != "sqlite":
        pytest.skip("counts the steps of SQLite")


def test_nothing_reads_the_history_of_other_groups_and_players(caplog):
    dice = played()
    direct = play.play_on(start_duel(player(0), player(1), DRAGON), random.Random(1))
    raised(dice)
    live, duel = played(turns=0, where=group(2)), played(GameName.DRAGON, 2, where=group(3))
    lobby = opening.open_table(group(), player(2), "luck", Terms(GameName.CHINCHIRORIN))
    deadlines.shown(lobby)
    send(player(3).telegram_id, player(3).telegram_id, "/find")
    asked = requests(dice, direct, live, duel, lobby)
    before = {name: steps(work) for name, work in asked.items()}

    add_history_of_others(dice, direct)

    scans = {name: grown(before[name], steps(work)) for name, work in asked.items()}
    found = {sql: name for name, sql in scans.items() if sql}
    assert not found, "\n".join(
        f"{name}: …{sql.partition(' FROM')[2]}" for sql, name in found.items()
    )
    assert any("core_transfer" in sql for sql in before[NEWCOMER, group().chat_id, "/stats"])
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize("said", ["/stats", "/points", "/top week", "/top month"])
def test_a_groups_old_ledger_is_read_once(said, monkeypatch):
    monkeypatch.setattr(periods, "WORTH_STORING", OTHERS)
    paid = played().transfers.first()
    ask = partial(send, NEWCOMER, group().chat_id, said)
    before = steps(ask)

    long_ago = timezone.now() - timedelta(days=40)
    copies(paid, key=range(OTHERS), created_at=[long_ago])
    ask()

    assert Transfer.objects.count() > OTHERS
    assert grown(before, steps(ask)) is None
