"""The one rule for every file that a command writes.

An output never replaces one of the command's inputs, nor a file that is not of its own kind. An
option that names an output is declared with `action=Writes, kind=...`, and `check` then refuses a
bad name before the command starts.
"""

import argparse
import os
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from compare.cli.terminal import tell
from puzzles.errors import InputError
from puzzles.files import write_atomically

_OPENING = 2**16
"""The bytes of a file that are read to tell its kind."""


@dataclass(frozen=True)
class Kind:
    name: str
    sign: bytes
    """A regular expression that is found in the opening of every such file."""

    def fits(self, path: Path) -> bool:
        with path.open("rb") as stream:
            opening = stream.read(_OPENING).removeprefix(b"\xef\xbb\xbf")
        return not opening.strip() or bool(re.search(self.sign, opening, re.DOTALL))


_OURS = rb'\A\s*\{\s*"format": ?\d+,\s*'
RESULTS = Kind("a results file", _OURS + rb'"verdict"')
CHECKED = Kind("the JSON of an earlier check", RESULTS.sign + rb': ?"\w+",\s*"command": ?"check"')
SOLVED = Kind("the JSON of an earlier solve", RESULTS.sign + rb': ?"\w+",\s*"command": ?"solve"')
HUNT = Kind("the JSON of a hunt", _OURS + rb'"puzzle".*"solvers": ?\[')
INSTANCES = Kind("the JSON of generate", _OURS + rb'"puzzle"[^[]*"instances"')
SOLVERS = Kind("a list of solvers", rb'\A\{\s*"[^"]+": \[\s*\{\s*"name": "[^"]+",\s*"module"')
GRADESCOPE = Kind("Gradescope's results", rb'\A\s*\{[^{\[]*"score":')
JUNIT = Kind("JUnit XML", rb"\A\s*(<\?xml[^>]*>\s*)?<testsuite")
MARKS = Kind("a table of marks", rb'\A"?solver"?[,;]"?result"?[,;]')
MARKDOWN = Kind("a summary by Crosscheck", rb"\A#+ Crosscheck:? [A-Z]{4}")
PAGE = Kind("a page by Crosscheck", rb"\A\s*<!doctype html>.*content=\"default-src 'none'; style")
MODEL = Kind(
    "a model", rb"\A(c [^\n]*\n)*(c [^\n]*\Z|c?\Z|p cnf )|\Avariables \{|\A\x12[^\x12]+\x12"
)
NEW = Kind("", rb"(?!)")
"""It replaces nothing."""
FOLDER = Kind("a folder", rb"(?!)")
"""What is written in it either has a hash in its name, or is put to `check_file`."""

_PICTURES = {
    ".pdf": Kind("a PDF", rb"\A%PDF-"),
    ".svg": Kind("an SVG picture", rb"\A\s*<(\?xml|svg).*?xmlns=\"http://www.w3.org/2000/svg"),
}
REPORTS = {
    ".html": PAGE,
    ".csv": Kind("a table by Crosscheck", MARKS.sign + rb'|\A"?puzzle"?[,;]"?instance"?[,;]'),
    ".md": MARKDOWN,
    ".tex": Kind("a report", rb"\A\\paragraph\{Crosscheck|\A\\begin\{tabular\}\S+\s+\\toprule"),
    **_PICTURES,
}
CROSSWORDS = {
    **_PICTURES,
    ".html": PAGE,
    ".ipuz": Kind("an ipuz file", rb"ipuz\.org"),
    ".puz": Kind("a .puz file", rb"ACROSS&DOWN\0"),
    ".txt": Kind("a printed crossword", rb"\+---+\+\r?\n[ \d]*\|"),
}


class _Output(NamedTuple):
    option: "Writes"
    flag: str
    name: str


