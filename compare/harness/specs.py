"""SOLVER arguments: a built-in with settings, `file.py:function`, or `cmd:program`."""

import hashlib
import re
import shlex
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from compare.harness.registry import lookup, solvers_of
from puzzles.errors import InputError, excerpt
from puzzles.solving import Setting, Solver


class CannotStart(InputError):
    """An outside solver's file, function or program is missing, or the system will not run it."""

    details: str = ""
    """Lines to show as they are, such as a compiler's."""


class CannotConnect(CannotStart):
    """No way of calling an outside solver gave an answer or a plain "no"."""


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
    """A program and its arguments, or just the Python file."""
    function: str | None = None

    family = "outside"
    unsound = None

    def files(self) -> list[Path]:
        """The files that the command names."""
        paths = (self.directory / word for word in self.command if len(word) < 255)
        return [path for path in paths if path.is_file()]

    def digest(self) -> str:
        digest = hashlib.sha256()
        for file in self.files():
            with suppress(OSError), file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        return digest.hexdigest()[:16]


Spec = Builtin | Outside

_FUNCTION = re.compile(r"(.+\.py):([^\W\d][\w.]*)", re.DOTALL)
_SCRIPTS = (".py", ".js", ".mjs", ".rb", ".pl", ".sh", ".java", ".jar")


def is_outside(text: str) -> bool:
    return text.startswith("cmd:") or _FUNCTION.fullmatch(text) is not None


def parse_spec(puzzle: str, text: str, directory: Path) -> Spec:
    if text.startswith("cmd:"):
        return _program(text, directory)
    if match := _FUNCTION.fullmatch(text):
        file = str(Path(match[1]).expanduser())
        if not (directory / file).is_file():
            raise CannotStart(f"no such file: {directory / file}", text)
        return Outside(text, directory, (file,), match[2])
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
        if name.endswith(".py"):
            advice = f"name its function, as in {name}:solve, or run it with 'cmd:python {name}'"
        elif near := get_close_matches(name, solvers, 1):
            advice = f"did you mean {near[0]}?"
        elif "/" in name or " " in name:
            advice = f"for a program, write 'cmd:{text}'"
        else:
            advice = f"choose from {', '.join(solvers)}, FILE.py:FUNCTION or cmd:PROGRAM"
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
