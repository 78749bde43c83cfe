"""Puts each solution before the puzzle's checker, once, and keeps those that pass as witnesses."""

from collections import Counter
from collections.abc import Iterable
from math import inf
from typing import Any

from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Settings
from puzzles.errors import excerpt
from puzzles.record import MOST_YIELDS, Case, Checked, Puzzle
from puzzles.wording import plural

LONGEST_KEPT_ANSWER = 20_000
"""Of an answer that the checker rejects."""


class Examiner:
    def __init__(self, puzzle: Puzzle[Any], case: Case[Any], settings: Settings) -> None:
        self.puzzle = puzzle
        self.case = case
        self.settings = settings
        self.checked: dict[str, Checked] = {}
        self.witnesses: dict[str, str] = {}
        """Every distinct solution that the checker accepted, by identity."""

    def check(self, solution: str) -> Checked:
        if solution not in self.checked:
            checked = self.checked[solution] = self.puzzle.check(self.case.instance, solution)
            if checked.fault is None:
                self.witnesses.setdefault(checked.identity or solution, solution)
        return self.checked[solution]

    def identities(self, solutions: Iterable[str]) -> set[str]:
        return {self.check(solution).identity or solution for solution in solutions}

    def first_fault(self, solutions: Iterable[str]) -> str | None:
        """Checks them all: a valid one is a witness even beside a broken one."""
        return next(filter(None, [self.check(solution).fault for solution in solutions]), None)

    def solutions_in(self, answer: str | None) -> list[str]:
        if self.puzzle.question == "all":
            return (answer or "").splitlines() or [""]
        return [answer or ""]

    def check_answers(self, attempt: Attempt) -> None:
        run = attempt.run
        run.wrong = attempt.fault
        run.optimal = run.optimal and not self.settings.any_length
        # An optimiser that was stopped keeps the best answer that it had.
        is_kept = self.puzzle.under_test and run.answer is not None
        if not (run.status == "solved" or is_kept) or run.length_only:
            return
        solutions = self.solutions_in(run.answer)
        run.wrong = attempt.fault or self.first_fault(solutions)
        if run.wrong:
            run.answer = (run.answer or "")[:LONGEST_KEPT_ANSWER]
            return
        run.cost = self.check(solutions[0]).cost
        if self.puzzle.question == "all":
            run.count = len(self.identities(solutions))
        elif attempt.solutions is not None and run.count is not None:
            distinct = len(self.identities(attempt.solutions))
            if fault := self.first_fault(attempt.solutions):
                run.wrong = f"a solution that it counted is not one: {fault}"
            elif distinct < run.count:
                run.wrong = (
                    f"it counts {plural(run.count, 'solution')}, but lists {distinct} distinct"
                )

    def take_yields(self, attempt: Attempt, yielded: list[str]) -> None:
        """A solver that yields claims to give every solution once; or, with costs, a cheapest."""
        run, limit = attempt.run, self.settings.count_solutions
        checked = {solution: self.check(solution) for solution in yielded}
        is_whole = len(yielded) < MOST_YIELDS
        run.answer = min(checked, key=lambda it: (not checked[it].fault, checked[it].cost or 0))
        if checked[run.answer].fault:
            return
        if not is_whole:
            run.message = f"it was stopped after {MOST_YIELDS:,} solutions"
        if self.puzzle.question != "any":
            run.status = run.status if is_whole else "gave-up"
            return
        if is_whole or len(yielded) >= (limit or inf):
            run.count = min(len(yielded), limit or len(yielded))
        times = Counter(checked[solution].identity or solution for solution in yielded)
        [(commonest, most)] = times.most_common(1)
        if most > 1:
            attempt.fault = f"it yields one solution more than once: {excerpt(commonest, 200)}"
