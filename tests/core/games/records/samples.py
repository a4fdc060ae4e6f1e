"""The sample records: matches written by another implementation of the rules."""

import json
from pathlib import Path

FOLDER = Path(__file__).parents[3] / "data" / "records"
NAMES = sorted(str(path.relative_to(FOLDER).with_suffix("")) for path in FOLDER.rglob("*.json"))
HONEST = [name for name in NAMES if "illegal/" not in name]
ILLEGAL = [name for name in NAMES if "illegal/" in name]

DICE = "chinchirorin-join"
DUEL = "dragon-resign"
SEALS = "ruleset-2/quick"


def path_of(name):
    return FOLDER / f"{name}.json"


def text_of(name):
    return path_of(name).read_text(encoding="utf-8")


def sample(name):
    return json.loads(text_of(name))
