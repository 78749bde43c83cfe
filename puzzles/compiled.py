"""Decorators for Numba kernels, whether of solvers, generators or checkers.

Numba's own disk cache has no checksum, and misses a change in a file that a kernel inlines. So
machine code goes through `puzzles.cache`, keyed by all the source that can end up in it.
"""

import ast
import hashlib
import pickle
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from puzzles import cache as disk

Compiled = Callable[..., Any]


_ROOT = Path(__file__).parents[1]
_PACKAGES = ("puzzles", "solvers", "encoders", "compare")
"""Once we are installed, every library lies under the root too."""
_COMPILERS = ("numba", __name__)
_IMPORT = re.compile(rb"^(?:from \S+ )?import (?:\([^)]*\)|.*)", re.MULTILINE)
"""Parsing whole files would take longer than loading their machine code."""
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _imports(file: Path) -> frozenset[str]:
    """The dotted names that a file imports at its top level."""
    names = set()
    for node in ast.parse(b"\n".join(_IMPORT.findall(file.read_bytes()))).body:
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


class _PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A part stays LLVM code, to be optimised within each kernel that it goes into.

    Numba would optimise it and make machine code of it too, and again inside each part that calls
    it. That is half of the time that compiling takes.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _PartCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _PartLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        result = super().compile_extra(function)
        # Numba files a function under its entry point. Any built-in method of its own will do.
        entry = object().__sizeof__
        result.target_context.insert_user_function(entry, result.fndesc, [result.library])
        return result._replace(entry_point=entry)


def kernel(function: Callable[..., Any]) -> Compiled:
    """A compiled entry point, called from Python and cached on disk."""
    dispatcher: Any = numba.njit(function, nogil=True, **_OPTIONS)
    dispatcher._cache = _KernelCache(function)
    compiled: Compiled = dispatcher
    return compiled


def inlined(function: Callable[..., Any]) -> Compiled:
    """A small part of a kernel, which LLVM always inlines. Python cannot call it."""
    compiled: Compiled = numba.njit(
        function,
        forceinline=True,
        no_cpython_wrapper=True,
        pipeline_class=_PartCompiler,
        **_OPTIONS,
    )
    return compiled
