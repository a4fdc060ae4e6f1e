"""A review's findings and a hint's reason, as plain text in the active language."""

from django.utils.translation import gettext, gettext_noop

from core.games.dragon.computer.analysis import Line
from core.games.dragon.review.reasons import reason_to_play, sacrifice, win_left_open
from core.games.dragon.review.shape import Luck, Moment, Reason
from core.games.dragon.rules.arena import TOWER_OF, TOWERS, distance
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.moves import MARCH
from core.games.dragon.rules.state import March, View
from core.games.dragon.words import DuelWording, element_name, piece

# By a reason's kind: what a move gains, and what it lets the opponent do.
GAINS = {
    "fifth_seal": gettext_noop("%(dragon)s takes the fifth seal on %(square)s and wins"),
    "fifth_tower": gettext_noop("%(dragon)s takes the fifth tower on %(square)s and wins"),
    "count": gettext_noop("you win at the count"),
    "destroys_only": gettext_noop("%(dragon)s destroys their only %(element)s dragon"),
    "destroys": gettext_noop("%(dragon)s destroys %(target)s on %(square)s"),
    "seal": gettext_noop("%(dragon)s gains the %(element)s seal"),
    "tower": gettext_noop("%(dragon)s takes the %(element)s tower"),
    "weakens": gettext_noop("%(dragon)s weakens %(target)s on %(square)s"),
    "reborn": gettext_noop("your dragon on %(square)s is reborn as %(dragon)s"),
    "fused": gettext_noop("your dragon on %(square)s fuses into %(dragon)s"),
    "grew": gettext_noop("your dragon on %(square)s grows to %(dragon)s"),
    "summoned": gettext_noop(
        "%(dragon)s starts on %(square)s, %(steps)s steps from the %(element)s tower"
    ),
    "summoned_sealed": gettext_noop("you summon %(dragon)s, to fight or be reborn for a new seal"),
    "nears_tower": gettext_noop("%(dragon)s gets nearer to the %(element)s tower"),
    "nears_rebirth": gettext_noop("%(dragon)s, whose seal you have, heads for rebirth"),
    "stands": gettext_noop("%(dragon)s is better placed on %(square)s"),
    "stays": gettext_noop("your dragons keep the squares that they hold"),
    "triple": gettext_noop("you have all three %(dragon)s cards, ready to summon"),
    "triple_in_sight": gettext_noop(
        "you collect %(dragon)s, with the rest of its triple in their pile"
    ),
    "pair": gettext_noop("you make a pair of %(dragon)s"),
    "card": gettext_noop("you start collecting %(dragon)s"),
    "new_card": gettext_noop("you get a new card, since no discard helps more"),
    "keeps_triple": gettext_noop("you keep your three %(dragon)s cards"),
    "keeps_pair": gettext_noop("you keep your pair of %(dragon)s"),
    "keeps_card": gettext_noop("%(dragon)s stays in your hand, out of your rival's reach"),
    "spares_single": gettext_noop("you keep your pairs and give up a single %(dragon)s"),
    "spares": gettext_noop("you give up %(dragon)s, the card that you can best spare"),
    "strikes": gettext_noop("%(dragon)s changes the level of the dragon on %(square)s"),
}
THREATS = {
    "fifth_seal": gettext_noop("%(dragon)s take the fifth seal on %(square)s"),
    "fifth_tower": gettext_noop("%(dragon)s take the fifth tower on %(square)s"),
    "count": gettext_noop("your rival win at the count"),
    "destroys_only": gettext_noop("%(dragon)s destroy your only %(element)s dragon"),
    "destroys": gettext_noop("%(dragon)s destroy your %(target)s on %(square)s"),
    "seal": gettext_noop("%(dragon)s gain the %(element)s seal"),
    "tower": gettext_noop("%(dragon)s take the %(element)s tower"),
    "weakens": gettext_noop("%(dragon)s weaken your %(target)s on %(square)s"),
    "collects": gettext_noop("your rival have another %(dragon)s, which you saw them collect"),
    "takes_both": gettext_noop("your rival take both this %(dragon)s and one already in your pile"),
    "feeds": gettext_noop("their %(target)s feed on your %(dragon)s and grow"),
    "reborn": gettext_noop("their dragon on %(square)s be reborn as %(dragon)s"),
    "fused": gettext_noop("their dragon on %(square)s fuse into %(dragon)s"),
    "grew": gettext_noop("their dragon on %(square)s grow to %(dragon)s"),
}


