"""A hunt as plain data: the JSON of `validate`, from which every other output is made.

It holds its own words and pictures, so that a report needs neither the puzzle nor the solver.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from compare.harness.results.model import Exit, InstanceResult, worst
from compare.hunt.findings import EXIT_CODES, Label
from compare.hunt.locate.hints import Fix, Hint, Suspect
from puzzles.errors import InputError
from puzzles.source import Source

FORMAT = 2
"""Format 1 has no marks, and cannot say that it was interrupted."""
NEEDS_A_LOOK, INTERRUPTED, INCOMPLETE = "needs a look", "interrupted", "incomplete"
"""A mark's results that are no finding's label."""


@dataclass
class FindingRecord:
    finding: Label
    detail: str
    kind: str | None = None
    saved: str | None = None
    instance: InstanceResult | None = None
    kinds: list[str] = field(default_factory=list)
    shrinks: int = 0
    pictures: list[tuple[str, str]] = field(default_factory=list)
    """In plain text, each after its title."""
    remarks: list[str] = field(default_factory=list)
    """What the pictures show, and on what evidence."""
    input: str | None = None
    """The case as an instance file."""
    replay: str | None = None
    suspects: list[Suspect] = field(default_factory=list)
    """The likeliest first."""
    fix: Fix | None = None
    hints: list[Hint] = field(default_factory=list)
    """The suspects and the fix, in words."""


@dataclass
class SourceLine:
    file: str
    line: int


@dataclass
class Tally:
    passed: int
    tried: int

    @property
    def clean(self) -> bool:
        return 0 < self.passed == self.tried


@dataclass
class SolverRecord:
    solver: str
    result: Label
    passed: int
    cases: int
    seconds: float
    detail: str
    saved: str
    covered: dict[str, int]
    dropped: list[str]
    cross_checked: int
    notes: list[str]
    findings: list[FindingRecord]
    # Files of version 1.0 end here.
    submission: str | None = None
    """The SOLVER as it was typed, which may hold several."""
    adapter: str | None = None
    connected: str | None = None
    """What the adapter does, in one line."""
    kinds: dict[str, Tally] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    marked: list[str] = field(default_factory=list)
    """The kinds that count towards the score."""
    score: float | None = None
    advice: str | None = None
    """Options under which it would have passed."""
    verdict: str | None = None
    untested: dict[str, str] = field(default_factory=dict)
    """The other ways into its source, each with the reason that it was not tried."""
    not_run: list[SourceLine] = field(default_factory=list)
    standard: str = ""
    """What its answers were held to, if the puzzle leaves a choice."""

    @property
    def exit_code(self) -> Exit:
        return EXIT_CODES[self.result]


@dataclass
class Part:
    """One algorithm of a submission."""

    algorithm: str
    weight: float
    solvers: list[str]
    """None of them if the assignment asks for it and it is missing."""
    score: float | None


@dataclass
class Mark:
    submission: str
    result: str
    score: float | None = None
    """From 0 to 1. None if it needs a look, or has not been marked."""
    detail: str = ""
    code: Exit = Exit.UNDECIDED
    parts: list[Part] = field(default_factory=list)
    rules: str = ""
    """The puzzle and the options that it was marked under."""
    page: str = ""
    draft: str = ""
    """The adapter to put right, if it needs a look."""


@dataclass
class HuntRecord:
    format: int
    puzzle: str
    seed: int
    solvers: list[SolverRecord]
    marks: list[Mark] = field(default_factory=list)
    """One for each submission, whether or not its turn came."""

    @property
    def interrupted(self) -> bool:
        return any(mark.result == INTERRUPTED for mark in self.marks)

    @property
    def exit_code(self) -> Exit:
        return worst([*(it.exit_code for it in self.solvers), *(it.code for it in self.marks)])

    @property
    def marked(self) -> list[str]:
        """Every kind that counts for somebody, in the hunt's order."""
        counted = {kind for solver in self.solvers for kind in solver.marked}
        every = dict.fromkeys(kind for solver in self.solvers for kind in solver.kinds)
        return [kind for kind in every if kind in counted]

    def by_submission(self) -> dict[str, list[SolverRecord]]:
        groups: dict[str, list[SolverRecord]] = {}
        for solver in self.solvers:
            groups.setdefault(solver.submission or solver.solver, []).append(solver)
        return groups


def as_json(record: HuntRecord) -> str:
    data = msgspec.to_builtins(record, enc_hook=str) | {"interrupted": record.interrupted}
    return json.dumps(data, ensure_ascii=False, indent=1) + "\n"


def load(path: Path, encoding: str | None = None) -> HuntRecord | None:
    """None if the file is something else, such as the results of `run`."""
    try:
        data = json.loads(Source.from_path(path, encoding).text())
    except InputError:
        raise
    except (ValueError, RecursionError):
        return None
    if not isinstance(data, dict) or "solvers" not in data or "settings" in data:
        return None
    if data.get("format") not in (1, FORMAT):
        cause = f"format {data.get('format')!r} is not one that this version reads (1, {FORMAT})"
        raise InputError(cause, str(path))
    try:
        record = msgspec.convert(data, HuntRecord)
    except msgspec.ValidationError as error:
        raise InputError(f"damaged record of a hunt: {error}", str(path)) from None
    is_empty = not (record.solvers or record.marks)
    if is_empty or any(set(it.marked) - it.kinds.keys() for it in record.solvers):
        raise InputError("damaged record of a hunt: solvers or kinds are missing", str(path))
    return record
