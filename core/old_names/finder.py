"""An old module's name imports the very module that took its place, so patches and pickles hold."""

import sys
import tomllib
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from core.old_names.arguments import accept_old_arguments
from core.old_names.members import forward

TABLE = tomllib.loads(Path(__file__).with_name("table.toml").read_text(encoding="utf-8"))
MODULES: dict[str, str] = TABLE["modules"]
# Folders that were emptied, and are kept only so that what they held can be imported.
EMPTIED = ("bot.handlers", "bot.screens", "core.services")


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _Moved())
        if name in EMPTIED:
            return ModuleSpec(name, None, is_package=True)
        if not name.startswith(("admin_site.", "bot.", "core.")):
            return None
        spec = PathFinder.find_spec(name, path) if _members(name) or _arguments(name) else None
        if spec and spec.origin:
            spec.loader = _Stayed(name, spec.origin)
        return spec


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # The import system hands out whatever it finds here afterwards.
        new = sys.modules[module.__name__] = import_module(MODULES[module.__name__])
        _restore(module.__name__, new)


class _Stayed(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _restore(module.__name__, module)


def _restore(old_name: str, module: ModuleType) -> None:
    renamed = _arguments(old_name)
    accept_old_arguments(module, renamed)
    for member, home in _members(old_name).items():
        forward(module, member, home, renamed)


def _members(module: str) -> dict[str, str]:
    rows = ((*old.split(":"), home) for old, home in TABLE["members"].items())
    return {member: home for owner, member, home in rows if owner == module}


def _arguments(module: str) -> dict[str, str]:
    return {
        old: new
        for package, renamed in TABLE["arguments"].items()
        if f"{module}.".startswith(f"{package}.")
        for old, new in renamed.items()
    }
