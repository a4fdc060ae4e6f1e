"""The Python names that 0.2.0's docs offered to other programs stay where they are."""

from importlib import import_module

import pytest

OFFERED = {
    "bot.practice.app": "build",
    "bot.practice.mini_app": "launch",
    "bot.practice.server": "running",
    "bot.practice.telegram": "Ephemeral Limits Telegram",
    "core.games.catalogue": "GAMES",
    "core.games.chance": "LUCK_LENGTH SECRET_BYTES Chance commitment",
    "core.games.chinchirorin.game": "CHINCHIRORIN Chinchirorin",
    "core.games.dragon.computer": "Level choose",
    "core.games.dragon.game": "DRAGON FiveElementsDragon",
    "core.games.protocol": """
        ABORTED CANCELLED FORFEIT JOIN LEAVE RESIGN BadSettings By Event Game IllegalMove Json
        MalformedMove Outcome Payment Played Turn whole_number
    """,
    "core.games.records": """
        BadRecord Dishonest Frame Malformed RecordedMove Verdict WrongMove dumps make_record read
        read_file replay verify
    """,
    "core.matches.moves": "legal_moves make_move",
    "core.refusals": "Refused Why",
}


@pytest.mark.parametrize("module", OFFERED)
def test_a_documented_name_can_still_be_imported(module):
    assert not set(OFFERED[module].split()) - set(dir(import_module(module)))