class Writes(argparse.Action):
    """`kind` may depend on the name's ending. With `default=[]`, the option can be repeated."""

    def __init__(self, *args: Any, kind: Kind | Mapping[str, Kind], **others: Any) -> None:
        super().__init__(*args, **{"metavar": "DIR" if kind is FOLDER else "FILE", **others})
        self.kind = kind

    def __call__(
        self, parser: object, args: argparse.Namespace, name: Any, flag: str | None = None
    ) -> None:
        outputs: list[_Output] = vars(args).setdefault("_outputs", [])
        if self.default == []:
            setattr(args, self.dest, [*getattr(args, self.dest), name])
        else:
            setattr(args, self.dest, name)
            outputs[:] = [each for each in outputs if each.option is not self]
        if name:
            outputs.append(_Output(self, flag or "", str(name)))

    def kind_of(self, name: str) -> Kind:
        if isinstance(self.kind, Kind):
            return self.kind
        if (ending := Path(name).suffix.lower()) not in self.kind:
            raise InputError(f"its name must end in one of {', '.join(self.kind)}", name)
        return self.kind[ending]


def check(args: argparse.Namespace) -> None:
    """Refuse before the work, not after it, a file that cannot or must not be written."""
    outputs: list[_Output] = vars(args).pop("_outputs", [])
    if [each.name for each in outputs].count("-") > 1:
        raise InputError("only one output can go to standard output")
    written = {each.option.dest for each in outputs}
    others = (value for key, value in vars(args).items() if key not in written)
    taken = {_identity(name) for value in others for name in _names_in(value)}
    for option, flag, name in (each for each in outputs if each.name != "-"):
        kind = option.kind_of(name)
        if kind is FOLDER:
            check_folder(Path(name), flag)
        elif not _is_stream(Path(name)):
            if _identity(name) in taken:
                raise InputError("this command already reads or writes that file", name)
            check_file(Path(name), kind, flag)
            check_writable(Path(name))
            taken.add(_identity(name))


def check_file(path: Path, kind: Kind, flag: str = "") -> None:
    """Refuse to replace what is at `path`, unless it is of this kind."""
    if path.is_dir():
        raise InputError("it is a folder", str(path))
    if kind is NEW and os.path.lexists(path):
        raise InputError("it exists already; choose another name", str(path))
    if path.is_file() and not kind.fits(path):
        cause = f"it would be replaced, and it holds something else, not {kind.name}"
        forgotten = f"if it is an input, the name after {flag} is missing; if not, " if flag else ""
        raise InputError(cause, str(path), forgotten + "choose another name, or delete it")


def write(name: str | None, content: str, complete: bool = True) -> bool:
    """Whether it was written. `complete` is False for what a command had when it was stopped."""
    if name == "-":
        sys.stdout.write(content)
    elif name and (complete or not keep_earlier(Path(name))):
        write_atomically(Path(name), content.encode(errors="replace"))
    else:
        return False
    return True


def keep_earlier(path: Path) -> bool:
    """Whether there is a result here that a partial one must not replace. If so, say it."""
    kept = path.is_file() and path.stat().st_size > 0
    if kept:
        tell(f"{path} is left as it was, since this run did not finish.")
    return kept


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout, or a pipe."""
    return path.exists() and not (path.is_file() or path.is_dir())


def _identity(name: str) -> object:
    """The same for all names of one file, through links or in other capitals."""
    with suppress(OSError, ValueError):
        status = Path(name).stat()
        return status.st_dev, status.st_ino
    return os.path.realpath(name.replace("\0", ""))


def _names_in(value: object) -> Iterator[str]:
    """The files that an argument names: itself, `FILE:FUNCTION`, or the words after `cmd:`."""
    for text in value if isinstance(value, list) else [value]:
        if isinstance(text, str | Path):
            names = [str(text), str(text).partition(":")[0]]
            if str(text).startswith("cmd:"):
                with suppress(ValueError):
                    names += shlex.split(str(text).removeprefix("cmd:"))
            yield from filter(os.path.isfile, names)


def check_folder(path: Path, flag: str) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"{flag} must be a folder, and this is a file", str(path))


def check_writable(path: Path) -> None:
    folder, name = path.resolve().parent, str(path)
    if not folder.is_dir():
        raise InputError("its folder does not exist", name)
    if not os.access(folder, os.W_OK):
        raise InputError("its folder cannot be written", name)
