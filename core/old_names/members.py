"""Members that were renamed, or have left their module or class."""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from core.old_names.arguments import accept_old_arguments

# By module and old name: its home as "module:name", and the arguments renamed with it.
_HOMES: dict[tuple[str, str], tuple[str, Mapping[str, str]]] = {}


def forward(module: ModuleType, member: str, home: str, renamed: Mapping[str, str]) -> None:
    """`member` is "name" or "Class.name". Its home is imported only when it is asked for."""
    owner, _, name = member.rpartition(".")
    if owner:
        setattr(getattr(module, owner), name, _ClassMember(home, renamed))
    else:
        _HOMES[module.__name__, name] = home, renamed
        module.__class__ = _Forwarding


def _locate(home: str, renamed: Mapping[str, str]) -> tuple[ModuleType, str]:
    module, name = home.split(":")
    accept_old_arguments(import_module(module), renamed)
    return import_module(module), name


class _Forwarding(ModuleType):
    """Setting and deleting go to the new home too, so that `mock.patch` reaches the real thing."""

    def __getattr__(self, name: str) -> Any:
        if found := _HOMES.get((self.__name__, name)):
            return getattr(*_locate(*found))
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        if found := _HOMES.get((self.__name__, name)):
            setattr(*_locate(*found), value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if found := _HOMES.get((self.__name__, name)):
            delattr(*_locate(*found))
        else:
            super().__delattr__(name)


class _ClassMember:
    """Stands for a method, property or constant that now lives outside its class."""

    def __init__(self, home: str, renamed: Mapping[str, str]) -> None:
        self._found = home, renamed

    def __get__(self, instance: object, owner: type) -> Any:
        member = getattr(*_locate(*self._found))
        return member.__get__(instance, owner) if hasattr(member, "__get__") else member
