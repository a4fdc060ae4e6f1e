"""A program written against a release keeps working."""

import inspect
import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from bot.routing import routes
from core.old_names.finder import EMPTIED, MODULES
from tests.releases import interface

ROOT = Path(__file__).parents[2]
RELEASED = json.loads((ROOT / "tests/data/releases/0.1.0-interface.json").read_text())


def in_a_new_process(code):
    """Old names leave marks on the new modules, which the other tests must not lean on."""
    ran = subprocess.run(
        [sys.executable, "-c", f"import django; django.setup()\n{code}"],
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def accepts(now, released):
    """Whether every call that fitted the released parameters fits today's."""
    if now[:1] and now[0].startswith("*") and now[-1].startswith("**") and len(now) == 2:
        return True
    bare = [name.rstrip("=") for name in now]
    by_place = released[: next((n for n, p in enumerate(released) if p[0] == "*"), None)]
    return (
        bare[: len(by_place)] == [name.rstrip("=") for name in by_place]
        and all(name in now or f"{name}=" in now for name in released)
        and all(name in released or name[0] == "*" or name[-1] == "=" for name in now)
    )


def fields_of(owner):
    """A dataclass's or a form's, which are no attributes of the class itself."""
    classes = getattr(owner, "__mro__", ())
    declared = {name for each in classes for name in inspect.get_annotations(each)}
    return declared | set(getattr(owner, "base_fields", ()))


def broken_names():
    for module, names in RELEASED["python"].items():
        try:
            found = import_module(module)
        except ImportError as error:
            yield f"{module}: {error}"
            continue
        for name, released in names.items():
            *path, last = name.split(".")
            try:
                owner = found
                for step in path:
                    owner = getattr(owner, step)
                if released is None and last in fields_of(owner):
                    continue
                value = getattr(owner, last)
            except AttributeError:
                yield f"{module}:{name} is gone"
                continue
            if released is not None and not accepts(now := interface.parameters(value), released):
                yield f"{module}:{name} took {released}, and takes {now}"


def test_every_released_function_class_method_and_constant_is_there_and_takes_the_same_calls():
    code = "from tests.releases.test_interface import broken_names\n"
    assert in_a_new_process(code + "for each in broken_names(): print(each)").splitlines() == []


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (["a", "b=", "c="], True),
        (["a=", "b=", "*", "c="], True),
        (["a", "b"], False),
        (["b=", "a"], False),
        (["x", "b="], False),
        (["a", "c", "b="], False),
        (["a", "b=", "*", "c"], False),
    ],
)
def test_only_a_change_that_spoils_no_call_passes(now, fits):
    assert accepts(now, ["a", "b="]) is fits


def test_commands_flags_settings_routes_tasks_and_buttons_are_all_still_there():
    commands = interface.commands()
    for name, flags in RELEASED["commands"].items():
        assert set(flags) <= set(commands[name]), name
    assert set(RELEASED["environment"]) <= set(interface.environment(ROOT))
    assert set(RELEASED["routes"]) <= set(interface.routes())
    assert set(RELEASED["tasks"]) <= set(interface.tasks())
    assert set(RELEASED["chat_commands"]) <= set(routes.COMMANDS)
    assert set(RELEASED["button_verbs"]) <= set(routes.TAPS)


def test_an_old_name_is_the_same_thing_to_patches_pickles_and_keywords():
    in_a_new_process(
        """
import pickle
from unittest import mock
import core.matches.deadlines, bot.routing.interaction, bot.delivery.errors
from core.services import turns
from bot.handlers import ask, lessons
from bot.delivery import troubles

assert turns is core.matches.deadlines
assert ask.Ask is bot.routing.interaction.Interaction
with mock.patch("bot.handlers.ask.Ask", "patched"):
    assert bot.routing.interaction.Interaction == "patched"
assert ask.Ask.__name__ == "Interaction"
assert pickle.loads(b"cbot.delivery.troubles\\nTrouble\\n.") is bot.delivery.errors.ErrorKind

tapped = mock.MagicMock(private=False, bot_name="bowl")
lessons.command(ask=tapped)
assert tapped.reply.call_count == 1
"""
    )


def test_no_code_of_ours_uses_an_old_module():
    folders = ("admin_site", "bot", "core", "tests")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    used = {
        (path.name, name)
        for path in sources
        if path != Path(__file__)
        for name in interface.imports_of(path) & {*MODULES, *EMPTIED}
    }
    assert not used
