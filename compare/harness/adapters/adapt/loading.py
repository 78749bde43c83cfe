"""Importing a solver as its author ran it: beside its neighbours, and in its package."""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib.util
import linecache
import os
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from .current import CannotStart, current
from .demonstration import Demonstration, is_main_guard
from .standins import stand_in_for

_TAKEN_FOR_GRANTED = (
    "collections itertools functools heapq bisect math copy operator string typing random re sys"
)
"""LeetCode imports these for its `class Solution`, and all that is in them."""
_IMPORTS = (ast.Import, ast.ImportFrom)

_loaded: dict[tuple[Path, bool], ModuleType] = {}


def load(name: str, whole: bool = False, folder: str | None = None) -> Any:
    """A Python file, notebook or package. Unless `whole`, without the top-level lines that ask
    for input or try the solver out. It runs in its own folder, unless another is given."""
    file = current.find(name)
    file = file / "__init__.py" if file.is_dir() else file
    if (file, whole) not in _loaded:
        importer.whole = whole
        os.chdir(current.find(folder) if folder else file.parent)
        package = enter_folder(file)
        imports = (b"from .", f"from {package.partition('.')[0]}.".encode())
        if (file.parent / "__init__.py").exists() and (
            file.stem == "__init__" or any(it in current.source(file) for it in imports)
        ):
            import_module(package)  # which may import this very file
        made = (it for it in list(sys.modules.values()) if _file_of(it) == str(file))
        if (module := next(made, None)) is None:
            stem = "solver" if file.stem == "__main__" else file.stem.replace(".", "_")
            module = new_module(f"{package}.{stem}".lstrip("."), file, package)
            importer.run(parse(file), file, vars(module))
        _loaded[file, whole] = module
    return _loaded[file, whole]


def unload() -> None:
    """So that the next `load` reads the solver's files again."""
    _loaded.clear()
    for name, module in list(sys.modules.items()):
        if _file_of(module) in current.own:
            del sys.modules[name]


def _file_of(module: object) -> str | None:
    """Without waking a lazy module."""
    return (
        object.__getattribute__(module, "__dict__").get("__file__")
        if isinstance(module, ModuleType)
        else None
    )


def parse(file: Path) -> ast.Module:
    """From its source: cached bytecode misses an edit made within a second that keeps the size."""
    source = current.source(file)
    current.own.add(str(file))
    shown = source.decode(errors="replace").splitlines(keepends=True)
    linecache.cache[str(file)] = (len(source), None, shown, str(file))
    try:
        return ast.parse(source, str(file))
    except (SyntaxError, ValueError) as error:
        place, why = f"{file.name}:{getattr(error, 'lineno', 1)}", getattr(error, "msg", error)
        line = (getattr(error, "text", None) or "").rstrip()
        raise CannotStart(f"it does not compile: {place}: {why}", line) from None


def enter_folder(file: Path) -> str:
    """Make the file's neighbours importable, and give the name of its package."""
    folder, source = file.parent, current.source(file)
    root = next(each for each in file.parents if not (each / "__init__.py").exists())
    is_relative = b"from ." in source
    root = folder.parent if root == folder and is_relative else root
    # `import sudoku` beside sudoku.py means that file, unless it goes on into the package.
    into_package = f"{folder.name}.".encode() in source or is_relative or file.stem == "__init__"
    shadows = (folder / f"{folder.name}.py").exists() and not into_package
    sys.path[:0] = map(str, (folder, root) if shadows else (root, folder))
    project = [folder.parent.parent] * (folder.parent.name == "src")
    sys.path += map(str, [Path.cwd(), folder.parent, *project])
    sys.argv = [str(file)]
    for neighbour in folder.glob("*.py"):
        is_loaded = getattr(sys.modules.get(neighbour.stem), "__file__", None) in current.own
        if neighbour.stem not in ("__main__", "adapt") and not is_loaded:
            sys.modules.pop(neighbour.stem, None)
    importer.roots |= {root, folder.parent}
    if importer not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), importer)
    return ".".join(folder.relative_to(root).parts)


