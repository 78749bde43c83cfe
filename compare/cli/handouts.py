"""The files that `validate` writes, kept true at every moment of a marking.

A finished file is replaced only by a finished one. Any other is brought up to date after each
submission, and says which have not had their turn, so that even a kill leaves no false pass.
"""

import argparse
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from compare.cli import outputs
from compare.cli.terminal import tell
from compare.gate.junit import as_xml
from compare.hunt.huntfile import FORMAT, HuntRecord, as_json, load
from compare.marking import feedback, merging, sheet
from compare.marking.gradescope import as_gradescope
from compare.marking.journal import Marked
from compare.marking.marks import UNFINISHED
from compare.marking.submissions import Submission
from puzzles.errors import InputError
from puzzles.wording import plural

SUMMARY = "summary.csv"


class Handouts:
    def __init__(
        self,
        args: argparse.Namespace,
        puzzle: str,
        seed: int,
        submissions: list[Submission],
        is_class: bool,
    ) -> None:
        """In a class, the rows of those that are not marked this time stay as they are."""
        self._args = args
        self._empty = HuntRecord(FORMAT, puzzle, seed, [])
        self._keys = {submission.name: submission.key for submission in submissions}
        self._summary = str(Path(args.out, SUMMARY)) if submissions[1:] and not args.csv else None
        self._csv = args.csv or self._summary
        pages = [self._page(name) for name in self._keys] if args.feedback else []
        for page in pages:
            outputs.check_file(Path(page), outputs.PAGE, "--feedback")
        if self._summary:
            outputs.check_file(Path(self._summary), outputs.MARKS)
        self._files = [name for name in (self._csv, args.json, args.junit, args.gradescope) if name]
        self._finished = set(filter(_is_finished, [*self._files, *pages]))
        self._sheet, self._earlier = sheet.Sheet(), self._empty
        if is_class:
            self._read_earlier()
        self._on_pages: dict[str, Marked] = {}

    def _read_earlier(self) -> None:
        if self._args.csv:
            self._sheet = sheet.read(Path(self._args.csv))
            puzzles = {str(row.get("rules", "")).partition(" -")[0] for row in self._sheet.rows}
            if other := min(puzzles - {"", Path(self._empty.puzzle).name}, default=None):
                raise InputError(f"it holds marks for {other}; choose another name", self._csv)
        path = Path(self._args.json or "")
        earlier = load(path) if path.is_file() else None
        if earlier and (earlier.puzzle, earlier.seed) == (self._empty.puzzle, self._empty.seed):
            self._earlier = merging.with_marks(earlier)

    def _page(self, name: str) -> str:
        return str(Path(self._args.feedback, f"{self._keys[name]}.html"))

    def record(self, marked: list[Marked]) -> HuntRecord:
        marks = [each.mark for each in marked]
        if self._args.feedback:
            marks = [replace(it, page=Path(self._page(it.submission)).name) for it in marks]
        return replace(self._empty, solvers=[it for m in marked for it in m.solvers], marks=marks)

    def write(self, marked: list[Marked], last: bool = False) -> None:
        args, record = self._args, self.record(marked)

        def is_due(name: str | None) -> bool:
            if name is None or _is_stream(name):
                return bool(name) and last
            return not (record.interrupted and name in self._finished)

        for each in marked if args.feedback else ():
            page = self._page(each.mark.submission)
            if is_due(page) and self._on_pages.get(page) is not each:
                Path(args.feedback).mkdir(parents=True, exist_ok=True)
                outputs.write(page, feedback.page(each, Path(record.puzzle).stem))
                self._on_pages[page] = each
        if is_due(args.json):
            outputs.write(args.json, as_json(merging.updated(self._earlier, record)))
        if is_due(args.junit):
            outputs.write(args.junit, as_xml(test for each in marked for test in each.tests()))
        if is_due(args.gradescope):
            outputs.write(args.gradescope, as_gradescope(marked[0]))
        if is_due(args.csv):
            outputs.write(args.csv, sheet.as_csv(record, self._sheet))
        if self._summary and is_due(self._summary):
            self._write_summary(self._summary, record, last)
        if last:
            self._report(record)

    def _write_summary(self, name: str, record: HuntRecord, last: bool) -> None:
        try:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            outputs.write(name, sheet.as_csv(record))
            said = f"Wrote {name}."
        except OSError as error:
            said = f"note: {name} could not be written: {error.strerror}"
        if last:
            tell(said)

    def _report(self, record: HuntRecord) -> None:
        if record.interrupted:
            for name in (name for name in self._files if name in self._finished):
                outputs.keep_earlier(Path(name))
            return
        if self._args.feedback:
            tell(f"Wrote {plural(len(record.marks), 'page')} in {self._args.feedback}.")
        rules = record.marks[0].rules
        kept = [
            row
            for name, row in zip(self._sheet.names, self._sheet.rows, strict=True)
            if name not in self._keys
        ]
        if kept:
            others = sum(row.get("rules") != rules for row in kept)
            unlike = f", {others} of them marked under other rules" if others else ""
            tell(f"Kept {plural(len(kept), 'other row')} in {self._csv}{unlike}.")


def _is_stream(name: str) -> bool:
    return name == "-" or (Path(name).exists() and not Path(name).is_file())


def _is_finished(name: str) -> bool:
    with suppress(OSError):
        content = Path(name).read_bytes() if Path(name).is_file() else b""
        return bool(content.strip()) and UNFINISHED.encode() not in content
    return False
