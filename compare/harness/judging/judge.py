"""From runs to a verdict.

Only evidence makes a run wrong, never a majority. A claim is settled by a witness, a certificate,
or consensus: no dissent, and the same claim from sound solvers of two families.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import isclose
from typing import Any

from compare.harness.judging.examiner import Examiner
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Evidence, InstanceResult, Run, Settings
from compare.harness.results.summary import price
from compare.harness.specs import Spec
from puzzles.errors import excerpt
from puzzles.record import Case, Certificate, Puzzle

_MISSING = "the model is missing a constraint: it allows an answer that check rejects"
_SPARE = "the model has a spare constraint: it forbids an answer that check accepts"


class JudgeError(Exception):
    """The judge's own evidence contradicts itself."""


def _at_most(cost: float | None, limit: float) -> bool:
    """Sums of fractions differ in their last digits with the order of their terms."""
    assert cost is not None
    inexact = isinstance(cost, float) or isinstance(limit, float)
    return cost <= limit or (inexact and isclose(cost, limit, rel_tol=1e-9, abs_tol=1e-12))


class Judge(Examiner):
    """Judges one instance. It fills in each run's `cost` and `wrong`."""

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
        self.conflict: str | None = None

    def judge(self, attempts: Sequence[Attempt], found: Iterable[str] = ()) -> InstanceResult:
        """`found` are solutions from elsewhere. Those that pass the check are witnesses too."""
        self.result.runs = [attempt.run for attempt in attempts]
        for attempt in attempts:
            self.check_answers(attempt)
        self.first_fault(found)
        self.admit_known_solutions()
        self.settle_truth()
        if self.puzzle.question in ("shortest", "cheapest") and self.witnesses:
            self.settle_cost()
        elif self.puzzle.question == "all":
            self.refute_missed()
        for run in self.standing():
            if run.length_only:
                self.settle_bare_length(run)
        if self.puzzle.question == "all" or self.settings.count_solutions:
            self.settle_count()
        if self.puzzle.under_test:
            self.explain_models(attempts)
        self.conclude()
        return self.result

    def standing(self) -> list[Run]:
        return [run for run in self.result.runs if run.stands]

    def admit_known_solutions(self) -> None:
        certificate = self.certificate
        for known in (self.case.witness, certificate.witness if certificate else None):
            if known is not None and (fault := self.first_fault(self.solutions_in(known))):
                raise JudgeError(f"{self.case.name}: a known solution fails the check: {fault}")
        if self.witnesses and certificate and not certificate.solvable:
            raise JudgeError(f"{self.case.name}: a solution checks, yet {certificate.reason}")

    def support(self, claim: str, runs: Iterable[Run]) -> Evidence | None:
        """What these runs, which all make one claim, establish between them."""
        sound = [run for run in runs if not self.specs[run.solver].unsound]
        # A proof shows what the clauses allow. A user's own may be wrong, so it needs a seconder.
        seconded = not self.puzzle.under_test or len({run.solver for run in sound}) > 1
        if seconded and any(claim in run.proved for run in sound):
            return "certificate"
        return "consensus" if len({self.specs[run.solver].family for run in sound}) > 1 else None

    def settle_truth(self) -> None:
        result, certificate = self.result, self.certificate
        deniers = [run for run in result.runs if run.status == "unsolvable"]
        refutation = None
        if self.witnesses:
            result.truth, result.evidence["truth"] = "solved", "witness"
            valid = list(self.witnesses.values())
            best = min(valid, key=lambda solution: self.checked[solution].cost or 0)
            result.solution = "\n".join(valid) if self.puzzle.question == "all" else best
            refutation = "the checker accepts a solution"
        elif certificate:
            result.truth = "solved" if certificate.solvable else "unsolvable"
            result.evidence["truth"], result.reason = "certificate", certificate.reason
            refutation = certificate.reason if certificate.solvable else None
        elif evidence := self.support("truth", deniers):
            result.truth, result.evidence["truth"] = "unsolvable", evidence
        elif deniers:
            self.open.append("that there is no solution")
        for run in deniers if refutation else ():
            run.wrong = f"it says unsolvable, but {refutation}"
        for run in result.runs if refutation else ():
            if run.unread is not None:
                run.wrong = f"it gives no answer, but {refutation}"

    def settle_cost(self) -> None:
        result = self.result
        best = min(self.checked[solution].cost or 0 for solution in self.witnesses.values())
        exact = self.certificate.cost if self.certificate else None
        if exact is not None and best < exact:
            raise JudgeError(f"{self.case.name}: {best} moves check, yet the table says {exact}")
        for run in self.standing():
            if run.optimal:
                run.wrong = self.excess(run, best)
        claimants = [
            run for run in self.standing() if run.optimal and _at_most(best, run.cost or 0)
        ]
        evidence = self.support("cost", (run for run in claimants if _at_most(run.cost, best)))
        if exact == best:
            evidence = "certificate"
        elif best == 0 and self.puzzle.question == "shortest":
            evidence = "witness"
        if evidence:
            result.cost, result.evidence["cost"] = best, evidence
        elif claimants and not self.support("cost", claimants):  # else they concur within the gap
            less = "path is shorter" if self.puzzle.question == "shortest" else "answer is cheaper"
            self.open.append(f"that no {less} than {price(result, best)}")

    def excess(self, run: Run, best: float) -> str | None:
        """Why the run's cost is too high, if it is. A model is allowed no gap."""
        is_model = self.specs[run.solver].family == "model"
        gap = 0 if is_model else self.puzzle.gap(self.settings.options)
        if _at_most(run.cost, best + gap * abs(best) if gap else best):
            return None
        if self.puzzle.question == "shortest":
            return f"its path has {price(self.result, run.cost)}, but a checked one has {best}"
        beyond = f", which is beyond the gap of {100 * gap:g}%" if gap else ""
        return f"its answer costs {run.cost}, but a checked one costs {best}{beyond}"

    def settle_bare_length(self, run: Run) -> None:
        """A length with no path claims that a path so long exists, and perhaps no shorter one."""
        result, certificate, length = self.result, self.certificate, run.cost or 0
        claim = f"it claims {price(result, length)}"
        if certificate and certificate.cost is not None:
            result.cost, result.evidence["cost"] = certificate.cost, "certificate"
        if certificate and not certificate.solvable:
            run.wrong = f"{claim}, but {certificate.reason}"
        elif result.cost is not None:
            if length < result.cost or (run.optimal and length > result.cost):
                run.wrong = f"{claim}, but the shortest path has {result.cost}"
        elif all(length < (self.checked[path].cost or 0) for path in self.witnesses.values()):
            self.open.append(f"that a path of {price(result, length)} exists")

    def refute_missed(self) -> None:
        for run in self.standing():
            given = self.identities(self.solutions_in(run.answer)) if run.answer else set()
            if missed := [text for key, text in self.witnesses.items() if key not in given]:
                run.wrong = f"it misses a checked answer: {excerpt(missed[0], 200)}"

    def settle_count(self) -> None:
        result, limit = self.result, self.settings.count_solutions
        if result.truth == "unsolvable":
            result.count, result.evidence["count"] = 0, result.evidence["truth"]
        if not self.witnesses:
            return
        seen = min(len(self.witnesses), limit or len(self.witnesses))
        exact = self.certificate.count if self.certificate else None
        if exact is not None and seen > exact:
            raise JudgeError(
                f"{self.case.name}: {seen} solutions check, yet the proof says {exact}"
            )
        for run in self.standing():
            if run.count is not None and exact not in (None, run.count):
                run.wrong = f"it counts {run.count}, but a checked proof shows exactly {exact}"
            elif run.count is not None and run.count < seen:
                run.wrong = f"it counts {run.count}, but the checker accepts {seen} distinct ones"
            elif run.count is not None and limit and run.count > limit:
                run.wrong = f"it counts {run.count}, which is more than the limit of {limit}"
        counters = [run for run in self.standing() if run.count is not None]
        counts = {run.count for run in counters}
        if seen == limit:
            result.count, result.evidence["count"] = seen, "witness"
        elif exact is not None:
            result.count, result.evidence["count"] = exact, "certificate"
        elif len(counts) > 1:
            claims = dict.fromkeys(f"{run.solver} {run.count}" for run in counters)
            self.conflict = f"the counts conflict: {', '.join(claims)}"
        elif evidence := self.support("count", counters):
            result.count, result.evidence["count"] = counts.pop(), evidence
        elif counts:
            self.open.append(f"that the number of solutions is {counts.pop()}")

    def explain_models(self, attempts: Sequence[Attempt]) -> None:
        """A wrong model has either given an answer that is none, or missed one that is."""
        for attempt in attempts:
            run = attempt.run
            if run.wrong and self.specs[run.solver].family == "model":
                given = filter(None, [run.answer, *(attempt.solutions or ())])
                run.message = _MISSING if self.first_fault(given) else _SPARE

    def conclude(self) -> None:
        result = self.result
        if self.conflict or any(run.failed for run in result.runs):
            result.verdict = "disagree"
            result.reason = self.conflict or result.reason
        elif not any(run.finished for run in result.runs):
            result.reason = result.reason or "no solver answered"
        elif self.open and self.puzzle.under_test:
            result.reason = f"it takes both a model and a search to confirm {self.open[0]}"
        elif self.open:
            result.reason = (
                f"no certificate and no second family of solvers confirms {self.open[0]}"
            )
        else:
            result.verdict = "agree"
