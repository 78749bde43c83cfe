"""A hunt's findings in words and as data."""

import csv
import io
import json
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from compare.gate.junit import Test
from compare.harness.registry import lookup, puzzle_named
from compare.harness.results.exhibits import as_text
from compare.harness.results.model import Exit, Settings
from compare.hunt.findings import Finding, Validation
from compare.text import spreadsheet_cell
from puzzles.wording import plural

COLUMNS = ("solver", "result", "passed", "cases", "seconds", "detail", "saved")


def headline(validation: Validation) -> str:
    finding, passed = validation.gravest, validation.covered
    cases = plural(passed.total(), "case")
    if validation.exit_code == Exit.OK:
        return f"PASS: {validation.solver} was right on {cases} of {plural(len(passed), 'kind')}."
    if validation.exit_code == Exit.WRONG:
        verb = "is wrong" if finding.label == "wrong" else "crashed"
        return f"FAIL: {validation.solver} {verb}, after passing {cases}."
    return f"UNDECIDED: {validation.solver}: {finding.label}; no wrong answer in {cases}."


def replay(validation: Validation, finding: Finding, settings: Settings) -> str:
    """The command that shows a saved failure again."""
    words = ["compare", "run", validation.puzzle, str(finding.saved), "-s", validation.solver]
    model = lookup(validation.puzzle).model
    words += ["-s", model] * (validation.solver != model)
    given = {
        "seed": settings.seed,
        "count-solutions": settings.count_solutions,
        "any-length": settings.any_length,
        "certify": settings.certify,
        "timeout": finding.label == "too slow" and f"{settings.timeout:g}",
        "memory": finding.label == "out of memory" and settings.memory,
    }
    for option in puzzle_named(validation.puzzle).options:
        if "dialect" in option.stages or ("read" in option.stages and option.metavar is None):
            given[option.name] = settings.options.get(option.name.replace("-", "_"))
    for name, value in given.items():
        if value:
            words += [f"--{name}"] if value is True else [f"--{name}", str(value)]
    return shlex.join(words)


def evidence(validation: Validation, finding: Finding) -> str:
    """The finding with its pictures, for a test failure."""
    if finding.case is None or finding.result is None:
        return finding.detail
    puzzle, instance = puzzle_named(validation.puzzle), finding.case.instance
    parts = [as_text(puzzle, instance, finding.result)]
    if not finding.result.runs[0].failed:
        parts.append(f"{finding.label}: {finding.detail}")
    parts.append(
        f"Saved as {finding.saved}"
        if finding.saved
        else f"Input:\n{puzzle.write(instance, {})[:2000]}"
    )
    return "\n\n".join(parts)


def row(validation: Validation) -> tuple[Any, ...]:
    finding = validation.gravest
    counts = validation.covered.total(), len(validation.trials), round(validation.seconds, 1)
    return (validation.solver, finding.label, *counts, finding.detail, str(finding.saved or ""))


def as_csv(validations: Sequence[Validation]) -> str:
    text = io.StringIO()
    rows = ([spreadsheet_cell(cell) for cell in row(each)] for each in validations)
    csv.writer(text).writerows([COLUMNS, *rows])
    return text.getvalue()


def as_json(validations: Sequence[Validation], settings: Settings) -> str:
    def finding_data(finding: Finding) -> dict[str, Any]:
        return {
            "finding": finding.label,
            "detail": finding.detail,
            "kind": finding.kind,
            "saved": finding.saved and str(finding.saved),
            "instance": finding.result and asdict(finding.result),
        }

    solvers = [
        {
            **dict(zip(COLUMNS, row(each), strict=True)),
            "covered": each.covered,
            "dropped": each.dropped,
            "cross_checked": each.cross_checked,
            "notes": each.notes,
            "findings": [finding_data(finding) for finding in each.findings],
        }
        for each in validations
    ]
    head = {"format": 1, "puzzle": validations[0].puzzle, "seed": settings.seed}
    return json.dumps({**head, "solvers": solvers}, ensure_ascii=False, indent=1) + "\n"


def as_tests(validation: Validation) -> Iterator[Test]:
    """One for each case. A finding's evidence goes with the first case that bears its label."""
    unreported = {finding.label: finding for finding in validation.findings}

    def test(name: str, label: str, seconds: float, finding: Finding | None) -> Test:
        if label == "pass":
            return Test(validation.solver, name, Exit.OK, seconds=seconds)
        code = Exit.WRONG if label in ("wrong", "crashed") else Exit.UNDECIDED
        message = f"{label}: {finding.detail}" if finding else label
        detail = evidence(validation, finding) if finding else ""
        return Test(validation.solver, name, code, message, detail, seconds)

    for number, trial in enumerate(validation.trials, 1):
        finding = unreported.pop(trial.label, None)
        yield test(f"{number}: {trial.kind}", trial.label, trial.seconds, finding)
    for label, finding in unreported.items():
        yield test(label, label, 0.0, finding)
