"""Using the live board's page in a browser, by what a player sees on it."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from bot.practice.mini_app import init_data
from bot.ui.board_links import key_of
from core.games.dragon.rules.moves import MARCH
from core.games.registry import view_of
from core.matches.computer import best_move
from tests.bot.miniapp.client import until
from tests.faults.tables import fresh

# Scenes and back-off pass at once. The toast keeps its time.
NO_PAUSES = """{
  const wait = setTimeout;
  setTimeout = (act, ms, ...rest) => wait(act, ms < 4000 ? ms / 50 : ms, ...rest);
}"""


class Screen:
    def __init__(self, page, root, telegram, user=None, match=None, **signing):
        self.page = page
        page.set_viewport_size({"width": 360, "height": 640})
        page.add_init_script(NO_PAUSES)
        login = {"tgWebAppData": init_data(telegram, user, **signing)} if user else {}
        fragment = urlencode(login | {"tgWebAppVersion": "8.0"})
        page.goto(f"{root}/app/?match={key_of(match) if match else ''}#{fragment}")
        self.dialog = page.get_by_role("dialog")
        self.hand = page.get_by_role("group", name="Your hand")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def way_in(self, name):
        duel = self.page.get_by_role("region", name="Five Elements Dragon")
        return duel.get_by_role("button", name=name)

    def square(self, name):
        return self.page.locator(f"[data-square={name}]")

    def await_turn(self):
        """A square can be tapped at any time, so nothing else would wait for the playback."""
        expect(self.page.locator(".actions [role=status]:not(.quiet)")).to_be_attached()
        assert self.page.evaluate(
            "document.documentElement.scrollHeight <= innerHeight"
            " && document.querySelector('.actions').getBoundingClientRect().bottom <= innerHeight"
        ), "The turn does not fit the screen."

    def make(self, move, drag=False):
        self.await_turn()
        verb, card, gate = [*move.split(), "", ""][:3]
        card = card and f"{card[:-1].title()} {card[-1]}"
        if MARCH.fullmatch(move) and drag:
            self.square(move[:2]).drag_to(self.square(move[3:]))
        elif MARCH.fullmatch(move):
            for square in [move[:2], move[3:]] + [move[3:]] * ("x" in move):
                self.square(square).tap()
        elif verb in ("summon", "discard"):
            triple_waits = self.hand.locator(".summonable").count()
            self.hand.get_by_role("button", name=card).tap()
            if triple_waits:
                (self.square(gate) if gate else self.button(f"Discard {card}")).tap()
        else:
            self.page.get_by_role("button", name=f"{verb} {card}".strip()).tap()

    def play_duel_move(self, match, drag=False):
        """Makes the computer's choice by hand, and sees that very move stored."""
        move = best_move(match, match.seated[match.turn_seat], "easy")
        self.make(move, drag)
        until(lambda: fresh(match).move_count > match.move_count)
        assert match.moves.get(number=match.move_count + 1).move == move
        return move

    def expect_arena(self, match):
        for square, dragon in view_of(match).arena.items():
            name = f"{square}, {dragon.element.title()} {dragon.level}"
            expect(self.page.get_by_role("gridcell", name=name)).to_be_attached()

    def quit(self, word):
        self.button(word).tap()
        self.dialog.get_by_role("button", name=word).tap()
