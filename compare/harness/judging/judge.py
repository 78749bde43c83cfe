"""From runs to a verdict.

Only evidence makes a run wrong, never a majority. A claim is settled by a witness, a certificate,
or consensus: no dissent, and the same claim from sound solvers of two families. A published
value counts as a family.
"""

from collections.abc import Iterable, Sequence

from compare.harness.judging import costs, published, under_test
from compare.harness.judging.hearing import Hearing, JudgeError
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import InstanceResult
from puzzles.errors import excerpt

__all__ = ["Judge", "JudgeError"]


class Judge(Hearing):
    """Judges one instance. It fills in each run's `cost` and `wrong`."""

    def judge(self, attempts: Sequence[Attempt], found: Iterable[str] = ()) -> InstanceResult:
        """`found` are solutions from elsewhere. Those that pass the check are witnesses too."""
        self.result.runs = [attempt.run for attempt in attempts]
        listers = under_test.take_yields(self, attempts) if self.puzzle.under_test else []
        for attempt in attempts:
            self.check_answers(attempt)
        self.first_fault(found)
        self.admit_known_solutions()
        if self.puzzle.under_test:
            under_test.search_with_check(self, listers)
            under_test.refute_short_lists(self, listers)
        published.admit(self)
        self.settle_truth()
        if self.puzzle.question in ("shortest", "cheapest") and self.witnesses:
            costs.settle_cost(self)
        elif self.puzzle.question == "all":
            self.refute_missed()
        for run in self.standing():
            if run.length_only:
                costs.settle_bare_length(self, run)
        if self.puzzle.question == "all" or self.settings.count_solutions:
            self.settle_count()
        published.weigh(self)
        if self.puzzle.under_test:
            under_test.explain_models(self, attempts)
        self.conclude()
        return self.result

    def admit_known_solutions(self) -> None:
        certificate = self.certificate
        for known in (self.case.witness, certificate.witness if certificate else None):
            if known is not None and (fault := self.first_fault(self.solutions_in(known))):
                raise JudgeError(f"{self.case.name}: a known solution fails the check: {fault}")
        if self.witnesses and certificate and not certificate.solvable:
            raise JudgeError(f"{self.case.name}: a solution checks, yet {certificate.reason}")

    def settle_truth(self) -> None:
        result, certificate = self.result, self.certificate
        deniers = [run for run in result.runs if run.status == "unsolvable"]
        refutation = None
        if self.witnesses:
            result.truth, result.evidence["truth"] = "solved", "witness"
            every = self.puzzle.question == "all"
            result.solution = "\n".join(self.witnesses.values()) if every else self.best_solution()
            refutation = "the checker accepts a solution"
        elif certificate:
            result.truth = "solved" if certificate.solvable else "unsolvable"
            result.evidence["truth"], result.reason = "certificate", certificate.reason
            refutation = certificate.reason if certificate.solvable else None
        elif evidence := self.support("truth", deniers, published.counts(self.known, 0)):
            result.truth, result.evidence["truth"] = "unsolvable", evidence
        elif deniers:
            self.open.append("that there is no solution")
        for run in deniers if refutation else ():
            did = "leaves it unfinished" if run.answer else "says unsolvable"
            run.wrong = f"it {did}, but {refutation}"
        for run in result.runs if refutation else ():
            if run.unread is not None:
                run.wrong = f"it gives no answer, but {refutation}"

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
        elif evidence := self.support("count", counters, published.counts(self.known, *counts)):
            result.count, result.evidence["count"] = counts.pop(), evidence
        elif counts:
            self.open.append(f"that the number of solutions is {counts.pop()}")

    def conclude(self) -> None:
        result = self.result
        if self.conflict or any(run.failed for run in result.runs):
            result.verdict = "disagree"
            result.reason = self.conflict or self.remark or result.reason
        elif not any(run.finished for run in result.runs):
            answered = any(run.answer for run in result.runs)
            result.reason = result.reason or f"no solver {'finished' if answered else 'answered'}"
        elif self.open and self.obstacle:
            result.reason = self.obstacle
        elif self.open and self.puzzle.under_test:
            result.reason = f"it takes both a model and a search to confirm {self.open[0]}"
        elif self.open:
            result.reason = (
                f"no certificate and no second family of solvers confirms {self.open[0]}"
            )
        else:
            result.verdict = "agree"
