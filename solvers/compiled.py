"""Decorators for Numba kernels.

Numba's own disk cache has no checksum, and misses a change in a file that a kernel inlines. So
machine code goes through `solvers.cache`, keyed by all the source in the kernel's folder.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from solvers import cache as disk

Compiled = Callable[..., Any]


@cache
def _source_digest(package: Path) -> str:
    files = [Path(__file__), *sorted(package.glob("*.py"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


class _KernelCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def _entry(self, signature: object, codegen: Any) -> str:
        source = _source_digest(Path(self._function.__code__.co_filename).parent)
        key = repr((source, signature, codegen.magic_tuple(), numba.__version__, sys.version))
        name = f"{self._function.__module__}.{self._function.__name__}"
        return f"kernels/{name}-{hashlib.sha256(key.encode()).hexdigest()[:24]}"

    def load_overload(self, signature: object, context: Any) -> Any:
        entry = disk.load(self._entry(signature, context.codegen()))
        if entry is None:
            return None
        rtsys.initialize(context)
        return CompileResult._rebuild(context, *pickle.loads(entry))

    def save_overload(self, signature: object, result: Any) -> None:
        # Large global arrays are compiled in by address, which is good for this process only.
        if not result.library.has_dynamic_globals:
            disk.store(self._entry(signature, result.codegen), dumps(result._reduce()))


def kernel(function: Callable[..., Any]) -> Compiled:
    """A compiled entry point, called from Python and cached on disk."""
    dispatcher: Any = numba.njit(function, nogil=True, error_model="numpy")
    dispatcher._cache = _KernelCache(function)
    compiled: Compiled = dispatcher
    return compiled


def inlined(function: Callable[..., Any]) -> Compiled:
    """A small part of a kernel, which LLVM always inlines."""
    compiled: Compiled = numba.njit(
        function, forceinline=True, error_model="numpy", no_cpython_wrapper=True
    )
    return compiled
