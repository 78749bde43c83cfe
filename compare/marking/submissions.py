"""From the SOLVERs that were typed to one submission for each student."""

import hashlib
import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from compare.harness.specs import Outside, parse_spec
from compare.marking import archives
from compare.marking.archives import CannotUnpack, Member
from puzzles.errors import InputError

WHOLE_FOLDER = "."
_MOODLE = re.compile(r"(?P<who>.+?)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?P<who>.+?)(?:_LATE|_late)?(?P<id>_\d+)_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_LONGEST_SLUG = 50
"""In characters, of up to four bytes each. A file's name may have 255 bytes."""


@dataclass(frozen=True)
class Submission:
    name: str
    """Its row in the marks. It depends on no other submission."""
    title: str
    """What its own page calls it."""
    solver: str = WHOLE_FOLDER
    """The SOLVER that names it from inside its own folder."""
    members: Callable[[], Iterable[Member]] | None = None
    """None if it is run where it is."""
    typed: str | None = None
    """The SOLVER that names it from the working folder, if one does."""
    lone_file: Path | None = None
    """The file, if nothing beside it belongs to it."""

    @property
    def key(self) -> str:
        """For the names of its page and its other files. No two differ only in case."""
        slug = re.sub(r"\W+", "-", "/".join(self.name.split("/")[-2:]))[-_LONGEST_SLUG:]
        digest = hashlib.sha256(self.name.encode(errors="replace")).hexdigest()
        return f"{slug}-{digest[:8]}".lstrip("-")


def in_place(solver: str) -> Submission:
    return Submission(solver, solver, solver, typed=solver)


@dataclass
class Gathering:
    puzzle: str
    stack: ExitStack
    """It keeps a class's archive open."""
    known: Sequence[str] = ()
    """The names of those that have been marked before."""
    alone: bool = False
    """There is one student on this machine."""
    not_submitted: Sequence[Path] = ()
    """The instructor's own files and folders, which a wildcard may have caught."""
    base: Path = Path()
    """Names are paths from here."""

    def submissions(self, solvers: Sequence[str]) -> list[Submission]:
        ours = {path.resolve() for path in self.not_submitted}
        typed = [
            it
            for it in solvers
            if not (Path(os.path.realpath(it)) in ours or archives.is_litter(PurePosixPath(it)))
        ]
        delivered = [it for it in typed if os.path.lexists(it) and _student(Path(it).name)]
        found = list(_by_student(member for it in delivered for member in self._named(Path(it))))
        others = [it for it in typed if it not in delivered]
        names = [*self.known, *map(self._name, others)]
        for solver in others:
            found += self._class_in(solver, len(typed) == 1) or [self._one(solver, names)]
        return list({submission.name: submission for submission in found}.values())

    def is_download(self, solver: str) -> bool:
        """Whether it is a folder of files that Canvas or Moodle named."""
        return os.path.isdir(solver) and _are_delivered(it.name for it in Path(solver).iterdir())  # noqa: PTH112

    def _name(self, solver: str) -> str:
        """`ann.py`, `./ann.py` and the same by its full path are one submission."""
        if solver.startswith("cmd:") or not os.path.lexists(solver.partition(":")[0]):
            return solver
        path, base = Path(os.path.normpath(Path(solver).absolute())), self.base.resolve()
        return str(path.relative_to(base) if path.is_relative_to(base) else path)

    def _named(self, path: Path) -> Iterator[Member]:
        if path.is_file():
            yield archives.of_file(path, path.name)
        for member in islice(archives.in_folder(path), archives.MOST_FILES + 1):
            yield replace(member, path=path.name / member.path)

    def _class_in(self, solver: str, only: bool) -> list[Submission]:
        """Nothing if it is one student's."""
        path, name = Path(solver), self._name(solver)
        if self.alone or not os.path.lexists(path):
            return []
        if self.is_download(solver):
            return list(_by_student(archives.in_folder(path), name))
        if path.suffix.lower() != ".zip" or not path.is_file():
            return []
        try:
            members = _unwrapped(self.stack.enter_context(archives.in_archive(path, path.name)))
        except CannotUnpack as error:
            if only and name not in self.known:
                raise InputError(error.cause) from None
            return []
        entries = {member.path.parts[0] for member in members}
        is_class = _are_delivered(entries) or (only and name not in self.known and len(entries) > 1)
        return list(_by_student(members, name)) if is_class else []

    def _one(self, solver: str, names: Sequence[str]) -> Submission:
        path, name = Path(solver), self._name(solver)
        if archives.is_archive(solver) and path.is_file():
            return Submission(name, path.name, members=lambda: [archives.of_file(path, path.name)])
        spec = None
        with suppress(InputError):  # Its hunt will say what is amiss.
            spec = parse_spec(self.puzzle, solver, Path.cwd())
        if not (isinstance(spec, Outside) and spec.path) or spec.path.name.endswith(".adapter.py"):
            title = _without_paths(solver) if solver.startswith("cmd:") else path.name
            return replace(in_place(solver), name=name, title=title)
        path = Path(os.path.normpath(spec.path))
        contents = partial(archives.in_folder, without=self.not_submitted)
        if path.is_dir():
            return Submission(name, path.name, WHOLE_FOLDER, partial(contents, path), solver)
        own = solver[solver.rindex(path.name) :]
        if self._owns_folder(path, [other for other in names if other != name]):
            return Submission(name, own, own, partial(contents, path.parent), solver)
        return Submission(name, own, own, lambda: [archives.of_file(path, path.name)], solver, path)

    def _owns_folder(self, file: Path, others: Sequence[str]) -> bool:
        """As in `class/*/sudoku.py`, where every other submission is somewhere else."""
        places = (Path(os.path.normpath(self.base.resolve() / other)) for other in others)
        apart = not any(place.is_relative_to(file.parent) for place in places)
        return self.alone or (apart and any("/" in other for other in others))


def _without_paths(command: str) -> str:
    """As its author would type it, in the folder that holds its files."""

    def local(word: str) -> str:
        if "/" not in word:
            return word
        name = Path(word).name
        return "." if os.path.isdir(word) else name if shutil.which(name) else f"./{name}"  # noqa: PTH112

    with suppress(ValueError):
        return "cmd:" + shlex.join(map(local, shlex.split(command.removeprefix("cmd:"))))
    return command


def _student(entry: str) -> tuple[str, str] | None:
    """Whose it is, and what they called it, if Canvas or Moodle named this file or folder."""
    if match := _MOODLE.fullmatch(entry):
        return match["who"], match["file"]
    if match := _CANVAS.fullmatch(entry):
        return match["who"] + match["id"], match["file"]
    return None


def _are_delivered(entries: Iterable[str]) -> bool:
    """Most are named by Canvas or Moodle. A stray file may lie among them."""
    votes = [bool(_student(it)) for it in entries if not archives.is_litter(PurePosixPath(it))]
    return 2 * sum(votes) > len(votes)


def _unwrapped(members: Iterable[Member]) -> list[Member]:
    """Without the folders that hold everything."""
    inner = list(members)
    while len(tops := {it.path.parts[:-1][:1] for it in inner}) == 1 and (top := tops.pop()):
        if _student(top[0]) or top[0] in ("..", "/"):
            break
        inner = [replace(it, path=it.path.relative_to(top[0])) for it in inner]
    return inner


def _by_student(members: Iterable[Member], place: str = "") -> Iterator[Submission]:
    """An entry that no system named is one student's, unless it is a mere document."""
    groups: dict[tuple[str, str], list[Member]] = {}
    for member in members:
        entry, *rest = member.path.parts
        if student := _student(entry):
            who, path = (student[0], student[0]), PurePosixPath(student[1], *rest)
        elif entry.lower().endswith((".csv", ".md", ".html")) and not rest:
            continue
        else:
            is_outside = entry in ("..", "/")
            path = member.path if is_outside or not rest else PurePosixPath(*rest)
            who = f"{place}/{entry}", entry
        groups.setdefault(who, []).append(replace(member, path=path))
    for (name, title), own in sorted(groups.items()):
        yield Submission(name, title, members=own.copy)
