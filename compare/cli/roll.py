"""Who is to be marked by a `validate` command, and under which assignment."""

import argparse
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from compare.harness.adapters.adapter import Adapter
from compare.harness.sources import read_code
from compare.marking import archives, assignment, sheet
from compare.marking.assignment import Assignment
from compare.marking.journal import Journal
from compare.marking.submissions import Gathering, Submission, in_place
from puzzles.errors import InputError, excerpt

JOURNAL = "marked"
"""Its folder in `--out`."""


@dataclass(frozen=True)
class Roll:
    submissions: list[Submission]
    assignment: Assignment
    for_marks: bool
    """Marks were asked for, so each is run from a private copy."""

    @property
    def adapter(self) -> str | None:
        return str(self.assignment.adapter) if self.assignment.adapter else None

    @property
    def is_class(self) -> bool:
        return self.for_marks or len(self.submissions) > 1


def take_roll(args: argparse.Namespace, puzzle: str, stack: ExitStack) -> Roll:
    """`stack` keeps a class's archive open."""
    given = Assignment()
    if args.assignment:
        given = assignment.read(Path(args.assignment), args.encoding)
    starter = assignment.starter_files(args.starter, Path.cwd())
    given = replace(given, starter=(*given.starter, *starter))
    if adapter := Path(args.adapter) if args.adapter else given.adapter:
        given = replace(given, adapter=_checked(adapter))
    earlier = sheet.read(Path(args.csv)) if args.csv else sheet.Sheet()
    written = [args.out, args.feedback, args.csv, args.json, args.junit, args.gradescope]
    ours = [Path(name) for name in [*written, args.assignment, given.adapter] if name]
    known = [*earlier.names, *Journal(Path(args.out, JOURNAL)).names()]
    gathering = Gathering(
        puzzle, stack, known, bool(args.gradescope), [*ours, *given.starter], _base(args)
    )
    for_marks = (
        any([args.feedback, args.gradescope, args.assignment, args.starter, args.only, args.resume])
        or any(map(archives.is_archive, args.solvers))
        or any(map(gathering.is_download, args.solvers))
        or bool(args.csv and (args.solvers[1:] or earlier.rows[1:]))
    )
    if not for_marks:
        return Roll(list(map(in_place, dict.fromkeys(args.solvers))), given, False)
    everyone = gathering.submissions(args.solvers)
    if not everyone:
        raise InputError("there is no submission among these")
    for wanted in args.only:
        if not any(_is_called(each, wanted) for each in everyone):
            raise InputError(f"no submission has {excerpt(wanted)} in its name", "--only")
    chosen = [it for it in everyone if any(_is_called(it, name) for name in args.only or [""])]
    if args.gradescope and chosen[1:]:
        raise InputError("--gradescope marks one submission; for a class, use --csv")
    return Roll(chosen, given, True)


def _checked(path: Path) -> Path:
    """A slip in the instructor's adapter must not be taken for every student's."""
    if not path.is_file():
        raise InputError(f"no such file: {path}", "--adapter")
    adapter = Adapter(read_code(path), path.parent, str(path))
    if not adapter.functions:
        raise InputError("it has no function solve, nor any solve_NAME", str(path))
    return path


def _is_called(submission: Submission, name: str) -> bool:
    return name.casefold() in submission.name.casefold()


def _base(args: argparse.Namespace) -> Path:
    """With `--csv ../marks.csv`, submissions have the names that they have from `..`."""
    parts = Path(args.csv or args.feedback or "").parts
    return Path(*takewhile("..".__eq__, parts))
