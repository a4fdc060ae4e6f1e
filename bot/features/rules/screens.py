"""The guide to each game. Every page has a picture, so that turning one is a single edit."""

from typing import NamedTuple

from django.utils.translation import gettext

from bot.features.standings.rates import pay_table_text
from bot.games.dragon.lesson.course import lesson_link
from bot.ui.screen import Button, Picture, Screen, button, shared_picture
from bot.ui.text import fill, joined, paragraphs, tagged
from core.games.chinchirorin.hands import Hand, Kind
from core.games.dragon.arena import TOWERS, Dragon, Side
from core.games.dragon.ending import FIVE_TOWERS
from core.games.dragon.state import CARD_ROUNDS, QUICK, View
from core.games.protocol import Outcome
from core.models import GameName, RateVersion
from core.pictures.chinchirorin.bowl import draw_bowl
from core.pictures.chinchirorin.pay_table import draw_pay_table
from core.pictures.dragon import guides
from core.pictures.dragon.combat_chart import draw_combat_chart
from core.pictures.dragon.victory import draw_five_towers
from core.policies import pictures

# The guides go by the names of their games' commands.
DICE, DRAGON = "dice", "dragon"


class Page(NamedTuple):
    title: str
    text: str
    picture: Picture


def contents_screen(bot_name: str) -> Screen:
    text = gettext(
        "<b>Which game?</b>\n\n"
        "🎲 <b>Chinchirorin</b>: three dice and pure luck, for 2 to 12.\n"
        "🐉 <b>Five Elements Dragon</b>: a duel of cards and tactics. "
        "The lesson teaches it by playing, in five minutes."
    )
    buttons = [[_open(DICE)], [_open(DRAGON)], [lesson_link(bot_name)]]
    return Screen(fill(text), buttons, shared_picture(pictures.draw_all_games))


def pages_of(guide: str, rates: RateVersion, rate: int) -> list[Page]:
    return _dice_pages(rates, rate) if guide == DICE else _dragon_pages(rates, rate)


def page_screen(guide: str, pages: list[Page], number: int, bot_name: str) -> Screen:
    """Pages are numbered from 1."""
    page = pages[number - 1]
    heading = joined([tagged("b", page.title), f"{number}/{len(pages)}"], " · ")
    turns = [button(gettext("◀️ Back"), "rules", *((guide, number - 1) if number > 1 else ("all",)))]
    if number < len(pages):
        turns.append(button(f"{pages[number].title} ▶️", "rules", guide, number + 1))
        return Screen(paragraphs(heading, page.text), [turns], page.picture)
    turns.append(button(gettext("📖 Both games"), "rules", "all"))
    play = button(gettext("▶️ Play"), "open", _game(guide).value)
    onward = [lesson_link(bot_name), play] if guide == DRAGON else [play]
    return Screen(paragraphs(heading, page.text), [turns, onward], page.picture)


def _game(guide: str) -> GameName:
    return GameName.CHINCHIRORIN if guide == DICE else GameName.DRAGON


def _open(guide: str) -> Button:
    return button(f"{'🎲' if guide == DICE else '🐉'} {_game(guide).label}", "rules", guide, 1)


def _dice_pages(rates: RateVersion, rate: int) -> list[Page]:
    table = rates.pay_table(rate)
    throw = gettext(
        "One player is the <b>banker</b>, and plays each of the others separately.\n\n"
        "Tap Throw, and three dice roll up to three times, until they make a hand:\n"
        "• <b>A pair</b>: the odd die is your point. 6-6-4 is point 4.\n"
        "• <b>A triple or 4-5-6</b> wins outright.\n"
        "• <b>1-2-3</b> loses outright. So does no hand in three throws (menashi), "
        "or a die that leaves the bowl (shonben)."
    )
    bank = gettext(
        "The banker throws first.\n"
        "• <b>Point 6, a triple or 4-5-6</b>: everyone pays the banker.\n"
        "• <b>Point 2 to 5</b>: the others throw in turn. A higher point wins, a lower one pays, "
        "an equal one is a tie.\n"
        "• <b>Point 1, 1-2-3, no hand or a spill</b>: the banker pays everyone, "
        "and the bank passes on.\n\n"
        "The match ends when the last player's bank passes. "
        "Joining or leaving takes effect when the round ends. "
        "If your time runs out I throw for you; three times in a row, and you leave the table."
    )
    pay = gettext("Wins and losses are multiples of the table's rate, usually %(rate)d here.")
    # For groups that forbid photos; folded, so as not to push the picture off the screen.
    in_words = fill("<blockquote expandable>%(table)s</blockquote>", table=pay_table_text(table))
    return [
        Page(
            gettext("A throw"),
            fill(throw),
            shared_picture(draw_bowl, "664", Hand(Kind.POINT, 4)),
        ),
        Page(
            gettext("The bank"),
            fill(bank),
            shared_picture(pictures.draw_cover, GameName.CHINCHIRORIN.value),
        ),
        Page(
            gettext("Pay table"),
            joined([fill(pay, rate=rate), in_words]),
            shared_picture(draw_pay_table, table),
        ),
    ]


def _dragon_pages(rates: RateVersion, rate: int) -> list[Page]:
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
        Page(gettext("The goal"), fill(goal), cover),
        Page(gettext("Your cards"), fill(cards), shared_picture(guides.draw_summoning)),
        Page(gettext("The elements"), fill(elements), shared_picture(guides.draw_wheel)),
        Page(gettext("The arena"), fill(arena), shared_picture(guides.draw_arena_guide)),
        Page(gettext("Combat"), fill(combat), shared_picture(draw_combat_chart)),
        Page(gettext("The end"), ending, shared_picture(_draw_a_win)),
    ]


def _draw_a_win() -> bytes:
    arena = {square: Dragon(Side.SOUTH, element, 3) for square, element in TOWERS.items()}
    won = View(arena=arena, outcome=Outcome(FIVE_TOWERS, winner=0))
    return draw_five_towers(won, [gettext("You"), ""])
