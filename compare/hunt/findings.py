"""What a hunt was asked to do, and what it found."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from compare.harness.adapters.adapter import Adapter
from compare.harness.results.model import Exit, InstanceResult, worst
from puzzles.errors import Mention
from puzzles.record import Case

if TYPE_CHECKING:
    from compare.hunt.hunter import Hunter

FEWEST_CASES = 10
"""Fewer passes than this mean nothing."""

SAVED = "saved cases"
"""The kind under which the cases of earlier hunts run."""
SEVERAL_CALLS = "several calls in one process"
"""The kind under which a solver fails that is right on each case alone."""
RARE_BRANCH = "near a rare branch"
"""The kind of the cases that a solver's own code has asked for."""
MADE_BY_THE_HUNT = (SAVED, SEVERAL_CALLS, RARE_BRANCH)

Label = Literal[
    "wrong",
    "crashed",
    "no answer",
    "keeps state",
    "wrong model",
    "wrong reference",
    "reference fault",
    "cannot start",
    "cannot connect",
    "other convention",
    "hangs",
    "too slow",
    "out of memory",
    "gave up",
    "unsettled",
    "untested",
    "too few cases",
    "unchecked givens",
    "pass",
]

EXIT_CODES: dict[Label, Exit] = {
    "wrong": Exit.WRONG,
    "crashed": Exit.WRONG,
    "no answer": Exit.WRONG,
    "keeps state": Exit.WRONG,
    "wrong model": Exit.WRONG,
    "wrong reference": Exit.WRONG,
    "reference fault": Exit.FAULT,
    "cannot start": Exit.USAGE,
    "cannot connect": Exit.USAGE,
    "other convention": Exit.UNDECIDED,
    "hangs": Exit.UNDECIDED,
    "too slow": Exit.UNDECIDED,
    "out of memory": Exit.UNDECIDED,
    "gave up": Exit.UNDECIDED,
    "unsettled": Exit.UNDECIDED,
    "untested": Exit.UNDECIDED,
    "too few cases": Exit.UNDECIDED,
    "unchecked givens": Exit.WRONG,
    "pass": Exit.OK,
}
"""In the order that they are reported. Most solvers leave their givens unchecked on purpose, so
that comes after everything else."""

OTHERS_FAULTS: tuple[Label, ...] = ("wrong model", "wrong reference", "reference fault")
"""Not the solver's: those of a user's own puzzle file, and ours."""

FAULTS: tuple[Label, ...] = ("wrong", "crashed", "no answer", *OTHERS_FAULTS)
"""A case with one of these labels proves a bug."""

LIMITS: tuple[Label, ...] = ("hangs", "too slow", "out of memory", "gave up")
"""A case with one of these labels has no answer, and proves nothing."""


@dataclass(frozen=True)
class Plan:
    budget: float = 60.0
    """Seconds to hunt for. Shrinking the failures comes on top."""
    cases: int | None = None
    """A fixed number of cases, in place of the budget."""
    solvable_only: bool = False
    out: Path | None = None
    """The folder of saved cases."""
    valid_only: bool = False
    skipped: tuple[str, ...] = ()
    """Kinds of case to leave out."""
    first: bool = False
    """Stop at the first fault."""
    common: bool = False
    """Several solvers are to meet the same cases, so none gets others in place of any it lacks."""
    locating: bool = False
    """The faulty lines are to be looked for afterwards."""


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
    kinds: list[str] = field(default_factory=list)
    """Every kind of case that showed it."""
    rule: str | None = None
    """A rule of the puzzle that its author may not know."""
    output: str = ""
    """Text to be shown as it is, in place of a case."""
    before: list[Case[Any]] = field(default_factory=list)
    """The calls that must come first, in the same process, for the case to fail."""


@dataclass(frozen=True, slots=True)
class Trial:
    """One case of the hunt."""

    kind: str
    label: Label
    seconds: float
    origin: str
    """Its kind or, for a saved case, the kind that it first came from."""
    spared_by: tuple[str, ...] = ()
    """The options under which it would not count against the solver."""


@dataclass
class Validation:
    puzzle: str
    solver: str
    findings: list[Finding] = field(default_factory=list)
    """The worst first."""
    trials: list[Trial] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    extras: set[str] = field(default_factory=set)
    """The kinds that not every solver meets."""
    dropped: list[str] = field(default_factory=list)
    """Kinds given up after two runs that broke a limit."""
    cross_checked: int = 0
    """Passes that CP-SAT confirmed."""
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0
    left_out: dict[str, str] = field(default_factory=dict)
    """Kinds that were not tried on purpose, each with the reason."""
    omissions: list[str] = field(default_factory=list)
    """All that was left out, whole kinds or not, in words."""
    cut_short: bool = False
    """It ended before the kinds had had their turns."""
    advice: list[Mention] = field(default_factory=list)
    """Options under which it passed when the hunt was run again."""
    adapter: Adapter | None = None
    submission: str | None = None
    """The SOLVER as it was typed. A file may hold several."""
    hunter: "Hunter | None" = field(default=None, repr=False, compare=False)
    """With its runner and its failures, if the plan is `locating`."""
    scope: str = ""
    """What the cases covered, in a few words."""
    standard: str = ""
    """What its answers were held to, if the puzzle leaves a choice."""
    untested: dict[str, str] = field(default_factory=dict)
    """The other ways into its source, each with the reason that it was not tried."""
    not_run: list[tuple[str, int]] = field(default_factory=list)
    """The file and number of each line that no case reached."""

    @property
    def passed(self) -> bool:
        return self.exit_code == Exit.OK

    @property
    def covered(self) -> Counter[str]:
        """The cases that it got right, by kind."""
        return Counter(trial.kind for trial in self.trials if trial.label == "pass")

    @property
    def tried(self) -> Counter[str]:
        return Counter(trial.kind for trial in self.trials)

    @property
    def marked(self) -> list[str]:
        """The kinds that count towards the score. Saved cases differ from day to day. An extra
        counts only if it is failed, so that right solvers score alike, quick or slow."""
        due = self.kinds if self.cut_short else self.tried
        unmarked = {SAVED, *self.left_out, *self.extras.difference(self.tried - self.covered)}
        return [kind for kind in self.kinds if kind in due and kind not in unmarked]

    @property
    def score(self) -> float:
        """The share of kinds in which it passed every case; 0 if the hunt left that in doubt."""
        if not all(finding.kinds for finding in self.findings):
            return 0.0
        passed, tried, marked = self.covered, self.tried, self.marked
        return sum(0 < passed[kind] == tried[kind] for kind in marked) / (len(marked) or 1)

    @property
    def gravest(self) -> Finding:
        """The first of the findings that decide the exit code."""
        code = self.exit_code
        deciding = (each for each in self.findings if EXIT_CODES[each.label] == code)
        return next(deciding, Finding("pass", "no wrong answer"))

    @property
    def exit_code(self) -> Exit:
        return worst(EXIT_CODES[finding.label] for finding in self.findings)
