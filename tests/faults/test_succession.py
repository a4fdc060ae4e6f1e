import pytest

from bot.messages import bot_change
from bot.models import Account, Place, TrackedMessage
from core.games.protocol import By
from core.matches import timeouts
from tests.journeys.chat import GroupChat, over_http


@over_http
@pytest.mark.postgresql
def test_another_bot_posts_the_boards_afresh_before_any_clock_runs(
    start_bot, telegram, players, fox, crane
):
    table = GroupChat(telegram, telegram.add_group("Friends", players), players)
    with start_bot():
        table.start_dragon(fox, crane)
        table.panel(table.mover)
    old = table.board
    bot_change.take_over(telegram.bot.id)
    assert table.match.unshown_since is None, "the same bot keeps its boards"

    Account.objects.all().delete()
    Account.objects.create(bot_id=telegram.bot.id + 1)
    edits = len(telegram.calls("edit"))
    refusal = telegram.faults.fail(502, method="send", probability=1)
    with start_bot():
        table.wait_for(lambda: refusal.struck)
        table.age(hours=1)
        timeouts.advance(table.match.pk, table.match.version)
        assert table.match.unshown_since and not table.match.moves.filter(by=By.CLOCK).exists()
        table.age(hours=-1)
        telegram.faults.clear()
        table.rest()
    assert table.board.id > old.id and table.match.unshown_since is None
    assert len(telegram.calls("edit")) == edits and telegram.current(old)
    assert [tracked.place for tracked in TrackedMessage.objects.all()] == [Place.BOARD]
