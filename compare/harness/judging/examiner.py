"""Puts each solution before the puzzle's checker, once, and keeps those that pass as witnesses."""

from collections.abc import Iterable
from typing import Any

from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Settings
from puzzles.record import Case, Checked, Puzzle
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
