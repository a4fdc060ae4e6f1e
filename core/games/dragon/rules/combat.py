"""What an attack does."""

from typing import NamedTuple

from core.games.dragon.rules.arena import Dragon


class Blow(NamedTuple):
    """Both levels after an attack. A destroyed target has level 0."""

    attacker: int
    target: int


def blow(attacker: Dragon, target: Dragon) -> Blow | None:
    """None when the attack would have no effect, which makes it no move."""
    if attacker.element.feeds is target.element:
        return Blow(attacker.level, target.level + attacker.level)
    if attacker.element.beats is target.element:
        return Blow(attacker.level, max(0, target.level - attacker.level))
    if attacker.level <= target.level:
        return None
    if target.element.beats is attacker.element:
        return Blow(attacker.level - target.level, 0)
    return Blow(attacker.level, 0)
