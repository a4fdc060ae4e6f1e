"""The words of the duel. The page fills in their placeholders."""

from django.utils.translation import gettext, pgettext

from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.verdict import goal
from core.games.dragon.words import element_name


def words() -> dict[str, str]:
    elements = {element.value: element_name(element) for element in ELEMENTS}
    return elements | _board() | _turn() | _guide() | _ending()


def _board() -> dict[str, str]:
    return {
        "tagline": gettext("Summon dragons. Gain five seals."),
        "round": gettext("Round %(round)d"),
        "rounds_left": gettext("%(rounds_left)d rounds left"),
        "rounds_at_most": gettext("up to %(rounds_left)d rounds left"),
        "last_round": gettext("last round"),
        "arena": gettext("Arena"),
        "deck": gettext("Deck: %(deck)d"),
        "hand": gettext("Your hand"),
        "hand_size": gettext("Cards in hand: %(hand_size)d"),
        "levels": gettext("Total level: %(levels)d"),
        "seals": gettext("Seals: %(list)s"),
        "towers": gettext("Towers: %(list)s"),
        "piles": gettext("Discard piles"),
        "pile_of": gettext("Discards of %(name)s"),
        "empty_pile": gettext("No discards"),
        "moves": gettext("Moves"),
        "no_moves": gettext("Nobody has moved yet."),
        "by_clock": gettext("Time ran out"),
        "resting": gettext("must wait a turn"),
        "tower": gettext("%(element)s tower"),
        "gate": pgettext("square", "Gate"),
        "rebirth": pgettext("square", "Rebirth"),
        "small_circle": pgettext("square", "Small circle"),
        "big_circle": pgettext("square", "Big circle"),
    }


def _turn() -> dict[str, str]:
    return {
        "step_refill": gettext("Refill your hand from the other pile"),
        "step_draw": gettext("Take a card"),
        "step_discard": gettext("Tap a card to discard it"),
        "step_summon": gettext("Tap a gate to summon %(card)s"),
        "step_arena": gettext("Tap or drag a dragon"),
        "step_square": gettext("Pick a square for %(card)s"),
        "in_hand": gettext("You hold %(count)d"),
        "draw": pgettext("move", "Draw"),
        "take": pgettext("move", "Take"),
        "claim": pgettext("move", "Claim"),
        "call": pgettext("move", "Call"),
        "summon": pgettext("move", "Summon"),
        "discard": pgettext("move", "Discard"),
        "walk": pgettext("move", "Move"),
        "attack": pgettext("move", "Attack"),
        "pass": pgettext("move", "Pass"),
        "hint": pgettext("button", "Hint"),
        "undo": gettext("Take back"),
        "hinted": gettext("Hint: %(move)s"),
        "will_destroy": gettext("Destroys %(target)s"),
        "will_cost": gettext("Destroys %(target)s; the attacker drops to %(own)d"),
        "will_shrink": gettext("%(target)s shrinks to %(level)d"),
        "will_feed": gettext("Feeds %(target)s, which grows to %(level)d"),
        "will_seal": gettext("Gains the seal"),
        "will_capture": gettext("Captures the tower"),
        "threat": gettext("%(dragon)s, next move: %(deeds)s"),
        "no_threat": gettext("no attack"),
        "no_effect": gettext("No effect"),
        "in_reach": gettext("in reach"),
        "out_of_reach": gettext("out of reach"),
    }


def _guide() -> dict[str, str]:
    return {
        "how_to_win": gettext("How to win"),
        "goal": goal(has_seals=True),
        "classic_goal": goal(has_seals=False),
        "about_ties": gettext("If that is even, the dragons' total levels decide."),
        "about_claim": gettext("Take the card just discarded, in place of drawing."),
        "about_call": gettext("Complete your pair with the third card, from either pile."),
        "feeds": gettext("feeds"),
        "beats": gettext("beats"),
        "about_feeds": gettext("An attack only makes the target grow."),
        "about_beats": gettext("An attack destroys the target, or shrinks a stronger one."),
        "about_tower": gettext(
            "A dragon of its element captures it. One of the element that it feeds grows on it."
        ),
        "about_gate": gettext("Three identical cards summon a dragon here."),
        "about_rebirth": gettext("Each turn, your dragon here changes element and loses a level."),
        "about_small_circle": gettext(
            "Gives a level each turn to a dragon it feeds on the big one."
        ),
        "about_big_circle": gettext("Gains the level that the small circle gives."),
        "any_tower": pgettext("square", "Tower"),
    }


def _ending() -> dict[str, str]:
    return {
        "quit": pgettext("move", "Resign"),
        "quit_question": gettext("Resign this match?"),
        "five_towers": gettext("The Five Elements Dragon rises!"),
    }
