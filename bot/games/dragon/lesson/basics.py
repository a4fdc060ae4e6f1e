"""From three cards to a first tower."""

from django.utils.translation import gettext_lazy as _

from bot.games.dragon.lesson.exercise import Exercise, Task, arena_position, card_position

SUMMON = Exercise(
    "summon",
    _("Summon a dragon"),
    _(
        "Gain the <b>seals</b> of all five towers to win. For that you need dragons: <b>three "
        "identical cards</b> summon one."
    ),
    card_position("wood1 fire3 fire3 earth2 earth4 metal1 metal5 water2 water2", "fire3"),
    [
        Task(
            _("I have just discarded your third 🔥3. Claim it!"),
            "claim",
            _("The deck is a gamble. The 🔥3 that you need is lying there: claim it."),
        ),
        Task(
            _("Summon it at a gate on the bottom row."),
            "summon *",
            _("Summon first: a discard ends your card play for this turn."),
        ),
        Task(
            _("Discard a card, but keep your pair."),
            "discard *",
            _("Discard a single card."),
            {"discard water2": _("Keep that pair: one more 💧2 makes another dragon.")},
        ),
    ],
    _("Your first dragon! It can move from your next turn."),
)

CALL = Exercise(
    "call",
    _("Call a third card"),
    _(
        "There are <b>exactly three of each card</b>. With a pair in hand, you may "
        "<b>call</b> the third from either discard pile."
    ),
    card_position(
        "wood1 fire2 earth4 earth4 metal1 metal3 metal5 water2 water5", "earth4 fire1 wood5"
    ),
    [
        Task(
            _("Call your third ⛰4."),
            "call earth4",
            _("The ⛰4 that you need is in my pile. Call it."),
        ),
    ],
    _("Three alike, ready to summon."),
)

WALK = Exercise(
    "walk",
    _("Walk"),
    _("One dragon moves each turn, <b>up to its level in steps</b>, never diagonally."),
    arena_position({"c1": "fire3"}, {"g9": "metal2"}),
    [
        Task(
            _("Walk your 🔥3 three steps up, to c4."),
            "c1-c4",
            _("It could go there, but the fire tower is on c5. Three steps straight up is c4."),
        )
    ],
    _("A dragon's level is both its speed and its strength."),
)

HOLD = Exercise(
    "hold",
    _("Win a seal"),
    _("A tower gives its <b>seal</b> only to a dragon of its own element."),
    arena_position({"c4": "fire1", "b5": "water1"}, {"g9": "metal2"}),
    [
        Task(
            _("Win the fire seal on c5."),
            "c4-c5",
            _("Put your 🔥1 on the fire tower, c5."),
            {
                "b5*": _("💧1 could stand on the fire tower, but only a 🔥 dragon gains its seal."),
            },
        )
    ],
    _("One of five. A seal is yours for good."),
)