def why(moment: Moment) -> str:
    """One sentence, to the player who made the move."""
    reason = moment["reason"]
    if reason["theirs"] and reason["later"]:
        sentence = gettext("This lets %(threat)s later on.")
    elif reason["theirs"]:
        sentence = gettext("This lets %(threat)s.")
    elif reason["later"]:
        sentence = gettext("With the better move, %(gain)s later on.")
    else:
        sentence = gettext("With the better move, %(gain)s.")
    return sentence % _clause(reason)


def reason_for(view: View, line: Line) -> str:
    """Why to play a line's first move, and what it gives up. It needs no search."""
    if lost := win_left_open(view, line.moves[0]):
        return gettext("Nothing stops it: even this lets %(threat)s.") % _clause(lost)
    reason = reason_to_play(view, line.moves)
    if reason["theirs"]:
        sentence = gettext("This does not let %(threat)s.")
    elif reason["later"]:
        sentence = gettext("This way, %(gain)s later on.")
    else:
        sentence = gettext("This way, %(gain)s.")
    said = sentence % _clause(reason)
    if cost := sacrifice(view, line.moves[0]):
        said += " " + gettext("But it lets %(threat)s.") % _clause(cost)
    return said


def luck_in_words(luck: Luck) -> str:
    if luck["change"] > 0:
        sentence = gettext(
            "Good luck with the cards: for the chance of winning, drawing %(cards)s was "
            "%(change)d points better than an average draw."
        )
    else:
        sentence = gettext(
            "Bad luck, not a bad move: for the chance of winning, drawing %(cards)s was "
            "%(change)d points worse than an average draw."
        )
    cards = ", ".join(map(_piece, luck["cards"]))
    return sentence % {"cards": cards, "change": round(100 * abs(luck["change"]))}


def move_in_words(move: str) -> str:
    """A move as records spell it."""
    if MARCH.fullmatch(move):
        march = March.parse(move)
        return f"{march.start} {'×' if march.attack else '→'} {march.end}"
    match move.split():
        case ["take", card]:
            return gettext("Take %(card)s") % {"card": _piece(card)}
        case ["call", card]:
            return gettext("Call %(card)s") % {"card": _piece(card)}
        case ["discard", card]:
            return gettext("Discard %(card)s") % {"card": _piece(card)}
        case ["summon", card, gate]:
            return gettext("Summon %(card)s at %(gate)s") % {"card": _piece(card), "gate": gate}
    return DuelWording().record_words()[move]


def _clause(reason: Reason) -> dict[str, str]:
    facts = {"square": reason.get("square", "")}
    for key, spelling in (("dragon", reason.get("dragon")), ("target", reason.get("target"))):
        if spelling:
            facts |= {key: _piece(spelling), "element": element_name(_parsed(spelling)[0])}
    if reason["kind"] in ("seal", "tower"):
        # The dragon may be reborn on its way there.
        facts["element"] = element_name(TOWERS[reason["square"]])
    elif reason["kind"] == "summoned":
        element, _ = _parsed(reason["dragon"])
        facts["steps"] = str(distance(reason["square"], TOWER_OF[element]))
    key, clauses = ("threat", THREATS) if reason["theirs"] else ("gain", GAINS)
    return {key: gettext(clauses[reason["kind"]]) % facts}


def _piece(spelling: str) -> str:
    return piece(*_parsed(spelling))


def _parsed(spelling: str) -> tuple[Element, int]:
    """Dragons outgrow the cards, so `CARDS` will not do."""
    element = spelling.rstrip("0123456789")
    return Element(element), int(spelling.removeprefix(element))
