"""From what an outside solver printed to its claims."""

import re
from typing import Any

from compare.harness.results.attempt import Attempt
from puzzles.record import Options, Puzzle

_GAVE_UP = re.compile(r"\s*(gave[ -]up|timeout|unknown)\s*", re.IGNORECASE)


class Reader:
    def __init__(self, puzzle: Puzzle[Any], options: Options) -> None:
        self._puzzle = puzzle
        self._options = options

    def interpret(self, instance: object, attempt: Attempt) -> Attempt:
        run = attempt.run
        if attempt.output is not None:
            if _GAVE_UP.fullmatch(attempt.output):
                run.status = "gave-up"
            else:
                run.answer = self._puzzle.read_answer(instance, attempt.output, self._options)
                run.status = "unsolvable" if run.answer is None else "solved"
            run.optimal = run.status == "solved" and self._puzzle.question in (
                "shortest",
                "cheapest",
            )
        if attempt.printed and self._holds_solution(instance, attempt.printed):
            run.message = "it prints a solution; a function must return it, or be run with cmd:"
        return attempt

    def conventions(self, instance: object, attempt: Attempt) -> set[str]:
        """Each other convention under which the output is right."""
        if attempt.output is None:
            return set()
        return self._puzzle.other_conventions(instance, attempt.output, self._options)

    def _holds_solution(self, instance: object, output: str) -> bool:
        answer = self._puzzle.read_answer(instance, output, self._options)
        return answer is not None and self._puzzle.check(instance, answer).fault is None
