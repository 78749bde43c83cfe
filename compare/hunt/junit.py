"""A hunt as JUnit's tests."""

from collections.abc import Iterator

from compare.gate.junit import Test
from compare.hunt import wording
from compare.hunt.findings import EXIT_CODES, Trial
from compare.hunt.huntfile import FindingRecord, SolverRecord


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
