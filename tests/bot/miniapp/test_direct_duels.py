from core.games.policy import Terms
from core.matches.direct_duels import start_duel
from core.models import GameName
from core.people.players import meet_player
from tests.bot.miniapp.client import user_at


def test_a_direct_duel_shows_first_names_and_its_rematch_waits_for_both(page):
    players = meet_player(1, "Ada Lovelace", "en"), meet_player(2, "Bo Diddley", "en")
    duel = start_duel(*players, Terms(GameName.DRAGON))
    ada, bo = page(user_at(duel, 0)), page(user_at(duel, 1))
    view = bo.state(duel)["view"]
    assert [seat["name"] for seat in view["seats"]] == ["Ada", "Bo"]
    assert view["friendly"]

    view = ada.move(duel, "resign").json()["view"]
    assert [seat["points"] for seat in view["seats"]] == [None, None]
    key = ada.post(duel, "/rematch").json()["key"]
    assert ada.state(key)["view"]["status"] == "lobby"
    assert bo.post(duel, "/rematch").json() == {"key": key}
    assert ada.state(key)["view"]["status"] == "live"
