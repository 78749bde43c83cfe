"""SOLVER arguments: a built-in with settings, a source file, a folder, or `cmd:program`."""

import hashlib
import os
import re
import shlex
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from compare.harness.registry import PUZZLES, lookup, solvers_of
from compare.harness.sources import (
    ADAPTER_ENDING,
    MOST_FILES,
    SUFFIXES,
    hashes,
    neighbours,
    sources_in,
)
from puzzles.errors import InputError, excerpt
from puzzles.solving import Setting, Solver

MAIN = "__main__"
"""In place of a function: the file as a program."""


class CannotStart(InputError):
    """An outside solver's file, function or program is missing, or the system will not run it."""


class CannotConnect(CannotStart):
    """No way of calling an outside solver gave an answer or a plain "no"."""

    draft: str = ""
    """The text of the best adapter to start from."""
    folder: Path = Path()
    """What its paths are relative to."""


@dataclass(frozen=True)
class Builtin:
    label: str
    puzzle: str
    solver: Solver
    settings: tuple[tuple[str, str | int], ...]
    """Every setting, with its default if none was given."""

    @property
    def family(self) -> str:
        return self.solver.family

    @property
    def unsound(self) -> str | None:
        chosen = dict(self.settings)
        reasons = (each.unsound.get(str(chosen[each.name])) for each in self.solver.settings)
        return self.solver.unsound or next(filter(None, reasons), None)


