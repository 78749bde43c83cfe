"""What a hunt was asked to do, and what it found."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from compare.harness.results.model import Exit, InstanceResult
from puzzles.record import Case

FEWEST_CASES = 10
"""Fewer passes than this mean nothing."""

Label = Literal[
    "wrong",
    "crashed",
    "reference fault",
    "cannot start",
    "other convention",
    "too slow",
    "out of memory",
    "gave up",
    "unsettled",
    "too few cases",
    "pass",
]

_EXIT_CODES: dict[Label, Exit] = {
    "wrong": Exit.WRONG,
    "crashed": Exit.WRONG,
    "reference fault": Exit.FAULT,
    "cannot start": Exit.USAGE,
    "other convention": Exit.UNDECIDED,
    "too slow": Exit.UNDECIDED,
    "out of memory": Exit.UNDECIDED,
    "gave up": Exit.UNDECIDED,
    "unsettled": Exit.UNDECIDED,
    "too few cases": Exit.UNDECIDED,
    "pass": Exit.OK,
}
"""Gravest first."""


@dataclass(frozen=True)
class Plan:
    budget: float = 60.0
    """Seconds to hunt for. Shrinking a failure may take as long again."""
    cases: int | None = None
    """A fixed number of cases, in place of the budget."""
    solvable_only: bool = False
    out: Path | None = None
    """The folder of saved cases."""


@dataclass
class Finding:
    label: Label
    detail: str
    kind: str | None = None
    """The kind of case that showed it."""
    case: Case[Any] | None = None
    result: InstanceResult | None = None
    """The solver's run comes first."""
    shrinks: int = 0
    saved: Path | None = None


@dataclass(frozen=True)
class Trial:
    """One case of the hunt."""

    kind: str
    label: Label
    seconds: float


@dataclass
class Validation:
    puzzle: str
    solver: str
    findings: list[Finding] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    """Kinds given up after two runs that broke a limit."""
    cross_checked: int = 0
    """Passes that CP-SAT confirmed."""
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def passed(self) -> bool:
        return self.exit_code == Exit.OK

    @property
    def covered(self) -> Counter[str]:
        """The cases that it got right, by kind."""
        return Counter(trial.kind for trial in self.trials if trial.label == "pass")

    @property
    def gravest(self) -> Finding:
        order = list(_EXIT_CODES)
        passed = Finding("pass", "no wrong answer")
        return min(self.findings, key=lambda finding: order.index(finding.label), default=passed)

    @property
    def exit_code(self) -> Exit:
        return _EXIT_CODES[self.gravest.label]
