"""Running a solver as a program: a Python script, a source in another language, or a command."""

from __future__ import annotations

import ast
import atexit
import json
import os
import re
import shlex
import sys
import threading
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from . import literals
from .building import build, language_of, text_of
from .claims import Output
from .current import CannotStart, current
from .demonstration import with_examples
from .loading import enter_folder, import_libraries, importer, new_module, parse
from .running import Ended, Fork, captured, private_folder, scratch_file, written_in
from .values import plain

_TURNS = cycle(range(8))
"""So many files can be `saved` for one call."""


def program(
    name: str, *others: str, main: str = "", start: str = "", replacing: Any = (), keeps: str = ""
) -> Any:
    """A source file, built now if it needs that, with any `others` that go with it.

    `main` is code in its own language, to run in place of its main. `start` is Java's main class.
    `replacing` names the literals that `run` gives new values. With `keeps`, `run` gives that
    global of a Python script, and not its output.
    """
    files = [current.find(it) for it in (name, *others)]
    os.chdir(files[0].parent)
    if files[0].suffix in (".py", ".ipynb"):
        return _Script(files[0], keeps)
    return _Built(files, main, start, list(replacing))


def type_in(typed: str) -> None:
    """Give standard input to a function that reads it."""
    os.dup2(os.open(scratch_file("file.txt", typed), os.O_RDONLY), 0)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115


def saved(text: str) -> str:
    """The path of a scratch file that holds this text, for a function that takes a file's name."""
    return scratch_file(f"saved-{next(_TURNS)}.txt", text)


def command(line: str, folder: str = ".") -> Any:
    """Any program. It is split like a shell's command, but no shell runs it."""
    os.chdir(current.find(folder))
    return _Command(shlex.split(line))


class _Program:
    def run(
        self,
        typed: str = "",
        *arguments: Any,
        files: dict[str, str] | None = None,
        reads: dict[str, str] | None = None,
        writes: Any = (),
        **examples: Any,
    ) -> Output:
        """What it prints, given this standard input and these arguments.

        An argument `{NAME}` is the path of a file with the text `files[NAME]`. `reads` are files
        that it looks for by name, and `writes` is the file that takes its answer.
        """
        texts = {"file": typed, **(files or {})}
        paths = {f"{{{name}}}": scratch_file(f"{name}.txt", it) for name, it in texts.items()}
        names = [writes] if isinstance(writes, str) else list(writes)
        folder = private_folder(reads or {}, names) if reads or names else Path.cwd()
        os.environ.setdefault("OUTPUT_PATH", "/dev/stdout")  # HackerRank's programs write there
        words = self._words([str(it) for it in arguments], examples)
        words = [re.sub(r"\{\w+\}", lambda it: paths.get(it[0], it[0]), word) for word in words]
        said = captured(lambda: self._become(words, examples), paths["{file}"], folder)
        wrote = written_in(folder, names)
        output = Output(wrote.get(writes, said) if isinstance(writes, str) else said)
        output.files = wrote
        return output

    def _words(self, arguments: list[str], examples: dict[str, Any]) -> list[str]:
        return arguments

    def _become(self, words: list[str], examples: dict[str, Any]) -> None:
        try:
            os.execvp(words[0], words)
        except OSError as error:
            raise CannotStart(f"cannot run {words[0]}: {error.strerror}") from None


class _Command(_Program):
    def __init__(self, words: list[str]) -> None:
        self._command = [os.path.expanduser(it) for it in words]  # noqa: PTH111

    def _words(self, arguments: list[str], examples: dict[str, Any]) -> list[str]:
        return self._command + arguments


class _Script(_Program):
    def __init__(self, file: Path, keeps: str) -> None:
        self._keeps = keeps
        self._file, self._package, self._tree = file, enter_folder(file), parse(file)
        import_libraries(self._tree)

    def run(self, *given: Any, **named: Any) -> Any:
        kept = Path(scratch_file("kept", "null")) if self._keeps else None
        output = super().run(*given, **named)
        return json.loads(kept.read_text("utf-8")) if kept else output

    def _become(self, words: list[str], examples: dict[str, Any]) -> None:
        sys.argv = [str(self._file), *words]
        importer.whole = True
        module = new_module("__main__", self._file, self._package)
        tree = with_examples(self._tree, examples) if examples else self._tree
        importer.run(tree, self._file, vars(module))
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
        atexit._run_exitfuncs()
        if self._keeps:
            scratch_file("kept", json.dumps(plain(vars(module).get(self._keeps))))


