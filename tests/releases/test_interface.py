"""A program that follows a release's docs keeps working."""

import json

from tests.releases import interface

RELEASED = json.loads((interface.ROOT / "tests/data/releases/interface.json").read_text())


def test_commands_flags_settings_routes_tasks_and_buttons_are_all_still_there():
    offered = interface.offered()
    assert {kind: set(names) - set(offered[kind]) for kind, names in RELEASED.items()} == {
        kind: set() for kind in offered
    }
