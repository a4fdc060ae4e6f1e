"""The sample records: matches written by another implementation of the rules."""

import json
from pathlib import Path

FOLDER = Path(__file__).parents[3] / "data" / "records"
HONEST = sorted(path.stem for path in FOLDER.glob("*.json"))
ILLEGAL = sorted(f"illegal/{path.stem}" for path in FOLDER.glob("illegal/*.json"))

DICE = "chinchirorin-join"
DUEL = "dragon-resign"


def path_of(name):
    return FOLDER / f"{name}.json"


def text_of(name):
    return path_of(name).read_text(encoding="utf-8")


def sample(name):
    return json.loads(text_of(name))
