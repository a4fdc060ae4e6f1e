"""The guide to Five Elements Dragon."""

from django.utils.translation import gettext

from bot.games.frontend import GuidePage
from bot.ui.screen import shared_picture
from bot.ui.text import clauses, fill, paragraphs, tagged
from core.games import covers
from core.games.dragon.pictures import guides
from core.games.dragon.pictures.combat_chart import draw_combat_chart
from core.games.dragon.pictures.victory import draw_five_towers
from core.games.dragon.rates import duel_settings
from core.games.dragon.rules.arena import TOWERS, Dragon, Side
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.ending import FIVE_TOWERS
from core.games.dragon.rules.settings import CLASSIC_FULL, CLASSIC_QUICK, STANDARD_FULL, Settings
from core.games.dragon.rules.state import View
from core.games.protocol import Outcome
from core.matches import aborts
from core.models import GameName, RateVersion


def pages(rates: RateVersion, rate: int) -> list[GuidePage]:
    goal = gettext(
        "Two players summon dragons and fight for five towers. You <b>capture</b> a tower when "
        "your dragon of its element steps on it. "
        "That gains its <b>seal</b>, and five seals win.\n\n"
        "In a turn you play your cards, then move one dragon or pass. "
        "The buttons offer only legal moves."
    )
    cards = gettext(
        "1. <b>Refill</b> your hand to nine: pick from your opponent's discards, "
        "then the deck gives the rest.\n"
        "2. <b>Draw</b> a card, or claim the one just discarded. Or, holding a pair, <b>call</b> "
        "its third card from either pile.\n"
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
        "A dragon <b>walks</b> up to its level in steps, never diagonally. "
        "It may turn corners, but passes only through empty squares.\n\n"
        "As each of your turns begins:\n"
        "• <b>Rebirth</b>: a dragon on your lotus becomes the element it feeds, and loses a level. "
        "Level 1 changes too, and stays level 1.\n"
        "• <b>Fusion</b>: the dragon on your small circle gives a level to the one on your big "
        "circle, if it feeds it. It keeps its last level.\n"
        "• <b>Growth</b>: a dragon on the tower that feeds it gains a level, up to %(cap)d."
    )
    seals = gettext(
        "Capturing a tower, by a walk or a kill, gains you its <b>seal</b>. You keep it, whatever "
        "becomes of the dragon. Each side collects its own five.\n\n"
        "So move on: by way of rebirth, one dragon can win several seals."
    )
    combat = gettext(
        "To attack, end your walk on an enemy.\n"
        "• <b>You feed it</b>: it gains your level.\n"
        "• <b>You beat it</b>: it loses your level, and at 0 is destroyed.\n"
        "• <b>It beats you</b>: a higher level destroys it, but you lose its level.\n"
        "• <b>Otherwise</b>: a higher level destroys it.\n\n"
        "If you destroy it you take its square; if not, you stay where you were. "
        "An attack with no effect is not a move. A dragon on <b>its own gate</b> cannot be "
        "attacked."
    )
    end = gettext(
        "The <b>fifth seal</b> wins at once.\n\n"
        "Otherwise the cards end with the deck or the last card round, the arena rounds follow, "
        "and the match is counted: <b>more seals</b> wins, then the greater sum of levels; else "
        "it is a draw. With the cards over, an empty arena is counted at once."
    )
    stakes = gettext(
        "The loser pays the rate, usually %(rate)d here. It is ×%(times)d for five seals, or for "
        "giving up against four seals.\n\n"
        "When your clock runs out, your turn is finished for you. The third time in a row, you "
        "forfeit.\n\n"
        "Resigning in round 1, or letting your first turn run out with no move, <b>aborts</b> the "
        "match: no one pays. After %(aborts)d aborts in a day, you wait an hour for a rated duel."
    )
    classic = gettext(
        "A <b>classic</b> duel goes by our earlier rulings:\n"
        "• No seals: a tower counts only while your dragon of its element stands on it.\n"
        "• No call, no shelter at gates, no limit to growth, no aborting. Level 1 is not reborn.\n"
        "• Up to %(cards)d card rounds, then %(rounds)d, or fewer if a side has no dragon.\n"
        "• Its quick game has levels 1 to %(top)d only, and %(quick)d arena rounds."
    )
    ours = tagged("i", gettext("The original game is unfinished, so some rulings are ours."))
    cover = shared_picture(covers.draw_cover, GameName.DRAGON.value)
    texts = {
        "arena": fill(arena, cap=_standard(rates, quick=False).growth_cap),
        "end": paragraphs(fill(end), *lengths(rates)),
        "stakes": fill(stakes, rate=rate, times=rates.five_towers, aborts=aborts.LIMIT),
        "classic": fill(
            classic,
            cards=CLASSIC_FULL.card_rounds,
            rounds=CLASSIC_FULL.arena_rounds,
            top=CLASSIC_QUICK.top_level,
            quick=CLASSIC_QUICK.arena_rounds,
        ),
    }
    guide = [
        (gettext("The goal"), paragraphs(fill(goal), ours), cover),
        (gettext("Your cards"), fill(cards), shared_picture(guides.draw_summoning)),
        (gettext("The elements"), fill(elements), shared_picture(guides.draw_wheel)),
        (gettext("The arena"), texts["arena"], shared_picture(guides.draw_arena_guide)),
        (gettext("Seals"), fill(seals), shared_picture(guides.draw_seals)),
        (gettext("Combat"), fill(combat), shared_picture(draw_combat_chart)),
        (gettext("The end"), texts["end"], shared_picture(guides.draw_count)),
        (gettext("Points and time"), texts["stakes"], shared_picture(_draw_a_win)),
        (gettext("Classic rules"), texts["classic"], shared_picture(guides.draw_classic)),
    ]
    return [GuidePage(*page) for page in guide]


def lengths(rates: RateVersion) -> list[str]:
    """A line for the full game and one for the quick, as plain text."""
    full = gettext(
        "Full game: up to %(cards)d card rounds, then %(arena)d arena rounds. "
        "Towers raise a dragon up to level %(cap)d."
    )
    quick = gettext(
        "Quick game: up to %(cards)d card rounds, then %(arena)d arena rounds. "
        "Towers raise a dragon up to level %(cap)d. You are dealt ready triples: level %(dealt)s."
    )
    return [
        template
        % {
            "cards": settings.card_rounds,
            "arena": settings.arena_rounds,
            "cap": settings.growth_cap,
            "dealt": clauses([str(level) for level in settings.dealt]),
        }
        for template, settings in (
            (full, _standard(rates, quick=False)),
            (quick, _standard(rates, quick=True)),
        )
    ]


def _standard(rates: RateVersion, *, quick: bool) -> Settings:
    return duel_settings(rates, quick=quick)


def _draw_a_win() -> bytes:
    won = View(
        settings=STANDARD_FULL,
        arena={square: Dragon(Side.SOUTH, element, 3) for square, element in TOWERS.items()},
        seals=(frozenset(ELEMENTS), frozenset()),
        outcome=Outcome(FIVE_TOWERS, winner=0),
    )
    return draw_five_towers(won, [gettext("You"), ""])
