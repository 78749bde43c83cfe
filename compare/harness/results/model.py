"""What a comparison was asked to do and what it found. The fields are those of the results file."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from math import isfinite
from pathlib import Path
from typing import Any, Literal

from puzzles.errors import InputError, option
from puzzles.record import Known, Question

Status = Literal[
    "solved", "unsolvable", "timeout", "memory", "gave-up", "error", "stopped", "skipped"
]
Truth = Literal["solved", "unsolvable", "unknown"]
Verdict = Literal["agree", "disagree", "undecided"]
Evidence = Literal["witness", "certificate", "consensus"]

Stored = str | dict[str, Any]
"""An adapter's text, or the fields of a connection, which version 1.1 stored in its place."""

LARGEST_COUNT = 10**18
LARGEST_SEED = 2**31 - 1


class Exit(IntEnum):
    OK = 0
    WRONG = 1
    USAGE = 2
    UNDECIDED = 3
    FAULT = 4
    INTERRUPTED = 130


def worst(codes: Iterable[Exit]) -> Exit:
    """A wrong answer outranks everything else."""
    order = [Exit.OK, Exit.UNDECIDED, Exit.USAGE, Exit.FAULT, Exit.WRONG]
    return max(codes, key=order.index, default=Exit.OK)


@dataclass(frozen=True)
class Settings:
    solvers: tuple[str, ...] = ()
    seed: int = 0
    timeout: float = 60.0
    memory: int = 4096
    """In MB."""
    count_solutions: int | None = None
    any_length: bool = False
    certify: bool = False
    repeat: int = 1
    required: tuple[str, ...] = ()
    """Solvers that the user named. One that finishes nothing leaves the run undecided."""
    options: dict[str, Any] = field(default_factory=dict)
    """The puzzle's own options, as typed."""
    directory: Path = field(default_factory=Path.cwd)
    """Where outside solvers run. A results file holds it relative to its own folder."""
    python: str | None = field(default=None, repr=False)
    """The interpreter for Python solvers, if not ours."""
    connection: str | None = field(default=None, repr=False)
    """What the user said of how outside solvers connect, as typed."""
    adapter: str | None = field(default=None, repr=False)
    """The file of one adapter for every outside solver."""
    any_length_for: tuple[str, ...] = ()
    """Algorithms whose paths need not be shortest."""
    one_process: bool = False
    """A Python function gets every instance in one process, in order."""
    sizes: str | None = None
    """Several to generate, such as `4x4..6x6,9x9`. A single one is among the `options`."""

    def __post_init__(self) -> None:
        if not (isfinite(self.timeout) and self.timeout > 0):
            raise InputError(option("timeout") + " must be a number of seconds above 0")
        for name in ("memory", "repeat"):
            if getattr(self, name) < 1:
                raise InputError(option(name) + " must be 1 or more")
        if not 0 <= self.seed <= LARGEST_SEED:
            raise InputError(option("seed") + f" must be from 0 to {LARGEST_SEED}")
        if self.count_solutions is not None and not 1 <= self.count_solutions <= LARGEST_COUNT:
            raise InputError(option("count-solutions") + f" must be from 1 to {LARGEST_COUNT}")


@dataclass(slots=True)
class Run:
    """One solver on one instance."""

    solver: str
    status: Status
    answer: str | None = None
    cost: int | float | None = None
    count: int | None = None
    optimal: bool = False
    wrong: str | None = None
    """Why the answer is wrong."""
    message: str | None = None
    repeat: int = 0
    seconds: float = 0.0
    peak_mb: int | None = None
    work: int | None = None
    proved: tuple[str, ...] = ()
    """The claims that came with a proof that checked."""
    unread: str | None = None
    """The end of an output that held neither an answer nor a known "no". Its status is gave-up."""
    counters: dict[str, float] | None = None
    """Named counts of effort that the solver reported. Only `work` is gated."""
    bound: float | None = None
    """What an optimiser had shown that no answer can beat, when its time ran out."""
    seed: int | None = None
    """The seed of `random` in an outside Python solver."""

    @property
    def length_only(self) -> bool:
        """It gave the `cost` of a path, and no path."""
        return self.status == "solved" and self.answer is None and self.cost is not None

    @property
    def finished(self) -> bool:
        """It made a claim, right or wrong."""
        return self.status in ("solved", "unsolvable")

    @property
    def spared(self) -> bool:
        """We did not give it its whole time, so it shows nothing of the solver."""
        return self.status in ("stopped", "skipped")

    @property
    def failed(self) -> bool:
        return self.wrong is not None or self.status == "error"

    @property
    def stands(self) -> bool:
        """It made a claim that nothing refutes."""
        return self.finished and self.wrong is None


def no_evidence() -> dict[str, Evidence | None]:
    return {"truth": None, "cost": None, "count": None}


@dataclass(slots=True)
class InstanceResult:
    """The judgement of one instance. `cost` and `count` are None unless they are settled."""

    name: str
    text: str
    verdict: Verdict = "undecided"
    truth: Truth = "unknown"
    cost: int | float | None = None
    count: int | None = None
    evidence: dict[str, Evidence | None] = field(default_factory=no_evidence)
    solution: str | None = None
    """The best solution that the checker accepted."""
    reason: str | None = None
    """Why it is unsolvable, undecided or in conflict."""
    note: str | None = None
    """How it was generated."""
    resource: str | None = None
    """Its key in `Results.resources`."""
    runs: list[Run] = field(default_factory=list)
    question: Question | None = None
    """Only for a puzzle from a file, which its readers do not run."""
    best: int | float | None = None
    """The cost of `solution`, where the question is the cheapest answer."""
    bound: int | float | None = None
    """No answer is cheaper, on the word of a model that nothing refutes."""
    known: Known | None = None
    size: str | None = None
    """The size that was asked of the generator."""
    drawings: dict[str, str] | None = None
    """Of a puzzle's file, its picture of each answer, and under "" of the instance."""


@dataclass
class Results:
    puzzle: str
    settings: Settings
    environment: dict[str, Any] = field(default_factory=dict)
    resources: dict[str, dict[str, Any]] = field(default_factory=dict)
    preparation: dict[str, float] = field(default_factory=dict)
    """Each solver's one-off seconds: imports, compiling, indexes, tables."""
    instances: list[InstanceResult] = field(default_factory=list)
    planned: int | None = None
    """The number of instances asked for."""
    interrupted: bool = False
    fingerprint: str | None = None
    """Of the instances, settings and solver files, for `--resume`."""
    adapter: dict[str, str] = field(default_factory=dict)
    """How each outside solver was called and read."""
    connection: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The same, in a file of version 1.1."""
    digests: dict[str, str] = field(default_factory=dict)
    """A hash of each outside solver's files, since one name may stand for two programs."""

    @property
    def stored(self) -> dict[str, Stored]:
        return {**self.connection, **self.adapter}

    @property
    def complete(self) -> bool:
        return not self.interrupted and len(self.instances) >= (self.planned or 1)

    @property
    def idle(self) -> list[str]:
        """Solvers that the user named and that finished no instance."""
        done = {run.solver for each in self.instances for run in each.runs if run.finished}
        return [solver for solver in self.settings.required if solver not in done]

    @property
    def verdict(self) -> Verdict:
        verdicts = {instance.verdict for instance in self.instances}
        if "disagree" in verdicts:
            return "disagree"
        return "agree" if verdicts == {"agree"} and self.complete and not self.idle else "undecided"

    @property
    def exit_code(self) -> Exit:
        return {"agree": Exit.OK, "disagree": Exit.WRONG, "undecided": Exit.UNDECIDED}[self.verdict]
