"""Calling the functions of a puzzle's file. Whatever goes wrong in them is said with its line.

This runs the user's code, so it belongs in a process under limits, and never in the harness's.
"""

import hashlib
import inspect
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from puzzles.errors import InputError
from puzzles.files import shown_path
from puzzles.own.choices import Overrun
from puzzles.own.importing import Folder, execute
from puzzles.own.instance import Instance, PuzzleFile
from puzzles.own.values import NotJson, dump, load, plain, refuse

PARAMETERS = {
    "generate": ("random", "size"),
    "check": ("instance", "answer"),
    "model": ("instance", "model"),
    "cost": ("instance", "answer"),
    "solve": ("instance",),
    "clauses": ("instance", "cnf"),
    "decode": ("instance", "values"),
    "parse": ("text",),
    "write": ("instance",),
    "read": ("instance", "output"),
    "draw": ("instance", "answer"),
}
_REQUIRED = (("generate", "parse"), ("check",), ("model", "solve"))
"""One of each."""
_LONGEST_QUOTE = 300
_END = object()


class Raised(InputError):
    """The user's code raised an exception."""


def quoted(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def signature(name: str) -> str:
    return f"{name}({', '.join(PARAMETERS[name])})"


class Code:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            source = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", self.place()) from None
        self._folder = Folder(path.parent)
        module = ModuleType(path.stem)
        with self._running("importing it"):
            execute(path, source, module)
        self._functions: dict[str, Callable[..., Any]] = {
            name: function for name in PARAMETERS if callable(function := vars(module).get(name))
        }
        for names in _REQUIRED:
            if not any(name in self for name in names):
                wanted = " or ".join(map(signature, names))
                raise InputError(f"it has no function {wanted}", self.place())
        for name in self._functions:
            self._require(name)
        digest = hashlib.sha256(source).hexdigest()
        self.file = PuzzleFile(path, digest, self._folder.digest(path), tuple(self._functions))

    def __contains__(self, name: str) -> bool:
        return name in self._functions

    def call(self, name: str, *arguments: object, on: str | None = None) -> Any:
        """`on` says what it was called on, for a message."""
        if name not in self:
            self._require(name)
        with self._running(name, on):
            return self._functions[name](*arguments)

    def apply(self, name: str, instance: str, *others: object) -> Any:
        return self.call(name, load(instance), *others, on=instance)

    def solve(self, instance: str) -> Any:
        """Like any solver, it may name the entries of a dict as its parameters."""
        value = load(instance)
        if "solve" in self and isinstance(value, dict):
            names = inspect.signature(self._functions["solve"]).parameters
            if names and all(name in value for name in names):
                return self.call("solve", *(value[name] for name in names), on=instance)
        return self.apply("solve", instance)

    def json_from(self, name: str, value: object, other: Callable[[Any], Any] = refuse) -> Any:
        """What a function returned, as a JSON value."""
        try:
            return plain(value, other)
        except (NotJson, RecursionError) as error:
            advice = "use lists, dicts with string keys, strings, numbers, True, False and None"
            raise self.mistake(name, f"must return JSON, but {error}", advice) from None

    def text_from(self, name: str, value: object) -> str:
        return dump(self.json_from(name, value))

    def texts_from(
        self, name: str, values: Iterator[object], on: str, most: int | None = None
    ) -> list[str]:
        """What a function yields. Each is taken as it comes, as one list may come many times."""
        texts: list[str] = []
        while len(texts) != most:
            with self._running(name, on):
                value = next(values, _END)
            if value is _END:
                break
            texts.append(self.text_from(name, value))
        return texts

    def mistake(self, name: str, cause: str, advice: str | None = None) -> InputError:
        code = getattr(inspect.unwrap(self._functions[name]), "__code__", None)
        place = self.place(code.co_filename, code.co_firstlineno) if code else self.place()
        return InputError(f"{name} {cause}", place, advice)

    def place(self, file: str | None = None, line: int | None = None) -> str:
        name = shown_path(file or self.path)
        return f"{name}:{line}" if line else name

    def _require(self, name: str) -> None:
        if name not in self:
            raise InputError(f"it has no function {signature(name)}", self.place())
        try:
            if name != "solve":
                inspect.signature(self._functions[name]).bind(*PARAMETERS[name])
        except TypeError:
            raise self.mistake(name, f"must be declared as {signature(name)}") from None
        except ValueError:  # compiled code may have no signature
            pass

    @contextmanager
    def _running(self, what: str, on: str | None = None) -> Iterator[None]:
        try:
            with self._folder.in_reach():
                yield
        except (Overrun, MemoryError):
            raise
        except BaseException as error:
            summary = traceback.format_exception_only(error)[-1].strip()
            cause = f"{what} raised {quoted(summary)}" + (f", on {quoted(on)}" if on else "")
            raise Raised(cause, self._origin(error)) from error

    def _origin(self, error: BaseException) -> str:
        """The last line of the user's own that the error passed through."""
        if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
            return self.place(error.filename, error.lineno)
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if Path(frame.filename).parent == self.path.parent:
                return self.place(frame.filename, frame.lineno)
        return self.place()


def code_for(instance: Instance) -> Code:
    assert instance.file is not None
    return _load(instance.file)


@lru_cache(maxsize=1)
def _load(file: PuzzleFile) -> Code:
    code = Code(file.path)
    if code.file.sha256 != file.sha256:
        raise InputError("it is not the file that this command began with", code.place())
    return code