@dataclass(frozen=True)
class Outside:
    label: str
    directory: Path
    command: tuple[str, ...]
    """A program and its arguments, or just a source file or a folder."""
    function: str | None = None
    is_source: bool = False
    keywords: tuple[tuple[str, str], ...] = ()

    family = "outside"
    unsound = None

    @property
    def path(self) -> Path | None:
        """The source file or the folder. None for a command."""
        return self.directory / self.command[0] if self.is_source else None

    @property
    def base(self) -> Path:
        """The folder that its adapter's paths are relative to."""
        path = self.path.resolve() if self.path else self.directory
        return path if path.is_dir() else path.parent

    @property
    def is_adapter(self) -> bool:
        return self.is_source and self.command[0].endswith(ADAPTER_ENDING)

    @property
    def variant(self) -> str:
        """What follows the file in its name, such as `a_star:heuristic=manhattan`."""
        return ":".join(filter(None, [self.function, *map("=".join, self.keywords)]))

    def labelled(self, variant: str) -> str:
        """The name of one of the several solvers in its file."""
        return f"{self.command[0]}:{variant}" if variant and self.is_source else self.label

    def files(self) -> list[Path]:
        """All that it loads, as far as its sources and its command tell."""
        if self.path and self.path.is_dir():
            return list(islice(sources_in(self.path), MOST_FILES))
        words = self.command if self.is_source else tuple(_file_names(self.command))
        paths = [self.directory / word for word in words if len(word) < 255]
        files = [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 (it never raises)
        if self.is_adapter:
            names = re.findall(
                r"""["']([^"'\n]{1,200})["']""", files[0].read_text("utf-8", "replace")
            )
            files += [it for name in names if os.path.isfile(it := files[0].parent / name)]  # noqa: PTH113
        if "java" in map(os.path.basename, words):
            folders = [it for it in paths if os.path.isdir(it)] or [self.directory]  # noqa: PTH112
            files += islice(
                (it for place in folders for it in sources_in(place, [".class"])), MOST_FILES
            )
        return list(dict.fromkeys([*files, *(it for file in files for it in neighbours(file))]))

    def digest(self) -> str | None:
        """The solver's identity: a hash of its files. None if it has none."""
        files = self.files()
        return hashlib.sha256(b"".join(hashes(files))).hexdigest()[:16] if files else None


def _file_names(command: Sequence[str]) -> Iterator[str]:
    """A word may be a path, a class path, a program on PATH's own script, or a Python module."""
    for before, word in zip(["", *command], command, strict=False):
        yield from word.split(os.pathsep)
        if before == "-m":
            yield from (word.replace(".", "/") + it for it in (".py", "/__main__.py"))


Spec = Builtin | Outside

_VARIANT = r"(?::((?:[^\W\d]|\$)[\w.$]*(?:::\w+)*))?((?::\w+=[^:]*)*)"
_SOURCE = re.compile(rf"(.+?(?:{'|'.join(map(re.escape, SUFFIXES))})){_VARIANT}", re.DOTALL)
_FOLDER = re.compile(rf"(.+?){_VARIANT}", re.DOTALL)
_SCRIPTS = (".py", ".js", ".mjs", ".rb", ".pl", ".sh", ".java", ".jar")


def is_outside(text: str) -> bool:
    """A folder may have any name that no built-in solver has."""
    if text.startswith("cmd:") or _SOURCE.fullmatch(text):
        return True
    return all(text.partition(":")[0] not in solvers_of(puzzle) for puzzle in PUZZLES)


def parse_spec(puzzle: str, text: str, directory: Path) -> Spec:
    if text.startswith("cmd:"):
        return _program(text, directory)
    match = _SOURCE.fullmatch(text)
    if not match and text.partition(":")[0] in lookup(puzzle).declared:
        return _builtin(puzzle, text)
    if not match and not os.path.exists(directory / text):  # noqa: PTH110
        match = _FOLDER.fullmatch(text)
        match = match if match and os.path.isdir(directory / match[1]) else None  # noqa: PTH112
    name = os.path.expanduser(match[1] if match else text)  # noqa: PTH111 (it never raises)
    path = directory / name
    if match and not os.path.exists(path):  # noqa: PTH110 (nor does this)
        raise CannotStart(f"no such file: {path}", text)
    if match or (text and os.path.isdir(path)):  # noqa: PTH112
        function = match[2].replace("::", ".") if match and match[2] else None
        pairs = tuple(re.findall(r":(\w+)=([^:]*)", match[3])) if match else ()
        return Outside(text, directory, (str(Path(name)),), function, True, pairs)
    if text and os.path.exists(path):  # noqa: PTH110
        cause = f"it is no source file ({', '.join(SUFFIXES)})"
        raise CannotStart(cause, text, f"for a program, write 'cmd:{text}'")
    return _builtin(puzzle, text)


def labels(texts: Sequence[str]) -> list[str]:
    """The solvers' names in results. A solver that is named again gets `#2`."""
    seen: Counter[str] = Counter()
    names = []
    for text in texts:
        seen[text] += 1
        names.append(text if seen[text] == 1 else f"{text} #{seen[text]}")
    return names


def parse_specs(puzzle: str, texts: Sequence[str], directory: Path) -> list[Spec]:
    return [
        replace(parse_spec(puzzle, text, directory), label=label)
        for text, label in zip(texts, labels(texts), strict=True)
    ]


def default_solvers(puzzle: str) -> tuple[str, ...]:
    return tuple(name for name, solver in solvers_of(puzzle).items() if solver.default)


def ablations(spec: Builtin) -> Iterator[str]:
    """The solver with one setting switched, for each sound choice that it does not already use."""
    name, *given = spec.label.split(":")
    for setting in (each for each in spec.solver.settings if each.ablate):
        others = [part for part in given if not part.startswith(f"{setting.name}=")]
        for choice in setting.choices:
            if choice != dict(spec.settings)[setting.name] and choice not in setting.unsound:
                yield ":".join([name, *others, f"{setting.name}={choice}"])


def _program(text: str, directory: Path) -> Outside:
    try:
        command = shlex.split(text.removeprefix("cmd:"))
    except ValueError as error:
        raise InputError(f"cannot split the command: {error}", text) from None
    if not command:
        raise InputError("name a program after cmd:")
    command = [f"{Path.home()}{word[1:]}" if word.startswith("~/") else word for word in command]
    program = command[0]
    if not shutil.which(str(directory / program) if "/" in program else program):
        if not (directory / program).is_file():
            raise CannotStart(f"no such program: {program}", text)
        advice = "is not executable" if "/" in program else f"is not on PATH; write ./{program}"
        raise CannotStart(f"{program} {advice}", text)
    # An interpreter's complaint about a missing script would read as the solver's crash.
    script = next((word for word in command[1:3] if word != "-jar"), "")
    named = script.endswith(_SCRIPTS) and not script.startswith("-")
    if named and not ((directory / script).exists() or shutil.which(script)):
        raise CannotStart(f"no such file: {directory / script}", text)
    return Outside(text, directory, tuple(command))


def _builtin(puzzle: str, text: str) -> Builtin:
    name, *parts = text.split(":")
    entry = lookup(puzzle)
    solvers = entry.declared
    if name not in solvers:
        if near := get_close_matches(name, solvers, 1):
            advice = f"did you mean {near[0]}?"
        elif "/" in name or " " in name:
            advice = f"for a program, write 'cmd:{text}'"
        else:
            advice = f"choose from {', '.join(solvers)}, a source file, a folder or cmd:PROGRAM"
        raise InputError(f"unknown {puzzle} solver {excerpt(name)}; {advice}")
    known = {setting.name: setting for setting in solvers[name].settings}
    chosen: dict[str, str | int] = {}
    for key, _, value in (part.partition("=") for part in parts):
        if key not in known:
            offer = f"it has {', '.join(known)}" if known else "it has none"
            raise InputError(f"{name} has no option {excerpt(key)}; {offer}", text)
        if key in chosen:
            raise InputError(f"{key} is given twice", text)
        chosen[key] = _value(known[key], value, text)
    settings = tuple((key, chosen.get(key, setting.default)) for key, setting in known.items())
    return Builtin(text, entry.puzzle.address, solvers[name], settings)


def _value(setting: Setting, value: str, text: str) -> str | int:
    if value in setting.choices:
        return value
    if not setting.choices and re.fullmatch("[0-9]{1,18}", value):
        return int(value)
    wanted = f"one of {', '.join(setting.choices)}" if setting.choices else "a whole number"
    raise InputError(f"{setting.name} must be {wanted}, not {excerpt(value)}", text)
