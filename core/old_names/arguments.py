"""Parameters that were renamed can still be passed by their old keywords."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from operator import attrgetter
from types import ModuleType
from typing import Any


def accept_old_arguments(module: ModuleType, renamed: Mapping[str, str]) -> None:
    """For the module's own public functions and classes. `renamed` is old to new."""
    for name, member in list(vars(module).items()) if renamed else ():
        if name.startswith("_") or getattr(member, "__module__", None) != module.__name__:
            continue
        if inspect.isclass(member):
            _adapt_class(member, renamed)
        else:
            _adapt(module, name, renamed)


def _adapt_class(owner: type, renamed: Mapping[str, str]) -> None:
    for name in list(vars(owner)):
        if name == "__init__" or not name.startswith("_"):
            _adapt(owner, name, renamed)
    for old, new in renamed.items():
        if new in inspect.get_annotations(owner):
            setattr(owner, old, property(attrgetter(new), _setter(new)))


def _setter(name: str) -> Callable[[object, object], None]:
    return lambda instance, value: setattr(instance, name, value)


def _adapt(owner: object, name: str, renamed: Mapping[str, str]) -> None:
    function = vars(owner)[name]
    if not inspect.isfunction(function):
        return
    signature = inspect.signature(function)
    old_names = {new: old for old, new in renamed.items() if new in signature.parameters}
    if not old_names:
        return

    def new_keywords(keywords: dict[str, Any]) -> dict[str, Any]:
        return {renamed.get(keyword, keyword): value for keyword, value in keywords.items()}

    def call(*args: Any, **keywords: Any) -> Any:
        return function(*args, **new_keywords(keywords))

    async def await_call(*args: Any, **keywords: Any) -> Any:
        return await call(*args, **keywords)

    adapted: Any = wraps(function)(await_call if inspect.iscoroutinefunction(function) else call)
    adapted.__signature__ = signature.replace(
        parameters=[p.replace(name=old_names.get(n, n)) for n, p in signature.parameters.items()]
    )
    setattr(owner, name, adapted)
