"""Importing a user's file as Python would, in a process that has our own packages loaded."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

_OURS = ("compare", "encoders", "puzzles", "solvers")


class Folder:
    """The modules beside a file. Those named as ours take their place only while its code runs."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._rivals = [name for name in _OURS if self._holds(name)]
        self._aside = {name: self._namespace(name) for name in self._rivals if self._is_bare(name)}
        for name in self._imported():  # by an earlier version of the file
            if name.partition(".")[0] not in _OURS:
                del sys.modules[name]

    def _holds(self, name: str) -> bool:
        return (self._path / f"{name}.py").is_file() or any((self._path / name).glob("*.py"))

    def _is_bare(self, name: str) -> bool:
        """A folder with no `__init__.py`, over which Python would prefer our package."""
        return not any(
            (self._path / file).exists() for file in (f"{name}.py", f"{name}/__init__.py")
        )

    def _namespace(self, name: str) -> ModuleType:
        spec = ModuleSpec(name, None)
        spec.submodule_search_locations = [str(self._path / name)]
        return module_from_spec(spec)

    def _imported(self) -> dict[str, Path]:
        """Not all that lies under the folder: a virtual environment may."""
        files = {}
        for name, module in list(sys.modules.items()):
            file = str(getattr(module, "__dict__", {}).get("__file__"))
            home = f"{self._path}/{name.partition('.')[0]}"
            if file == f"{home}.py" or file.startswith(f"{home}/"):
                files[name] = Path(file)
        return files

    def digest(self, but: Path) -> str | None:
        """Of the files that have been imported from here."""
        with self.in_reach():
            files = sorted(set(self._imported().values()) - {but})
        return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest() if files else None

    @contextmanager
    def in_reach(self) -> Iterator[None]:
        # Cached bytecode misses an edit made within a second that keeps the size.
        cached, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        sys.path.insert(0, str(self._path))
        self._swap()
        try:
            yield
        finally:
            self._swap()
            sys.path.remove(str(self._path))
            sys.dont_write_bytecode = cached

    def _swap(self) -> None:
        if self._rivals:
            names = [name for name in sys.modules if name.partition(".")[0] in self._rivals]
            coming, self._aside = self._aside, {name: sys.modules.pop(name) for name in names}
            sys.modules.update(coming)


def execute(path: Path, source: bytes, module: ModuleType) -> None:
    """Under its own name if that is free, so that a neighbour which imports it gets this module."""
    module.__name__ = "puzzle_file" if path.stem in sys.modules else path.stem
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
