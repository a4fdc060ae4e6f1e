"""Each kind of attack. Fights near an edge have fewer buttons, so the board stays in sight."""

from django.utils.translation import gettext_lazy as _

from bot.games.dragon.lesson.exercise import Exercise, Task, arena_position

FEED = Exercise(
    "feed",
    _("Feeding"),
    _(
        "To attack, walk onto an enemy. But each element <b>feeds</b> the next:\n"
        "🌳 → 🔥 → ⛰ → 🪙 → 💧 → 🌳"
    ),
    arena_position({"a1": "water2"}, {"a2": "wood1"}),
    [
        Task(
            _("Attack my 🌳1 anyway."),
            "a1xa2",
            _("Wise, in a real match! Here it costs nothing: attack a2."),
        )
    ],
    _("Thank you for the meal! Water feeds wood, so my dragon grew."),
)

BEAT = Exercise(
    "beat",
    _("Beating"),
    _("Each element also <b>beats</b> one:\n💧 → 🔥 → 🪙 → 🌳 → ⛰ → 💧"),
    arena_position({"i1": "water2"}, {"i2": "wood2", "g1": "fire2"}),
    [
        Task(
            _("Destroy the dragon that water beats."),
            "i1xg1",
            _("Water puts out fire: attack the 🔥2 on g1."),
            {"i1xi2": _("Water feeds wood, so my 🌳2 would grow to 4. Try the other one.")},
        )
    ],
    _("When your element beats theirs, an equal level is enough."),
)

WEAR_DOWN = Exercise(
    "wear",
    _("Wear down a giant"),
    _("Earth beats water. A <b>bigger</b> dragon survives such a blow, but loses your level."),
    arena_position({"a1": "earth2"}, {"a2": "water4", "a9": "wood1"}),
    [
        Task(
            _("Strike my 💧4 with your ⛰2."),
            "a1xa2",
            _("No need to run: earth beats water. Attack a2."),
        ),
        Task(
            _("It has shrunk, and your dragon stayed where it was. Finish it!"),
            "a1xa2",
            _("You are level with it now, so one more attack on a2 destroys it."),
        ),
    ],
    _("With the right element, a small dragon can bring down a giant."),
)

OUTRANK = Exercise(
    "outrank",
    _("Win by level"),
    _("Against your own element, or the one that feeds yours, you need a <b>higher level</b>."),
    arena_position({"i1": "metal2"}, {"h2": "metal1", "i2": "metal2"}),
    [
        Task(
            _("Metal against metal. Destroy the dragon that you outrank."),
            "i1xh2",
            _("Your 🪙2 outranks the 🪙1 on h2. Attack it."),
        )
    ],
    _("A clean win, at no cost. My 🪙2 was safe: an equal level is not enough here."),
)

COSTLY = Exercise(
    "costly",
    _("A costly win"),
    _(
        "You can even destroy a dragon whose element beats yours, if your level is higher. "
        "But <b>you lose its level</b>."
    ),
    arena_position({"c3": "fire2"}, {"c5": "water1", "g9": "metal2"}),
    [
        Task(
            _("My 💧1 is blocking your fire tower. Pay the price, and take it."),
            "c3xc5",
            _("The tower stays blocked until that 💧1 is gone. Attack c5."),
        )
    ],
    _("Your 🔥2 is now 🔥1, but it has won the seal. Any level will do for that."),
)

NO_MOVE = Exercise(
    "futile",
    _("Attacks that are no move"),
    _("An attack that would have <b>no effect</b> is not a move."),
    arena_position({"d4": "wood3", "f4": "water2", "e3": "fire1"}, {"e4": "metal3"}),
    [
        Task(
            _("Three of your dragons surround my 🪙3. Only one can hurt it. Find it, and attack."),
            "e3xe4",
            _("Fire beats metal: attack e4 with your 🔥1."),
            {
                "d4*": _("Metal beats wood, so wood needs a higher level. 🌳3 has no attack here."),
                "f4*": _("Metal feeds water, so water needs a higher level. 💧2 has no attack."),
            },
        )
    ],
    _("The smallest did it, since fire beats metal."),
)

SHELTER = Exercise(
    "shelter",
    _("Shelter at a gate"),
    _("A dragon on <b>a gate of its own side</b> cannot be attacked."),
    arena_position({"b1": "fire1"}, {"b4": "water4"}),
    [
        Task(
            _("My 💧4 is about to destroy your 🔥1. Get to safety!"),
            "b1-[ac]1",
            _("My 💧4 would still reach it. Your nearest gates are a1 and c1."),
        )
    ],
    _("I cannot touch it there. New dragons are safe too, until they leave their gate."),
)
