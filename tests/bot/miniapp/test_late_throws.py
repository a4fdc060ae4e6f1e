"""A throw from the live board that comes after its round."""

from bot.games.chinchirorin.chat.rounds import latest_rounds
from tests.bot.miniapp.client import user_at
from tests.core import factories
from tests.faults.tables import fresh, move


def test_a_throw_for_a_round_that_the_banker_settled_is_told_what_it_paid(page):
    for seed in range(20):
        match = factories.played(turns=0, seed=seed, where=factories.group(seed))
        seen, late = match.decision, 1 - match.turn_seat
        move(match)
        if (played := latest_rounds(fresh(match))[0]).settled_by_banker:
            break
    gain = played.gains[late]
    player = page(user_at(match, late))
    with player.socket(match) as socket:
        socket.confirm_next()
        socket.send(id=1, decision=seen, move="throw")
        by_socket = socket.next_with("answers")
    for refused in (by_socket, player.post(match, "/moves", decision=seen, move="throw").json()):
        assert refused["reason"].startswith("The banker settled that round")
        assert f"You {'win' if gain > 0 else 'pay'} {abs(gain)}" in refused["reason"]