def new_module(name: str, file: Path, package: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__, module.__package__ = str(file), package
    if name != "__main__":
        module.__spec__ = ModuleSpec(name, None, origin=str(file))
    return module


def import_libraries(tree: ast.Module) -> None:
    """So that a script does not spend each case's time on NumPy. Where the last part of a name is
    no module, the others are imported all the same."""
    for statement in tree.body:
        names = [it.name for it in statement.names] if isinstance(statement, ast.Import) else []
        if isinstance(statement, ast.ImportFrom) and not statement.level:
            names = [f"{statement.module}.{it.name}" for it in statement.names]
        for name in names:
            with suppress(Exception):
                found = importlib.util.find_spec(name.partition(".")[0])
                if found and is_library(found.origin or ""):
                    import_module(name)


def is_library(file: str) -> bool:
    return "-packages" in file or file.startswith(str(Path(ast.__file__).parent))


class _OwnFile(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        file = Path(self.path).resolve()
        module.__file__ = str(file)
        importer.run(parse(file), file, vars(module), is_neighbour=True)


class _Importer:
    """Runs the solver's own files, a statement at a time."""

    def __init__(self) -> None:
        self.roots: set[Path] = set()
        self.whole = False
        self.left_out = False

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        origin = (spec and spec.origin) or ""
        is_own = origin.endswith(".py") and not self.roots.isdisjoint(Path(origin).parents)
        if spec and is_own and not is_library(origin):
            spec.loader = _OwnFile(name, origin)
        return spec

    def run(
        self, tree: ast.Module, file: Path, namespace: dict[str, Any], is_neighbour: bool = False
    ) -> None:
        """Once a statement has been left out, later ones may fail for want of it."""
        if any(isinstance(it, ast.ClassDef) and it.name == "Solution" for it in tree.body):
            namespace.update(_taken_for_granted(tree))
        demonstration = None if self.whole else Demonstration(tree, is_neighbour)
        flags, is_past_main = _future_flags(tree), False
        may_fail = file.suffix == ".ipynb" and not self.whole
        for statement in tree.body:
            if demonstration and demonstration.has(statement):
                self.left_out = may_fail = True
                continue
            code = compile(ast.Module([statement], []), str(file), "exec", flags, dont_inherit=True)
            try:
                _execute(code, namespace, isinstance(statement, _IMPORTS))
                is_past_main |= is_main_guard(statement)
            except (Exception, SystemExit) as error:
                may_fail |= is_past_main or _is_a_bare_call(statement)
                may_fail |= isinstance(error, (EOFError, OSError, SystemExit))
                is_needed = self.whole or not may_fail or isinstance(statement, _IMPORTS)
                if is_needed and not _is_a_stray_cell(error, file):
                    raise
                self.left_out = True


def _is_a_stray_cell(error: BaseException, file: Path) -> bool:
    """A notebook keeps cells that use a name from some cell that has since been deleted."""
    frames = (frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__))
    is_outside = all(it.co_name[0] == "<" for it in frames if it.co_filename == str(file))
    return file.suffix == ".ipynb" and isinstance(error, NameError) and is_outside


def _is_a_bare_call(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)


def _execute(code: Any, namespace: dict[str, Any], is_import: bool) -> None:
    while True:
        try:
            return exec(code, namespace)
        except ModuleNotFoundError as error:
            if not (is_import and stand_in_for(error.name or "")):
                raise


def _future_flags(tree: ast.Module) -> int:
    futures = (it for it in tree.body if getattr(it, "module", None) == "__future__")
    names = {alias.name for it in futures for alias in getattr(it, "names", ())}
    return sum(getattr(__future__, name).compiler_flag for name in names)


def _taken_for_granted(tree: ast.Module) -> dict[str, Any]:
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    offered: dict[str, Any] = {}
    for library in map(import_module, _TAKEN_FOR_GRANTED.split()[::-1]):
        offered.update({**vars(library), library.__name__: library})
    offered["copy"] = import_module("copy")
    return {name: offered[name] for name in used - set(dir(builtins)) if name in offered}


importer: Any = _Importer()
