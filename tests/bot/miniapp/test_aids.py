import random
from dataclasses import replace

from playwright.sync_api import expect

from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.state import Step
from core.games.registry import position_of, set_position
from core.models.locks import locked_match
from tests.bot.miniapp.client import PATIENCE, until, user_at
from tests.bot.miniapp.screen import Screen
from tests.core.matches.test_aids import begun, step
from tests.faults.tables import fresh


def after_a_discard():
    rng = random.Random(1)
    with locked_match(begun(quick=True).pk) as match:
        while not (
            match.turn_seat == 0 and match.undoable and position_of(match).step is Step.ARENA
        ):
            step(match, rng)
    return match


def test_a_take_back_needs_the_open_decision_and_outdates_a_held_match(transactional_db, page):
    match = after_a_discard()
    own = page(user_at(match, 0))
    before = own.state(match)
    assert before["view"]["can"]["undo"] and before["view"]["clock"] is None
    assert own.post(match, "/undo").status_code == 400
    assert page().post(match, "/undo", decision=before["decision"]).status_code == 401
    after = own.post(match, "/undo", decision=before["decision"]).json()
    assert after["view"]["moves"] < before["view"]["moves"] and after["view"]["take_backs"] == 1
    for call in ("/undo", "/moves"):
        assert own.post(match, call, decision=before["decision"], move="pass").status_code == 409
    own.move(match, next(move for move in after["legal"] if move.startswith("discard")))
    assert fresh(match).undoable[-1][0] == before["view"]["moves"]


def test_the_board_takes_a_move_back_and_gives_a_hint(root, telegram, phone):
    match = after_a_discard()
    own = Screen(phone, root, telegram, user_at(match, 0), match)
    own.await_turn()
    own.button("Hint").tap()
    expect(own.page.locator(".prompt")).to_contain_text("Hint:", timeout=PATIENCE * 1000)
    expect(own.page.locator(".tips")).to_contain_text("This ")
    own.button("Take back").tap()
    until(lambda: fresh(match).take_backs)
    own.button("Moves").tap()
    kept = fresh(match).moves.filter(move__startswith="discard").count()
    expect(own.dialog.locator(".discarded")).to_have_count(kept)


def test_a_threat_is_drawn_and_names_the_dragon_as_it_will_be(root, telegram, phone):
    with locked_match(after_a_discard().pk) as match:
        duel = position_of(match)
        other, four = duel.mover.other, frozenset(Element) - {Element.METAL}
        start = "h7" if other is Side.NORTH else "h3"
        arena = {start: Dragon(other, Element.EARTH, 5), "a2": Dragon(duel.mover, Element.FIRE, 1)}
        seals = (frozenset(), four) if other else (four, frozenset())
        set_position(match, replace(duel, arena=arena, seals=seals))
        match.save()
    own = Screen(phone, root, telegram, user_at(match, 0), match)
    own.await_turn()
    expect(phone.locator(".banner")).to_contain_text(f"reborn as Metal 4: {start} → g5.")
    arrow = phone.locator(".arrow.threat path")
    expect(arrow).to_have_css("fill", "rgb(240, 72, 62)")
    tip, tower = arrow.bounding_box(), own.square("g5").bounding_box()
    assert tower["y"] < tip["y"] + tip["height"] < tower["y"] + tower["height"]
