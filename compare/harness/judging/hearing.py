"""The state of one instance's judgement, and whose word counts in it."""

from collections.abc import Iterable, Mapping
from typing import Any

from compare.harness.judging.examiner import Examiner
from compare.harness.results.model import Evidence, InstanceResult, Run, Settings
from compare.harness.specs import Builtin, Spec
from puzzles.record import Case, Certificate, Known, Puzzle


class JudgeError(Exception):
    """The judge's own evidence contradicts itself."""


class Hearing(Examiner):
    def __init__(
        self,
        puzzle: Puzzle[Any],
        case: Case[Any],
        certificate: Certificate | None,
        settings: Settings,
        specs: Mapping[str, Spec],
    ) -> None:
        super().__init__(puzzle, case, settings)
        self.certificate = certificate
        self.specs = specs
        self.result = InstanceResult(case.name, puzzle.text(case.instance), note=case.note)
        self.result.question = puzzle.question if puzzle.under_test else None
        self.open: list[str] = []
        """Claims that are not settled."""
        self.obstacle: str | None = None
        """Why they are not, if it is for more than the want of a second opinion."""
        self.conflict: str | None = None
        self.remark: str | None = None
        """What to know of the evidence, if a run fails."""

    @property
    def known(self) -> Known | None:
        """The published value, unless it is refuted."""
        known = self.result.known
        return known if known and not known.wrong else None

    def standing(self) -> list[Run]:
        return [run for run in self.result.runs if run.stands]

    def is_model(self, run: Run) -> bool:
        return self.specs[run.solver].family == "model"

    def cost_of(self, solution: str) -> float:
        return self.checked[solution].cost or 0

    def best_solution(self) -> str | None:
        return min(self.witnesses.values(), key=self.cost_of, default=None)

    def is_sound(self, run: Run) -> bool:
        spec = self.specs[run.solver]
        if self.puzzle.under_test and isinstance(spec, Builtin):
            doubt = self.puzzle.doubt(spec.solver.name)
            if doubt:
                self.obstacle = f"the word of {run.solver} settles nothing, since {doubt}"
                return False
        return not spec.unsound

    def support(self, claim: str, runs: Iterable[Run], is_published: bool) -> Evidence | None:
        """What these runs, which all make one claim, establish between them."""
        runs = list(runs)
        if self.puzzle.under_test and len({run.solver for run in runs}) + is_published < 2:
            return None  # A proof shows what the clauses allow, and a user's own may be wrong.
        sound = [run for run in runs if self.is_sound(run)]
        seconded = not self.puzzle.under_test or len({it.solver for it in sound}) + is_published > 1
        if seconded and any(claim in run.proved for run in sound):
            return "certificate"
        families = {self.specs[run.solver].family for run in sound}
        return "consensus" if len(families) + is_published > 1 else None

    def gap_for(self, run: Run) -> float:
        """A model is allowed none."""
        return 0 if self.is_model(run) else self.puzzle.gap(self.settings.options)
