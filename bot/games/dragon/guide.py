"""The guide to Five Elements Dragon."""

from django.utils.translation import gettext

from bot.games.face import GuidePage
from bot.ui.screen import shared_picture
from bot.ui.text import fill
from core.games.dragon.arena import TOWERS, Dragon, Side
from core.games.dragon.ending import FIVE_TOWERS
from core.games.dragon.state import CARD_ROUNDS, QUICK, View
from core.games.protocol import Outcome
from core.models import GameName, RateVersion
from core.pictures.dragon import guides
from core.pictures.dragon.combat_chart import draw_combat_chart
from core.pictures.dragon.victory import draw_five_towers
from core.policies import pictures


def pages(rates: RateVersion, rate: int) -> list[GuidePage]:
    goal = gettext(
        "Two players summon dragons and fight for five towers. You <b>hold</b> a tower while "
        "your dragon of its element stands on it. Hold all five, and you win.\n\n"
        "In a turn you play your cards, then move one dragon or pass. "
        "The buttons offer only legal moves."
    )
    cards = gettext(
        "1. <b>Refill</b> your hand to nine: pick from your opponent's discards, "
        "then the deck gives the rest.\n"
        "2. <b>Draw</b> a card, or claim the one just discarded.\n"
        "3. <b>Summon</b>, if you wish: any three identical cards become a dragon on a free gate "
        "of yours. It can move from your next turn.\n"
        "4. <b>Discard</b> one card."
    )
    elements = gettext(
        "Each element <b>feeds</b> the next:\n"
        "🌳 wood → 🔥 fire → ⛰ earth → 🪙 metal → 💧 water → 🌳\n\n"
        "And it <b>beats</b> the one after that:\n"
        "🌳 → ⛰ → 💧 → 🔥 → 🪙 → 🌳\n\n"
        "No need to learn it by heart: this wheel is on every board."
    )
    arena = gettext(
        "A dragon <b>walks</b> up to its level in steps, through empty squares. "
        "It may turn corners, but not step diagonally.\n\n"
        "As each of your turns begins:\n"
        "• <b>Rebirth</b>: a dragon on your lotus becomes the element it feeds, and loses a level. "
        "Level 1 stays as it is.\n"
        "• <b>Fusion</b>: the dragon on your small circle gives a level to the one on your big "
        "circle, if it feeds it. It keeps its last level.\n"
        "• <b>Growth</b>: a dragon on the tower that feeds it gains a level."
    )
    combat = gettext(
        "To attack, end your walk on an enemy.\n"
        "• <b>You feed it</b>: it gains your level.\n"
        "• <b>You beat it</b>: it loses your level, and at 0 is destroyed.\n"
        "• <b>It beats you</b>: a higher level destroys it, but you lose its level.\n"
        "• <b>Otherwise</b>: a higher level destroys it.\n\n"
        "If you destroy it you take its square; if not, you stay where you were. "
        "An attack with no effect is not a move."
    )
    end = gettext(
        "<b>Five towers</b> win at once.\n\n"
        "Otherwise the cards end with the deck, or after round %(card_rounds)d. Then come "
        "%(rounds)d more rounds (%(quick)d in a quick game), fewer if a side has no dragon left. "
        "<b>More towers</b> wins, then the greater sum of levels; else it is a draw.\n\n"
        "The loser pays the rate, usually %(rate)d here. It is ×%(times)d for five towers, or for "
        "giving up against four. Running out of time three turns in a row forfeits."
    )
    ending = fill(
        end,
        card_rounds=CARD_ROUNDS,
        rounds=rates.dragon_settings().arena_rounds,
        quick=QUICK.arena_rounds,
        rate=rate,
        times=rates.five_towers,
    )
    cover = shared_picture(pictures.draw_cover, GameName.DRAGON.value)
    return [
        GuidePage(gettext("The goal"), fill(goal), cover),
        GuidePage(gettext("Your cards"), fill(cards), shared_picture(guides.draw_summoning)),
        GuidePage(gettext("The elements"), fill(elements), shared_picture(guides.draw_wheel)),
        GuidePage(gettext("The arena"), fill(arena), shared_picture(guides.draw_arena_guide)),
        GuidePage(gettext("Combat"), fill(combat), shared_picture(draw_combat_chart)),
        GuidePage(gettext("The end"), ending, shared_picture(_draw_a_win)),
    ]


def _draw_a_win() -> bytes:
    arena = {square: Dragon(Side.SOUTH, element, 3) for square, element in TOWERS.items()}
    won = View(arena=arena, outcome=Outcome(FIVE_TOWERS, winner=0))
    return draw_five_towers(won, [gettext("You"), ""])
