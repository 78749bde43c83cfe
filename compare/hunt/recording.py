"""Putting a finished hunt into words and pictures."""

import shlex
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from compare.harness.registry import lookup
from compare.harness.results.exhibits import complaint, exhibits
from compare.harness.results.model import InstanceResult, Settings
from compare.harness.results.summary import finding as established
from compare.harness.results.summary import outcome
from compare.hunt.findings import Finding, Validation
from compare.hunt.headline import headline
from compare.hunt.huntfile import FindingRecord, SolverRecord, SourceLine, Tally
from compare.hunt.saved import as_file
from compare.hunt.scores import score_of
from puzzles.errors import Mention, as_flag, worded
from puzzles.record import Puzzle

_LONGEST_INPUT = 20_000
"""A case with a real word list is longer, and is left to its saved file."""


def solver_record(
    validation: Validation, puzzle: Puzzle[Any], settings: Settings, name: str
) -> SolverRecord:
    """`name` is the puzzle's, as it is typed."""
    gravest, passed, tried = validation.gravest, validation.covered, validation.tried
    adapter = validation.adapter
    if adapter and adapter.any_length_for and validation.kinds and not adapter.shortest:
        settings = replace(settings, any_length=True)  # For its replay commands.
    record = SolverRecord(
        validation.solver,
        gravest.label,
        passed.total(),
        tried.total(),
        round(validation.seconds, 1),
        worded(gravest.detail, as_flag),
        str(gravest.saved or ""),
        dict(passed),
        validation.dropped,
        validation.cross_checked,
        [worded(note, as_flag) for note in validation.notes],
        [_finding(each, validation.solver, puzzle, settings, name) for each in validation.findings],
        validation.submission,
        adapter.text if adapter else None,
        f"Connected: {adapter.summary}." if adapter and validation.kinds else None,
        {kind: Tally(passed[kind], tried[kind]) for kind in validation.kinds},
        validation.left_out,
        validation.marked,
        None,
        flags(validation.advice) or None,
        headline(validation),
        untested=validation.untested,
        not_run=[SourceLine(*each) for each in validation.not_run],
        standard=validation.standard,
    )
    record.score = score_of(record)
    return record


def _finding(
    finding: Finding, solver: str, puzzle: Puzzle[Any], settings: Settings, name: str
) -> FindingRecord:
    record = FindingRecord(
        finding.label,
        worded(finding.detail, as_flag),
        finding.kind,
        str(finding.saved) if finding.saved else None,
        finding.result,
        finding.kinds,
        finding.shrinks,
    )
    if finding.output:
        record.pictures = [("", worded(finding.output, as_flag))]
    if finding.case and finding.result:
        _illustrate(record, puzzle, finding.case.instance, finding.result)
        if finding.rule and record.remarks:
            record.remarks.insert(-1, finding.rule)
        record.pictures[:0] = [
            (f"Call {number}", puzzle.draw(case.instance))
            for number, case in enumerate(finding.before, 1)
        ]
        text = as_file(puzzle, [*finding.before, finding.case])
        record.input = text if len(text) <= _LONGEST_INPUT else None
        command = ["compare", "run", name, record.saved or "case.txt", "-s", solver]
        failed = (run.solver for run in finding.result.runs[1:] if run.failed)
        for other in dict.fromkeys([lookup(puzzle.name).model, *failed]):
            command += ["-s", other] * (other != solver)
        record.replay = f"{shlex.join(command)} {_replay_flags(finding, puzzle, settings)}".strip()
    return record


def _illustrate(
    record: FindingRecord, puzzle: Puzzle[Any], instance: object, result: InstanceResult
) -> None:
    failed = {complaint(run): run.solver for run in result.runs if run.failed}
    if not failed:
        record.pictures = [("The case", puzzle.draw(instance))]
        return
    for caption, picture in exhibits(puzzle, instance, result):
        title = caption.rstrip(":") or "The case"
        if solver := failed.get(caption):
            title = "Its answer" if solver == result.runs[0].solver else f"The answer of {solver}"
        if picture:
            record.pictures.append((title, picture))
        if solver or not picture:
            record.remarks.append(worded(caption, as_flag))
    others = ", ".join(f"{run.solver}: {outcome(run)}" for run in result.runs[1:])
    checked = f" Cross-checked by {others}." if others else ""
    record.remarks.append(f"Established: {established(result)}.{checked}")


def _replay_flags(finding: Finding, puzzle: Puzzle[Any], settings: Settings) -> str:
    status = finding.result.runs[0].status if finding.result else None
    given = {
        "seed": settings.seed,
        "count-solutions": settings.count_solutions,
        "any-length": settings.any_length,
        "certify": settings.certify,
        "one-process": bool(finding.before),
        "timeout": status == "timeout" and f"{settings.timeout:g}",
        "memory": status == "memory" and settings.memory,
        "python": settings.python,
        "connection": settings.connection,
        "adapter": settings.adapter,
    }
    for each in puzzle.options:
        if "dialect" in each.stages or ("read" in each.stages and each.metavar is None):
            given[each.name] = settings.options.get(each.name.replace("-", "_"))
    return flags(Mention(name, None if it is True else str(it)) for name, it in given.items() if it)


def flags(options: Iterable[Mention]) -> str:
    quoted = (Mention(name, value and shlex.quote(str(value))) for name, value in options)
    return " ".join(map(as_flag, quoted))
