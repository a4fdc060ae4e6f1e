"""The two ways to win."""

from django.utils.translation import gettext_lazy as _

from bot.games.dragon.lesson.exercise import Exercise, Task, arena_position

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
    _("Five towers"),
    _("You have four seals. The fifth wins the match <b>at once</b>."),
    arena_position(
        {"g5": "metal3", "h4": "water2"},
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
    _(
        "🏆 <b>The Five Elements Dragon rises!</b> This is the absolute victory, "
        "with no need to wait for the count.\n\n"
        "That is the whole game. Ready for a real match?"
    ),
)
