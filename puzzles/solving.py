"""What a built-in solver is asked, what it answers, and how it is declared.

A solver is a module with these functions. `settings` are its declared settings, as keywords.

    def solve(instance, request: Request, **settings) -> Outcome
    def prepare(instance, request: Request, **settings) -> None       (optional)
    def export(instance, request: Request, suffix: str) -> bytes      (optional: the model)

`prepare` runs before every `solve`, off the clock. It does one-off work (compiling, indexing a word
list, building tables) and remembers it, so that a second call costs microseconds. `solve` must work
without it. No search state passes between instances. Limits on time and memory are enforced from
outside the process, so a solver never looks at the clock.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Cell = tuple[int, int]
"""Row and column, from 0. Messages count from 1."""

Claim = Literal["truth", "cost", "count"]

Family = Literal["search", "model"]
"""Solvers of one family share code, so only the agreement of two families is evidence."""

Role = Literal["reference", "model", "prover", "refuter", "textbook"]
"""The reference is the quickest, the model gives a second opinion, the prover writes DRAT proofs,
and the textbook search is the one to trace and to take apart. The refuter proves a "no" about as
quickly as it finds it, so it is called in unasked."""


@dataclass(frozen=True)
class Step:
    """One event of a search, for `--trace` and for replay on a grid."""

    kind: Literal["choose", "try", "prune", "fail", "jump", "undo", "solution"]
    depth: int
    text: str
    """The event as a short sentence."""
    cells: tuple[Cell, ...] = ()
    """The cells that it is about."""
    values: tuple[str, ...] = ()
    """For `try`, what goes into those cells. It replaces every `try` at this depth or deeper."""


@dataclass(frozen=True)
class Request:
    seed: int = 0
    limit: int | None = None
    """Count solutions, up to this many. None asks for one solution and no count."""
    any_length: bool = False
    """A path need not be shortest."""
    certify: bool = False
    """Attach proofs, if this solver can."""
    budget: int | None = None
    """Give up after about this much work. Every `fast` honours it; others may not."""
    emit: Callable[[str], None] | None = None
    """Called with each solution that is counted, as it is found."""
    trace: Callable[[Step], None] | None = None
    stage: Callable[[str], AbstractContextManager[object]] = nullcontext
    """Encloses code of the user's own, which is named if it breaks a limit."""
    progress: Callable[[str | None, float | None], None] | None = None
    """An optimiser calls it with a better answer, or a higher bound below which no cost lies, or
    both. The last of each is kept if it is stopped."""
    save_as: Path | None = None
    """Where the harness keeps the proofs: a file's name without its suffix."""


@dataclass(frozen=True)
class Proof:
    """A DRAT refutation of a formula that is satisfiable if the claim is false."""

    claim: Claim
    clauses: list[list[int]]
    steps: list[str]


@dataclass(frozen=True)
class Tree:
    """A search that accounts for every solution, for `Puzzle.check_tree`."""

    claim: Claim
    steps: Iterable[str]
    """Lines, which may be read more than once, and need not fit in memory."""


@dataclass(frozen=True)
class Outcome:
    status: Literal["solved", "unsolvable", "gave-up"]
    answer: str | None = None
    """In the puzzle's text form. Where the question is *all*, a line per solution."""
    count: int | None = None
    """min(solutions, limit), and 0 if unsolvable. None if no count was asked for or reached."""
    optimal: bool = False
    """The solver claims that no shorter path exists."""
    work: int | None = None
    """Effort that repeats exactly for one instance and seed: nodes, conflicts."""
    message: str | None = None
    proofs: tuple[Proof | Tree, ...] = ()
    """A claim is proved when it has at least one proof here and all of them check."""
    yielded: list[str] | None = None
    """Every solution that it gave, in order, if it is one that yields them."""


@dataclass(frozen=True)
class Setting:
    """An option of a solver, written `solver:name=value`."""

    name: str
    default: str | int
    help: str
    choices: tuple[str, ...] = ()
    """Empty for a whole number from 0 up."""
    unsound: Mapping[str, str] = field(default_factory=dict)
    """The choices that are known to give wrong answers, each with the reason."""
    ablate: bool = False
    """`--ablate` tries its other sound choices."""


@dataclass(frozen=True)
class Solver:
    """A line in the table of solvers. Declaring one imports nothing heavy."""

    name: str
    module: str
    help: str
    settings: tuple[Setting, ...] = ()
    family: Family = "search"
    roles: tuple[Role, ...] = ()
    default: bool = False
    """It runs when no solver is named."""
    counts: bool = False
    """It honours `Request.limit` and `Request.emit`."""
    traces: bool = False
    certifies: bool = False
    complete: bool = True
    """Given time, it always decides. An incomplete solver may give up."""
    unsound: str | None = None
    """Why it is known to give wrong answers."""
    work: str = "nodes"
    """What `Outcome.work` counts."""
    limits: str | None = None
    """The sizes that it can handle, if fewer than the puzzle allows."""
    libraries: tuple[str, ...] = ()
    """Distributions whose version can change its work count."""
    needs: str | None = None
    """The function that a puzzle's file must have for it."""
    easy: str | None = None
    """A module that gives this solver's answer sooner than its process could start, or None:

        def solve(instance, request: Request) -> Outcome | None

    It runs unguarded, in `compare solve` itself, so it must give up within some 50 ms.
    """
    bulk: str | None = None
    """A module that answers many one-line instances at once, for `compare solve`:

        def solve_lines(lines: bytes, limit: int | None) -> bytes | None

    Whole lines in, a checked answer line for each out. It runs unguarded, on the harness's own
    threads, so it must bound its work to about a second. It returns None past that bound, or if a
    line is not in the plain text form or an answer fails the check; those lines then take the
    ordinary path.
    """
