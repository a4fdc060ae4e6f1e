"""All that a program can call, as data: `python tests/releases/interface.py > FILE`.

Run it once, in a checkout of a release.
"""

import ast
import inspect
import json
import os
import re
import sys
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("admin_site", "bot", "core")


def parameters(function):
    """As in a signature, with `=` for any default: ["a", "b=", "*", "c=", "**rest"]."""
    written = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(name[0] == "*" for name in written):
            written.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        written.append(stars + each.name + "=" * (each.default is not each.empty))
    return written


def commands():
    """Each management command's flags and arguments."""
    return {
        name: sorted(
            flag
            for action in load_command_class(app, name).create_parser("", name)._actions
            for flag in action.option_strings or [action.dest]
        )
        for name, app in sorted(get_commands().items())
        if app in PACKAGES
    }


def environment(root):
    source = "".join(path.read_text() for path in sorted((root / "admin_site").glob("*.py")))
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


def imports_of(path):
    """Each module that a file imports, and each name that it takes from one."""
    found = set()
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            found |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {node.module, *(f"{node.module}.{each.name}" for each in node.names)}
    return found


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                names = (each for each in ast.walk(target) if isinstance(each, ast.Name))
                yield from ((name.id, node) for name in names if isinstance(name.ctx, ast.Store))


def _names(owner, body, prefix=""):
    """Parameters for what can be called, and None for a constant, field or property."""
    found = {}
    for name, node in _defined(body):
        if name.startswith("_") or name == "Meta":
            continue
        value = getattr(owner, name, None)
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and callable(value)
        is_built = isinstance(node, ast.ClassDef) and any(
            inspect.isfunction(getattr(value, step)) for step in ("__init__", "__new__")
        )
        found[prefix + name] = parameters(value) if is_function or is_built else None
        if isinstance(node, ast.ClassDef):
            found |= _names(value, node.body, f"{prefix}{name}.")
    return found


def python_names(root):
    found = {}
    for path in sorted(path for package in PACKAGES for path in (root / package).rglob("*.py")):
        if "migrations" not in path.parts:
            name = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
            module = import_module(name)
            exported = dict.fromkeys(getattr(module, "__all__", ()))
            found[name] = exported | _names(module, ast.parse(path.read_text()).body)
    return found


def _one_line_each(value, depth=0):
    if not isinstance(value, dict) or not value:
        return json.dumps(value)
    lines = (f"{json.dumps(key)}: {_one_line_each(each, depth + 1)}" for key, each in value.items())
    indent = "\n" + " " * (depth + 1)
    return "{" + indent + f",{indent}".join(lines) + indent[:-1] + "}"


if __name__ == "__main__":
    sys.path.insert(0, ".")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    chat = import_module("bot.routing.routes")
    interface = {
        "commands": commands(),
        "environment": environment(Path()),
        "routes": routes(),
        "tasks": tasks(),
        "chat_commands": sorted(chat.COMMANDS),
        "button_verbs": sorted(chat.TAPS),
        "python": python_names(Path()),
    }
    print(_one_line_each(interface))
