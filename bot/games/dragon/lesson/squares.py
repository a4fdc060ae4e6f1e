"""The special squares, and the win."""

from django.utils.translation import gettext_lazy as _

from bot.games.dragon.lesson.exercise import Exercise, Task, arena_position

REBIRTH = Exercise(
    "rebirth",
    _("Rebirth"),
    _(
        "As your turn begins, a dragon on one of your two lotus squares <b>becomes the element "
        "it feeds</b>, one level lower."
    ),
    arena_position({"a1": "wood3", "a5": "wood1"}, {"g9": "metal2"}),
    [
        Task(
            _("You have two wood dragons and no fire. Send the spare one to the lotus on b3."),
            "a1-b3",
            _("Rebirth happens only on the lotus. Walk your 🌳3 to b3."),
            {"a5*": _("That one is holding the wood tower. The spare one is on a1.")},
        )
    ],
    _(
        "Wood feeds fire, so now you have a dragon for the fire tower. "
        "Move it off, or it changes again each turn, down to level 1."
    ),
)

FUSION = Exercise(
    "fusion",
    _("Fusion"),
    _(
        "As your turn begins, the dragon on your small circle <b>gives a level</b> to the one on "
        "your big circle, if it feeds that one's element."
    ),
    arena_position({"c1": "wood3", "e1": "metal2", "f2": "fire2"}, {"g9": "metal2"}),
    [
        Task(
            _("Your 🔥2 waits on the big circle. Bring what feeds it to the small circle, d2."),
            "c1-d2",
            _("Wood feeds fire: walk your 🌳3 to the small circle, d2."),
            {
                "e1*": _(
                    "Metal feeds water, so it has nothing to give to 🔥2. What does fire burn?"
                ),
                "f2*": _("🔥2 must stay on the big circle to be fed. Move the one that feeds it."),
            },
        )
    ],
    _("One level passes each turn that both stay. The giver always keeps its last level."),
)

GROW = Exercise(
    "grow",
    _("Grow on a tower"),
    _("As your turn begins, a dragon on <b>the tower that feeds it</b> gains a level."),
    arena_position({"h4": "wood2"}, {"c9": "fire2"}),
    [
        Task(
            _("Two towers are in reach of your 🌳2. Step on the one that makes wood grow."),
            "h4-i5",
            _("Water feeds wood, and the water tower is on i5."),
            {"h4-g5": _("Metal feeds water, not wood. What does a tree drink?")},
        )
    ],
    _("It grows each turn it stays, with no limit. But it does not hold this tower: only 💧 can."),
)

WIN = Exercise(
    "win",
    _("Five towers"),
    _("You hold four towers. The fifth wins the match <b>at once</b>."),
    arena_position(
        {"a5": "wood2", "c5": "fire3", "e5": "earth2", "g5": "metal3", "h4": "water2"},
        {"i5": "fire2", "f7": "wood3"},
    ),
    [
        Task(
            _("My 🔥2 stands in your way. Win in one move!"),
            "h4xi5",
            _("So close! The last tower is water, on i5, and water beats fire."),
            {"[aceg]5*": _("That dragon is holding a tower. Which one is free, and beats fire?")},
        )
    ],
    _(
        "🏆 <b>The Five Elements Dragon rises!</b> If no one gets all five, the match is counted "
        "some rounds after the cards run out: more towers wins, then more levels.\n\n"
        "That is the whole game. Ready for a real match?"
    ),
)
