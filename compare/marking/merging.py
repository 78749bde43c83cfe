"""Several hunts' JSON as one record."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from compare.hunt.huntfile import FORMAT, INTERRUPTED, HuntRecord, Mark, load
from compare.hunt.scores import score_of
from compare.marking.marks import function_of, mark_of
from puzzles.errors import InputError


def merged(names: list[str], encoding: str | None) -> HuntRecord | None:
    """The hunts in these files as one. None if none of them holds a hunt."""
    records = {name: load(Path(name), encoding) for name in names}
    hunts = {name: with_marks(record) for name, record in records.items() if record}
    if not (first := next(iter(hunts.values()), None)):
        return None
    for name, record in records.items():
        if record is None:
            raise InputError("this is not the JSON of validate, so it needs its own report", name)
        if (record.puzzle, record.seed) != (first.puzzle, first.seed):
            raise InputError("hunts of different puzzles or seeds need a report each", name)
    every = [mark for record in hunts.values() for mark in record.marks]
    times = Counter(mark.submission for mark in every if mark.result != INTERRUPTED)
    whole = replace(first, solvers=[], marks=[])
    for file, record in hunts.items():
        groups = record.by_submission()
        for mark in (it for it in record.marks if it.result != INTERRUPTED):
            suffix = f" ({file})" if times[mark.submission] > 1 else ""
            whole.marks.append(_relabelled(mark, suffix))
            whole.solvers += [
                replace(it, solver=it.solver + suffix, submission=mark.submission + suffix)
                for it in groups.get(mark.submission, [])
            ]
    whole.marks += {it.submission: it for it in every if it.submission not in times}.values()
    return whole


def _relabelled(mark: Mark, suffix: str) -> Mark:
    parts = [replace(it, solvers=[name + suffix for name in it.solvers]) for it in mark.parts]
    return replace(mark, submission=mark.submission + suffix, parts=parts)


def with_marks(record: HuntRecord) -> HuntRecord:
    """Format 1 has only solvers, and gave scores to some that had not earned them."""
    if record.marks:
        return record
    solvers = [it if it.score is None else replace(it, score=score_of(it)) for it in record.solvers]
    record = replace(record, format=FORMAT, solvers=solvers)
    marks = [
        mark_of(name, own, {it.solver: function_of(it.solver, name) for it in own})
        for name, own in record.by_submission().items()
    ]
    return replace(record, marks=marks)


def updated(earlier: HuntRecord, later: HuntRecord) -> HuntRecord:
    """Those that were marked again keep their places."""
    marks = {mark.submission: mark for mark in [*earlier.marks, *later.marks]}
    groups = earlier.by_submission()
    groups |= {mark.submission: [] for mark in later.marks}
    groups |= later.by_submission()
    solvers = [solver for name in marks for solver in groups.get(name, [])]
    return replace(later, solvers=solvers, marks=list(marks.values()))
