from core.games.chinchirorin.pay_table import PayTable
from core.pictures.canvas import sketch


def draw_cover(game: str) -> bytes:
    return sketch(game)


def draw_wheel() -> bytes:
    return sketch("wheel")


def draw_combat_chart() -> bytes:
    return sketch("combat")


def draw_arena_guide() -> bytes:
    return sketch("arena")


def draw_summoning() -> bytes:
    return sketch("summoning")


def draw_pay_table(pay_table: PayTable) -> bytes:
    return sketch(str(pay_table))
