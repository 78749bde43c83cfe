"""Runs a SAT engine on a formula: solutions, counts and proofs."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from pysat.solvers import Solver

from encoders.booleans import Assignment
from encoders.cnf import Formula
from encoders.tally import BudgetSpent, Tally
from puzzles.errors import InputError, excerpt
from puzzles.solving import Claim, Outcome, Proof, Request


class Search:
    """One engine on one formula, which may gain clauses between solutions."""

    def __init__(
        self, formula: Formula, engine: str, *, budget: int | None = None, with_proof: bool = False
    ) -> None:
        self.formula = formula
        self.budget = budget
        """The conflicts that each call may take before it raises BudgetSpent."""
        self.solver = Solver(engine, with_proof=with_proof)
        if engine.startswith("cadical"):
            # Its first guesses at a whole assignment are left out of its count of work.
            self.solver.configure({"lucky": 0})
        self._loaded = 0
        # PySAT takes over SIGINT whenever it solves on the main thread.
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._thread.shutdown()
        self.solver.delete()

    @property
    def work(self) -> int:
        return int(self.solver.accum_stats()["propagations"])

    def solve(self) -> Assignment | None:
        """None only if the formula is unsatisfiable."""
        self._load()
        if self.budget is not None:
            self.solver.conf_budget(self.budget)
        call = self.solver.solve if self.budget is None else self.solver.solve_limited
        satisfiable = self._thread.submit(call).result()
        if satisfiable is None:
            raise RuntimeError("the engine gave no answer") if self.budget is None else BudgetSpent
        return set(self.solver.get_model()) if satisfiable else None

    def solutions(self, own: Sequence[int]) -> Iterator[Assignment]:
        """Every solution, as told apart by which of the `own` variables are true.

        Each is blocked in the formula when the next is asked for. No solution's true `own`
        variables may be a proper subset of another's, as holds when they are one-of-n choices.
        """
        while (true := self.solve()) is not None:
            yield true
            self.formula.clause([-variable for variable in own if variable in true])

    def _load(self) -> None:
        add = self.solver.solver.add_clause
        for clause in self.formula.clauses[self._loaded :]:
            add(clause)
        self._loaded = len(self.formula.clauses)


def refute(formula: Formula, claim: Claim, engine: str) -> Proof:
    """Prove an unsatisfiable formula so.

    A new engine does it in one call, since DRAT has no step for a clause added between calls. The
    search that found the answer, and its work, are then the same with or without a proof.
    """
    with Search(formula, engine, with_proof=True) as search:
        if search.solve() is not None:
            raise RuntimeError(f"{engine} satisfied a formula that it had called unsatisfiable")
        return Proof(claim, formula.clauses, search.solver.get_proof())


def conclude(tally: Tally, formula: Formula, engine: str) -> Outcome:
    """The outcome once the tally is full or the formula, with its answers blocked, is refuted."""
    if tally.full or not tally.request.certify:
        return tally.outcome()
    return tally.outcome((refute(formula, "count" if tally.answers else "truth", engine),))


def answer(
    formula: Formula,
    own: Sequence[int],
    decode: Callable[[Assignment], str],
    request: Request,
    engine: str,
) -> Outcome:
    """Solve or count a complete model. `own` is as in `Search.solutions`."""
    tally = Tally(request)
    with Search(formula, engine) as search:
        tally.take(map(decode, search.solutions(own)))
        tally.work = search.work
    return conclude(tally, formula, engine)


def check_suffix(suffix: str) -> None:
    if suffix.lower() not in (".cnf", ".dimacs"):
        raise InputError(f"sat writes .cnf or .dimacs files, not {excerpt(suffix)}")
