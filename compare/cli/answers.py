"""How `solve` prints its answers."""

import argparse
import sys
from typing import Any

from compare.cli.terminal import show, tell, wrap
from compare.harness.campaign.runner import Runner
from compare.harness.judging.saving import MEANINGS
from compare.harness.process.job import Listeners
from compare.harness.results.exhibits import complaint
from compare.harness.results.model import Exit, InstanceResult, Run, worst
from puzzles.record import Case
from puzzles.solving import Step
from puzzles.source import SEPARATOR
from puzzles.wording import plural

_DEEPEST_INDENT = 20


class Printer:
    """Pictures on a terminal, text forms in a pipe. Explanations go to standard error."""

    def __init__(self, runner: Runner, args: argparse.Namespace) -> None:
        self.puzzle = runner.puzzle
        self.args = args
        self.drawing = sys.stdout.isatty()
        self.exit_code = Exit.OK
        self._printed = False
        self._proof = "a DRAT proof" if runner.specs[0].family == "model" else "a search tree"
        counting = args.count_solutions and not args.all
        lines = self.puzzle.question == "shortest" or self.puzzle.one_line or counting
        self._separated = self.puzzle.question == "all" or not lines

    def listeners(self, case: Case[Any]) -> Listeners:
        def emit(solution: str) -> None:
            if fault := self.puzzle.check(case.instance, solution).fault:
                tell(f"{case.name}: a solution is wrong: {fault}")
                self.exit_code = Exit.WRONG
            else:
                self._put(self._rendered(case, solution))

        def trace(step: Step) -> None:
            show(" " * min(step.depth, _DEEPEST_INDENT) + step.text)

        return Listeners(emit if self.args.all else None, trace if self.args.trace else None)

    def print(self, case: Case[Any], result: InstanceResult) -> None:
        run = result.runs[0]
        if not run.stands:
            tell(f"{case.name}: {complaint(run)}")
            self.exit_code = worst([self.exit_code, Exit.WRONG if run.failed else Exit.UNDECIDED])
            if not self.args.all:
                self._put("wrong" if run.wrong else run.status)
            return
        reason = result.reason if result.truth == "unsolvable" else run.message
        proof = self._proved(run, result) if self.args.certify else None
        if self.puzzle.under_test and result.verdict == "undecided":
            tell(wrap(f"{case.name}: on the word of {run.solver} alone; {result.reason}"))
        if run.status == "unsolvable" and reason and reason != proof:
            tell(wrap(f"{case.name}: " + reason))
        if proof:
            tell(f"{case.name}: {proof}")
        if self.args.all and run.answer is not None:
            tell(f"{case.name}: {plural(run.count or 0, 'solution')}")
        elif self.args.count_solutions and not self.args.all:
            self._put(str(run.count or 0))
        elif run.answer is None:
            self._put("unsolvable")
        elif self.args.steps:
            self._put("\n\n".join(self.puzzle.steps(case.instance, run.answer)) + "\n")
        else:
            self._put(self._rendered(case, run.answer))

    def _proved(self, run: Run, result: InstanceResult) -> str | None:
        if run.proved:
            return f"{self._proof} was checked: {', '.join(MEANINGS[it] for it in run.proved)}"
        if result.verdict == "undecided":
            return run.message or f"not proved: {result.reason}"
        if result.truth == "unsolvable":
            return None  # its reason is the proof
        claims = [it for it in ("cost", "count") if result.evidence[it] == "certificate"]
        return f"checked: {MEANINGS[claims[0]]}" if claims else "the answer needs no proof"

    def _rendered(self, case: Case[Any], solution: str) -> str:
        return self.puzzle.draw(case.instance, solution) if self.drawing else solution

    def _put(self, text: str) -> None:
        if self.args.json == "-":
            return
        if self._printed and (self.drawing or self._separated):
            show("" if self.drawing else SEPARATOR)
        self._printed = True
        show(text)
        sys.stdout.flush()
