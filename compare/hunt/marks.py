"""A hunt's record for other programs: a spreadsheet, Gradescope, and a CI server."""

import csv
import io
import json
from collections.abc import Iterator
from math import floor

from compare.gate.junit import Test
from compare.hunt import wording
from compare.hunt.findings import EXIT_CODES, Trial
from compare.hunt.record import FindingRecord, HuntRecord, SolverRecord
from compare.text import printable, spreadsheet_cell

_COLUMNS = ("solver", "result", "passed", "cases", "seconds", "detail", "saved", "score")
_FULL_MARKS = 100


def as_csv(record: HuntRecord) -> str:
    kinds = record.marked
    rows: list[list[object]] = [[*_COLUMNS, "findings", *kinds]]
    for solver in record.solvers:
        found = "; ".join(finding.finding for finding in solver.findings)
        shares = [_share(solver, kind) for kind in kinds]
        rows.append([*(getattr(solver, column) for column in _COLUMNS), found, *shares])
    text = io.StringIO()
    csv.writer(text).writerows(map(spreadsheet_cell, row) for row in rows)
    return text.getvalue()


def _share(solver: SolverRecord, kind: str) -> float | None:
    """Not `3/12`, which a spreadsheet takes for a date. Only a clean sheet rounds to 1."""
    if kind not in solver.marked:
        return None
    tally = solver.kinds[kind]
    return floor(1000 * tally.passed / (tally.tried or 1)) / 1000


def as_gradescope(record: HuntRecord) -> str:
    """Of several solvers in the one submission, the weakest is marked."""
    solver = min(record.solvers, key=lambda each: each.score or 0)
    points = _FULL_MARKS / (len(solver.marked) or 1)

    def test(kind: str) -> dict[str, object]:
        tally = solver.kinds[kind]
        evidence = [wording.evidence(each) for each in solver.findings if kind in each.kinds]
        return {
            "name": kind,
            "score": points * tally.clean,
            "max_score": points,
            "status": "passed" if tally.clean else "failed",
            "output": printable(
                "\n\n".join([f"Passed {tally.passed} of {tally.tried}.", *evidence])
            ),
        }

    general = [wording.evidence(each) for each in solver.findings if not each.kinds]
    output = filter(None, [wording.verdict(solver), solver.connected, *general, *solver.notes])
    results = {
        "score": round(_FULL_MARKS * (solver.score or 0), 2),
        "execution_time": round(solver.seconds),
        "output": printable("\n\n".join(output)),
        # By default, Gradescope renders `output` as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [test(kind) for kind in solver.marked],
    }
    return json.dumps(results, ensure_ascii=False, indent=1) + "\n"


def as_tests(solver: SolverRecord, trials: list[Trial]) -> Iterator[Test]:
    """One for each case. A finding's evidence goes with the first failed case of its kind."""
    unreported = list(solver.findings)

    def reported(name: str, finding: FindingRecord, seconds: float) -> Test:
        unreported.remove(finding)
        code, message = EXIT_CODES[finding.finding], f"{finding.finding}: {finding.detail}"
        return Test(solver.solver, name, code, message, wording.evidence(finding), seconds)

    for number, trial in enumerate(trials, 1):
        name, code = f"{number}: {trial.kind}", EXIT_CODES[trial.label]
        shown = (it for it in unreported if (it.kind, EXIT_CODES[it.finding]) == (trial.kind, code))
        if finding := next(shown, None):
            yield reported(name, finding, trial.seconds)
        else:
            yield Test(solver.solver, name, code, trial.label, seconds=trial.seconds)
    for finding in list(unreported):
        yield reported(finding.finding, finding, 0.0)
