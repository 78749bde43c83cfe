"""Decorators for Numba kernels, whether of solvers, generators or checkers.

Numba's own disk cache has no checksum, and misses a change in a file that a kernel inlines. So
machine code goes through `puzzles.cache`, keyed by all the source that can end up in it.
"""

import ast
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

from puzzles import cache as disk

Compiled = Callable[..., Any]


_ROOT = Path(__file__).parents[1]
_PACKAGES = ("puzzles", "solvers", "encoders", "compare")
"""Once we are installed, every library lies under the root too."""
_COMPILERS = ("numba", __name__)


@cache
def _imports(file: Path) -> frozenset[str]:
    """The dotted names that a file imports at its top level."""
    names = set()
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return frozenset(names)


def _sources(file: Path) -> set[Path]:
    """The file, and what it imports from its own folder or from our compiled code elsewhere."""
    found = [file]
    for each in found:
        for name in _imports(each):
            other = _ROOT.joinpath(*name.split(".")).with_suffix(".py")
            if name.partition(".")[0] not in _PACKAGES or other in found or not other.is_file():
                continue
            if other.parent == each.parent or _imports(other).intersection(_COMPILERS):
                found.append(other)
    return set(found)


@cache
def _source_digest(file: Path) -> str:
    files = sorted(_sources(file))
    return hashlib.sha256(b"".join(each.read_bytes() for each in files)).hexdigest()


class _KernelCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def _entry(self, signature: object, codegen: Any) -> str:
        source = _source_digest(Path(self._function.__code__.co_filename))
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
