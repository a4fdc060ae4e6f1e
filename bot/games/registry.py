"""The games' faces, by the names that the database uses."""

from collections.abc import Mapping

from bot.games.chinchirorin.face import ChinchirorinFace
from bot.games.dragon.face import DragonFace
from bot.games.face import Face

FACES: Mapping[str, Face] = {face.policy.name: face for face in (ChinchirorinFace(), DragonFace())}
