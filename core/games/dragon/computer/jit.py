"""How Numba compiles a function. Importing this waits until the search has been compiled."""

import hashlib
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching
from numba.cpython.unsafe import numbers
from numpy.typing import NDArray

from core.games.dragon.computer import compiling

compiling.compile_once()
# So that an image built on one machine need not compile again on another.
os.environ.setdefault("NUMBA_CPU_NAME", "generic")
os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = f"{__name__}.Locator"

F = TypeVar("F", bound=Callable[..., Any])
Ints = NDArray[np.int64]
Shorts = NDArray[np.int16]
Floats = NDArray[np.float64]

_numba: Any = numba
_numba.config.reload_config()
trailing_zeros = cast(Callable[[int], int], numbers.trailing_zeros)
_TYPES: dict[Any, Any] = {
    None: _numba.void,
    bool: _numba.boolean,
    int: _numba.int64,
    float: _numba.float64,
    tuple[int, int]: _numba.types.UniTuple(_numba.int64, 2),
    Ints: _numba.int64[::1],
    Shorts: _numba.int16[::1],
    Floats: _numba.float64[::1],
}


class Locator(caching._CacheLocator):
    """Keeps the machine code in `compiling.folder()`, whatever the source's path and date."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._py_file = file

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> "Locator":
        return cls(py_func, py_file)

    def get_cache_path(self) -> str:
        return str(compiling.folder())

    def get_source_stamp(self) -> bytes:
        return hashlib.sha256(Path(self._py_file).read_bytes()).digest()

    def get_disambiguator(self) -> str:
        return Path(self._py_file).parent.name


def compiled(function: F) -> F:
    """For the annotated types only. It lets go of the GIL, and cannot allocate an array."""
    *arguments, result = (_TYPES[each] for each in inspect.get_annotations(function).values())
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    return cast(F, _numba.njit(result(*arguments), cache=True, **options)(function))
