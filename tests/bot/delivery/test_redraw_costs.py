"""What the three messages of a duel share, and what each must still do for itself."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bot.delivery import outbox, snapshots
from bot.delivery.jobs.base import SendContext
from bot.delivery.jobs.tracked import note_shown
from bot.delivery.message import Lane, Receipt
from bot.delivery.uploads import Uploads
from bot.messages import queue, tracking
from bot.models import Place
from bot.ui.screen import Screen
from core.demo import play
from core.games.policy import Terms
from core.games.protocol import By
from core.games.registry import engine_of, position_of
from core.matches import moves
from core.models import GameName, Match, Player
from core.people import groups, players

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]

GROUP = -7


class Duel:
    """Its board and both private panels are one turn behind."""

    def __init__(self):
        self.context = SendContext("bot", Uploads(1))
        seated = [players.meet_player(n, "Fox", "en") for n in (1, 2)]
        group = groups.meet_group(GROUP, "Table", False, "en")
        self.match = match = play.start(group, seated, Terms(GameName.DRAGON))
        tracking.put_up_board(match)
        for seat in match.seated:
            tracking.open_panel(match, seat, Place.PRIVATE)
        for chat_id in (GROUP, 1, 2):
            self.redraw(chat_id)
        match.refresh_from_db()
        while match.turn == 1:
            move = engine_of(match).clock_move(position_of(match))
            moves.play(match, match.seated[match.turn_seat], move, By.PLAYER)
        self.mover = match.seated[match.turn_seat].player.telegram_id
        self.watcher = 3 - self.mover

    def redraw(self, chat_id):
        job, outgoing = outbox.next_job(Lane(chat_id), self.context)
        job.delivered(outgoing, Receipt(1))
        return outgoing.text

    @property
    def clock_runs(self):
        self.match.refresh_from_db()
        return self.match.unshown_since is None


def test_a_watchers_panel_after_the_board_is_one_read_and_one_write(monkeypatch):
    monkeypatch.setattr(snapshots, "SHARED_SECONDS", 600)
    duel = Duel()
    duel.redraw(GROUP)
    with CaptureQueriesContext(connection) as made:
        duel.redraw(duel.watcher)
    assert [query["sql"].split()[0] for query in made] == ["SELECT", "UPDATE"]


def test_a_moves_own_redraws_read_neither_match_nor_seats_and_are_noted_together():
    duel = Duel()
    assert duel.match.group
    with CaptureQueriesContext(connection) as reading:
        jobs = outbox.jobs_of(duel.match, duel.context)
        assert [job.is_routine(job.pack()) for job in jobs] == [True] * 3
    with CaptureQueriesContext(connection) as noting:
        note_shown(jobs)
    assert len([query for query in reading if "core_move" not in query["sql"]]) == 1
    words = [query["sql"].split()[0] for query in noting]
    assert (words.count("SELECT"), words.count("UPDATE")) == (2, 4) and len(reading) <= 3
    assert duel.clock_runs and not tracking.behind().exists()


def test_a_match_that_has_changed_again_is_not_drawn_from_memory():
    duel = Duel()
    Match.objects.update(version=duel.match.version + 1)
    assert outbox.jobs_of(duel.match, duel.context) == []


def test_the_clock_waits_for_the_board_and_the_movers_panel_alone():
    duel = Duel()
    duel.redraw(duel.mover)
    assert not duel.clock_runs
    duel.redraw(GROUP)
    assert duel.clock_runs and outbox.has_work(Lane(duel.watcher), duel.context)


@pytest.mark.parametrize("asked_for", [True, False])
def test_a_later_message_or_one_asked_for_shows_a_new_name(monkeypatch, asked_for):
    monkeypatch.setattr(snapshots, "SHARED_SECONDS", 600 * asked_for)
    duel = Duel()
    duel.redraw(GROUP)
    Player.objects.filter(telegram_id=duel.mover).update(name="Heron")
    if asked_for:
        tracking.redraw(duel.match.tracked_messages.all())
    assert "Heron" in duel.redraw(duel.watcher)


def test_one_query_tells_whether_a_chat_has_work(django_assert_num_queries):
    context = SendContext("bot", Uploads(1))
    queue.write(GROUP, Screen("Hello"))
    with django_assert_num_queries(2):
        assert outbox.has_work(Lane(GROUP), context)
        assert not outbox.has_work(Lane(GROUP - 1), context)
