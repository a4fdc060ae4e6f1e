"""The games that can be simulated, by name."""

from collections.abc import Mapping

from core.simulation.base import Simulator
from core.simulation.chinchirorin.simulator import DiceSimulator
from core.simulation.dragon.simulator import DuelSimulator

SIMULATORS: Mapping[str, Simulator] = {
    each.name: each for each in (DiceSimulator(), DuelSimulator())
}
