"""The special squares, and the two ways to win."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from bot.games.dragon.lesson.exercise import Exercise, Task, arena_position
from core.games.dragon.rules.settings import STANDARD_FULL

REBIRTH = Exercise(
    "rebirth",
    _("Rebirth"),
    _("On your lotus, a dragon <b>becomes the element it feeds</b>, one level lower."),
    arena_position({"a5": "wood4"}, {"g9": "metal2"}, seals=("wood", "")),
    [
        Task(
            _("Send your 🌳4 to the lotus on b3."),
            "a5-b3",
            _("Rebirth happens only on the lotus. Walk your 🌳4 to b3."),
        ),
        Task(
            _("Now it is 🔥3. Win the fire seal!"),
            "b3-c5",
            _("The fire tower is on c5, three steps away."),
        ),
    ],
    _("Two seals with one dragon!"),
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
    format_lazy(
        _("It grows each turn it stays, up to level {cap}. But only 💧 gains this tower's seal."),
        cap=STANDARD_FULL.growth_cap,
    ),
)

COUNT = Exercise(
    "count",
    _("The count"),
    _(
        "Some rounds after the cards end, the match is <b>counted</b>: more seals wins, "
        "then the greater sum of levels. The board shows how many rounds are left."
    ),
    arena_position(
        {"d5": "earth1"},
        {"g6": "metal4", "h6": "water3"},
        seals=("wood fire", "metal water"),
        rounds_left=1,
    ),
    [
        Task(
            _("This is the last round. We have two seals each, and I lead on levels. Win!"),
            "d5-e5",
            _("Then I would win on levels. Capture the earth tower, e5, for a third seal."),
        )
    ],
    _("Three seals to two: you win the count, however big my dragons are."),
)

WIN = Exercise(
    "win",
    _("Five seals"),
    _("You have four seals. The fifth wins the match <b>at once</b>."),
    arena_position(
        {"g5": "metal1", "h4": "water2"},
        {"i5": "fire2", "f7": "wood3"},
        seals=("wood fire earth metal", "wood fire"),
    ),
    [
        Task(
            _("My 🔥2 stands in your way. Win in one move!"),
            "h4xi5",
            _("So close! The last tower is water, on i5, and water beats fire."),
            {"g5*": _("Only a 💧 dragon can gain the water seal. And water beats fire.")},
        )
    ],
    _("🏆 <b>You win!</b> If no one has five seals when the rounds run out, more seals win."),
)