class _Built(_Program):
    """A literal's cells are read from the environment, which spares a build for each instance.
    Where the language wants a constant there, it is built each time."""

    def __init__(self, files: list[Path], main: str, start: str, replacing: list[str]) -> None:
        self._source = text_of(files[0])
        self._build = partial(build, files, main=main, start=start)
        self._language = language_of(files[0])
        known = {it.name: it for it in literals.literals(self._source)} if replacing else {}
        if missing := set(replacing) - set(known):
            raise CannotStart(f"{files[0].name} writes out no {min(missing)}")
        self._literals = [known[name] for name in replacing]
        self._command: list[str] | None = None
        with suppress(CannotStart, KeyError):
            self._command = self._build(literals.replaced(self._source, self._from_environment()))
        try:
            _ = self._command or self._build(self._source)
        except CannotStart as error:
            if main:  # Whose fault it is shows when the source is built without it.
                build(files, self._source, " ", start)
                cause = error.args[0].replace("it does not", "the adapter's main does not")
                raise CannotStart(cause, *error.args[1:]) from None
            raise

    def _from_environment(self) -> list[tuple[int, int, str]]:
        cells = [cell for it in self._literals for cell in it.cells]
        readings = [self._language["cells"][literals.kind_of(cell)] for cell in cells]
        return [(*it.span(), readings[at].format(name=f"CELL_{at}")) for at, it in enumerate(cells)]

    def call(self, *values: Any) -> dict[str, Any]:
        """Run `main`, which takes these values in turn. What it gives back, by name."""
        assert self._command
        back = _hand_over(values)
        code = Fork(lambda: self._become(self._command or [], {})).wait()
        pairs = (it.partition(" ") for it in Path(back).read_text("utf-8", "replace").splitlines())
        given = {name: _as_value(text) for name, _, text in pairs}
        current.report(**{key: given.pop(key) for key in ("seconds", "raised") if key in given})
        if code or "end" not in given:
            raise Ended(code)
        del given["end"]
        for place, _, name in [key.partition(".") for key in given if "." in key]:
            given.setdefault(place, {})[name] = given.pop(f"{place}.{name}")
        return {"returned": None, **given}

    def _words(self, arguments: list[str], examples: dict[str, Any]) -> list[str]:
        _hand_over(())  # It may be an adapter's `main` that is run.
        values = [examples[it.name] for it in self._literals]
        cells = [literals.cells_of(value) for value in values]
        if self._command and list(map(len, cells)) == [len(it.cells) for it in self._literals]:
            for at, cell in enumerate(literals.cells_of(cells)):
                os.environ[f"CELL_{at}"] = "null" if cell is None else str(cell)
            return self._command + arguments
        changes = (literals.written(examples[it.name], it, self._source) for it in self._literals)
        source = literals.replaced(self._source, [change for it in changes for change in it])
        try:
            return [*self._build(source), *arguments]
        except CannotStart as error:
            cause = "the adapter's main does not compile with this instance in its example's place"
            raise CannotStart(cause, *error.args[1:]) from None


def _hand_over(values: tuple[Any, ...]) -> str:
    """For a driver to take. Gives the file into which that puts what it gives back."""
    os.environ["CROSSCHECK_TOKENS"] = scratch_file("given", " ".join(map(_as_tokens, values)))
    back = os.environ["CROSSCHECK_BACK"] = scratch_file("back", "")
    return back


def _as_tokens(value: Any) -> str:
    """A number, `N` for none; or `L` for a list or `S` for text, a count, and items."""
    if isinstance(value, str):
        return " ".join(["S", str(len(value)), *(str(ord(letter)) for letter in value)])
    if isinstance(value, (list, tuple)):
        return " ".join(["L", str(len(value)), *map(_as_tokens, value)])
    return "N" if value is None else str(int(value))


def _as_value(text: str) -> Any:
    """JSON, or a value as Rust prints it."""
    with suppress(ValueError):
        return json.loads(text)
    with suppress(ValueError, SyntaxError):
        plain = re.sub(r"\bErr\(.*", "None", re.sub(r"\b(?:Some|Ok)\(", "(", text))
        value = ast.literal_eval(plain.replace("true", "True").replace("false", "False"))
        return None if text == "()" else True if value == () else value
    return text
