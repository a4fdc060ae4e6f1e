"""What a release offers to programs, as data. `python -m tests.releases.interface` prints it."""

import json
import os
import re
from importlib import import_module
from pathlib import Path

import django
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parents[2]


def commands():
    """Each command, and each of its own flags and arguments."""

    def flags(command):
        actions = command.create_parser("", "")._actions
        return {flag for action in actions for flag in action.option_strings or [action.dest]}

    return sorted(
        f"{name} {flag}".strip()
        for name, app in get_commands().items()
        if app in ("admin_site", "bot", "core")
        for flag in {"", *flags(load_command_class(app, name))} - flags(BaseCommand())
    )


def environment():
    source = "".join(path.read_text() for path in sorted((ROOT / "admin_site").glob("*.py")))
    return sorted(set(re.findall(r'(?:setting|switch)\(\s*"([A-Z_]+)"', source)))


def routes(resolver=None, prefix=""):
    found = []
    for each in (resolver or get_resolver()).url_patterns:
        path = prefix + str(each.pattern)
        found += routes(each, path) if isinstance(each, URLResolver) else [path]
    return sorted(set(found))


def tasks():
    app = import_module("admin_site.celery").app
    app.loader.import_default_modules()
    return sorted(name for name in app.tasks if not name.startswith("celery."))


def offered():
    chat = import_module("bot.dispatch.routes")
    return {
        "commands": commands(),
        "environment": environment(),
        "routes": routes(),
        "tasks": tasks(),
        "chat_commands": sorted(chat.COMMANDS),
        "button_verbs": sorted(chat.TAPS),
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(json.dumps(offered(), indent=1))
