"""From three cards to a first tower."""

from django.utils.translation import gettext_lazy as _

from bot.games.dragon.lesson.exercise import Exercise, Task, arena_position, card_position

SUMMON = Exercise(
    "summon",
    _("Summon a dragon"),
    _(
        "Five towers cross the arena. Capture all five and you win. "
        "For that you need dragons, and <b>three identical cards</b> summon one."
    ),
    card_position("wood1 fire3 fire3 earth2 earth4 metal1 metal5 water2 water2", "fire3"),
    [
        Task(
            _("You hold two 🔥3, and I have just discarded the third. Claim it!"),
            "claim",
            _("The deck is a gamble. The 🔥3 that you need is lying there: claim it."),
        ),
        Task(
            _("Three alike! Summon your 🔥3 at any gate on the bottom row."),
            "summon *",
            _("Summon first: a discard ends your card play for this turn."),
        ),
        Task(
            _("Now discard any card that is not part of a pair."),
            "discard *",
            _("Discard a single card."),
            {"discard water2": _("Keep that pair: one more 💧2 makes another dragon.")},
        ),
    ],
    _(
        "Your first dragon! It rests until your next turn. Your hand then fills up to nine "
        "again, from my discards first, and you draw or claim as before."
    ),
)

CALL = Exercise(
    "call",
    _("Call a third card"),
    _(
        "You can claim only my newest discard. But with <b>a pair</b> in hand, you may "
        "<b>call</b> its third card from anywhere in either pile, instead of drawing."
    ),
    card_position(
        "wood1 fire2 earth4 earth4 metal1 metal3 metal5 water2 water5", "earth4 fire1 wood5"
    ),
    [
        Task(
            _("You hold two ⛰4, and I discarded the third a while ago. Call it!"),
            "call earth4",
            _("The ⛰4 that you need is in my pile. Call it."),
        ),
    ],
    _("Three alike, ready to summon. So keep your pairs: no discard is out of their reach."),
)

WALK = Exercise(
    "walk",
    _("Walk"),
    _(
        "One dragon moves each turn, <b>up to its level in steps</b>. "
        "It may turn corners, but not jump or go diagonally."
    ),
    arena_position({"c1": "fire3"}, {"g9": "metal2"}),
    [
        Task(
            _("Your 🔥3 has three steps. Walk to c4, just below the fire tower."),
            "c1-c4",
            _("It could go there, but the fire tower is on c5. Three steps straight up is c4."),
        )
    ],
    _("A dragon's level is both its speed and its strength."),
)

HOLD = Exercise(
    "hold",
    _("Win a seal"),
    _(
        "Step on a tower with a dragon <b>of the tower's own element</b> to capture it, "
        "and you gain its <b>seal</b>."
    ),
    arena_position({"c4": "fire1", "b5": "water1"}, {"g9": "metal2"}),
    [
        Task(
            _("Both your dragons can reach the fire tower on c5. Send the one that captures it."),
            "c4-c5",
            _("Put your 🔥1 on the fire tower, c5."),
            {
                "b5*": _("💧1 could stand on the fire tower, but only a 🔥 dragon gains its seal."),
            },
        )
    ],
    _(
        "One of five, and it lights up beside your name. A seal is yours for good, even if the "
        "dragon leaves or is destroyed. I collect five of my own."
    ),
)
