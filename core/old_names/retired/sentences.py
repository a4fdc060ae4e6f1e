"""The replay's sentences, from before each game had its own wording."""

from collections.abc import Sequence

from core.games.protocol import Event
from core.policies import chinchirorin, dragon
from core.wording.chinchirorin import throw_name as throw_name
from core.wording.dragon import piece as piece

_DICE, _DUEL = chinchirorin.POLICY, dragon.POLICY


def ending(reason: str) -> str:
    found = (_DICE.wording.endings() | _DUEL.wording.endings()).get(reason)
    return found.sentence if found else ""


def tell(event: Event, names: Sequence[str]) -> list[str]:
    policy = _DICE if event["kind"] in _DICE.wording.event_templates() else _DUEL
    return policy.wording.tell(event, names)
