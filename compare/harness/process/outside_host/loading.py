"""Importing a solver's file as its author ran it: beside its neighbours, and in its package."""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib.util
import linecache
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from .demonstration import Demonstration, is_main_guard

_TAKEN_FOR_GRANTED = (
    "collections itertools functools heapq bisect math copy operator string typing random re sys"
)
"""LeetCode imports these for its `class Solution`, and all that is in them."""


def trace_of(error: BaseException) -> str:
    """The traceback from the solver's own first frame."""
    frames = error.__traceback__
    ours = (str(Path(__file__).parent), "<frozen", ast.__file__)
    while frames and frames.tb_frame.f_code.co_filename.startswith(ours):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def _rehearse_tracing(file: Path) -> None:
    """The first traceback imports and reads much. Done here, that is not done in every fork."""
    linecache.getlines(str(file))
    try:
        [0][1]
    except IndexError:
        traceback.format_exc()


class Loaded:
    """A file, of which `loading` says what to run: `whole`, `definitions`, `imports` or ``."""

    def __init__(self, file: Path, name: str, loading: str) -> None:
        self.file = file
        self.namespace: dict[str, Any] = {}
        self.error: str | None = None
        self.left_out = False
        try:
            if loading:
                self._load(name, loading)
        except BaseException as error:
            self.error = trace_of(error)
        _rehearse_tracing(file)
        sys.stdout.flush()
        sys.stderr.flush()

    def _load(self, name: str, loading: str) -> None:
        self.package = self._enter_folder()
        # From its source: cached bytecode misses an edit made within a second that keeps the size.
        self.tree = ast.parse(self.file.read_bytes(), str(self.file))
        if loading == "imports":
            self._import_libraries()
            return
        stem = "solver" if self.file.stem == "__main__" else self.file.stem.replace(".", "_")
        self.namespace = self.new_module(f"{self.package}.{stem}".lstrip("."))
        if loading == "whole":
            self.execute(self.tree.body, self.namespace)
        else:
            self._run_definitions(Demonstration(self.tree, name))

    def _enter_folder(self) -> str:
        folder = self.file.parent
        root = next(each for each in self.file.parents if not (each / "__init__.py").exists())
        is_relative = b"from ." in self.file.read_bytes()
        root = folder.parent if root == folder and is_relative else root
        # `import sudoku` beside sudoku.py means that file, unless it goes on into the package.
        into_package = f"{folder.name}.".encode() in self.file.read_bytes() or is_relative
        shadows = (folder / f"{folder.name}.py").exists() and not into_package
        sys.path[:0] = map(str, (folder, root) if shadows else (root, folder))
        sys.path += [str(Path.cwd()), str(folder.parent)]
        sys.argv = [str(self.file)]
        for neighbour in folder.glob("*.py"):
            if neighbour.stem != "__main__":
                sys.modules.pop(neighbour.stem, None)
        return ".".join(folder.relative_to(root).parts)

    def new_module(self, name: str) -> dict[str, Any]:
        module = sys.modules[name] = ModuleType(name)
        module.__file__, module.__package__ = str(self.file), self.package
        if name != "__main__":
            module.__spec__ = importlib.util.spec_from_file_location(name, self.file)
        if any(isinstance(it, ast.ClassDef) and it.name == "Solution" for it in self.tree.body):
            vars(module).update(self._taken_for_granted())
        return vars(module)

    def _taken_for_granted(self) -> dict[str, Any]:
        used = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        offered: dict[str, Any] = {}
        for library in map(import_module, _TAKEN_FOR_GRANTED.split()[::-1]):
            offered.update({**vars(library), library.__name__: library})
        offered["copy"] = import_module("copy")
        return {name: offered[name] for name in used - set(dir(builtins)) if name in offered}

    def execute(self, statements: list[ast.stmt], namespace: dict[str, Any]) -> None:
        flags = 0
        for statement in self.tree.body:
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                for feature in statement.names:
                    flags |= getattr(__future__, feature.name).compiler_flag
        module = ast.Module(statements, [])
        exec(compile(module, str(self.file), "exec", flags, dont_inherit=True), namespace)

    def _run_definitions(self, demonstration: Demonstration) -> None:
        """Once a statement has been left out, later ones may fail for want of it."""
        is_past_main = False
        for statement in self.tree.body:
            if demonstration.has(statement):
                self.left_out = True
                continue
            try:
                self.execute([statement], self.namespace)
                is_past_main |= is_main_guard(statement)
            except (Exception, SystemExit) as error:
                self.left_out |= is_past_main or isinstance(error, (EOFError, OSError, SystemExit))
                if not self.left_out or isinstance(statement, (ast.Import, ast.ImportFrom)):
                    raise

    def _import_libraries(self) -> None:
        """So that a script does not spend each case's time on NumPy. It reports what is missing."""
        for statement in self.tree.body:
            names = [it.name for it in statement.names] if isinstance(statement, ast.Import) else []
            if isinstance(statement, ast.ImportFrom) and not statement.level:
                names = [statement.module or ""]
            for name in names:
                with suppress(Exception):
                    found = importlib.util.find_spec(name.partition(".")[0])
                    if found and "-packages" in (found.origin or ""):
                        import_module(name)
