"""From runs to a verdict.

Only evidence makes a run wrong, never a majority. A claim is settled by a witness, a certificate,
or consensus: no dissent, and the same claim from sound solvers of two families. A published
value counts as a family.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from compare.harness.judging import published
from compare.harness.judging.examiner import Examiner
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Evidence, InstanceResult, Run, Settings
from compare.harness.results.summary import price
from compare.harness.specs import Builtin, Spec
from puzzles.errors import excerpt
from puzzles.record import MOST_YIELDS, Case, Certificate, Puzzle
from puzzles.tolerance import at_most
from puzzles.wording import plural

_MISSING = "the model is missing a constraint: it allows an answer that check rejects"
_SPARE = "the model has a spare constraint: it forbids an answer that check accepts"
_SEARCHED = (
    "no solver gave the right answer: a search with check alone found it. "
    "If it should not be valid, check lacks a rule"
)


class JudgeError(Exception):
    """The judge's own evidence contradicts itself."""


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
        self.known = case.known and replace(case.known, wrong=None)
        self.listers: list[Attempt] = []
        """Those that yielded their solutions, and came to the end of them."""
        self.searched: str | None = None
        """A solution better than any that a solver gave."""
        self.doubt: str | None = None
        """Why a solver's word was not taken."""

    def judge(self, attempts: Sequence[Attempt], found: Iterable[str] = ()) -> InstanceResult:
        """`found` are solutions from elsewhere. Those that pass the check are witnesses too."""
        self.result.runs = [attempt.run for attempt in attempts]
        for attempt in attempts:
            if yielded := self.yields_of(attempt):
                self.take_yields(attempt, yielded)
                if attempt.run.count and len(yielded) < MOST_YIELDS:
                    self.listers.append(attempt)
            self.check_answers(attempt)
        self.first_fault(found)
        self.admit_known_solutions()
        if self.puzzle.under_test:
            self.search_with_check()
        if self.known:
            self.refute_published()
        self.settle_truth()
        self.refute_short_lists()
        if self.puzzle.question in ("shortest", "cheapest") and self.witnesses:
            self.settle_cost()
        elif self.puzzle.question == "all":
            self.refute_missed()
        for run in self.standing():
            if run.length_only:
                self.settle_bare_length(run)
        if self.puzzle.question == "all" or self.settings.count_solutions:
            self.settle_count()
        if self.known and not self.known.wrong:
            self.weigh_published()
        if self.puzzle.under_test:
            self.explain_models(attempts)
        self.conclude()
        return self.result

    def standing(self) -> list[Run]:
        return [run for run in self.result.runs if run.stands]

    def is_model(self, run: Run) -> bool:
        return self.specs[run.solver].family == "model"

    def best_solution(self) -> str | None:
        return min(self.witnesses.values(), key=lambda it: self.checked[it].cost or 0, default=None)

    def yields_of(self, attempt: Attempt) -> list[str] | None:
        """The solutions of a solver that counts are there to bear out its count, and no more."""
        spec = self.specs[attempt.run.solver]
        counts = isinstance(spec, Builtin) and spec.solver.counts
        return attempt.solutions if self.puzzle.under_test and not counts else None

    def admit_known_solutions(self) -> None:
        certificate = self.certificate
        for known in (self.case.witness, certificate.witness if certificate else None):
            if known is not None and (fault := self.first_fault(self.solutions_in(known))):
                raise JudgeError(f"{self.case.name}: a known solution fails the check: {fault}")
        if self.witnesses and certificate and not certificate.solvable:
            raise JudgeError(f"{self.case.name}: a solution checks, yet {certificate.reason}")

    def search_with_check(self) -> None:
        """A user's solvers may share a mistake, so test whatever they say does not exist."""
        runs, best, limit = self.standing(), self.best_solution(), self.settings.count_solutions
        every = bool(self.listers) or any(0 < (run.count or 0) < (limit or 0) for run in runs)
        denied = best is None and any(run.status == "unsolvable" for run in runs)
        if every or denied or (best is not None and self.puzzle.question == "cheapest"):
            self.first_fault(self.puzzle.other_solutions(self.case.instance, best, every))
            found = self.best_solution()
            if found and not (best and at_most(self.cost_of(best), self.cost_of(found))):
                self.searched = found

    def cost_of(self, solution: str) -> float:
        return self.checked[solution].cost or 0

    def refute_published(self) -> None:
        assert self.known
        best = self.best_solution()
        least = None if best is None else self.cost_of(best)
        wrong = published.refutation(self.known, least, len(self.witnesses), self.certificate)
        self.known = self.result.known = replace(self.known, wrong=wrong)

    def is_sound(self, run: Run) -> bool:
        spec = self.specs[run.solver]
        if self.puzzle.under_test and isinstance(spec, Builtin):
            doubt = self.puzzle.doubt(spec.solver.name)
            if doubt:
                self.doubt = f"the word of {run.solver} settles nothing, since {doubt}"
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
            run.wrong = f"it says unsolvable, but {refutation}"
        for run in result.runs if refutation else ():
            if run.unread is not None:
                run.wrong = f"it gives no answer, but {refutation}"

    def settle_cost(self) -> None:
        result = self.result
        best = min(map(self.cost_of, self.witnesses.values()))
        exact = self.certificate.cost if self.certificate else None
        if exact is not None and best < exact:
            raise JudgeError(f"{self.case.name}: {best} moves check, yet the table says {exact}")
        for run in self.standing():
            if run.optimal:
                run.wrong = self.excess(run, best)
        if self.puzzle.question == "cheapest":
            result.best, result.bound = best, self.bound(best)
        claimants = [run for run in self.standing() if run.optimal and at_most(best, run.cost or 0)]
        is_published = published.costs(self.known, best)
        at_best = [run for run in claimants if at_most(run.cost, best)]
        evidence = self.support("cost", at_best, is_published)
        if exact == best:
            evidence = "certificate"
        elif best == 0 and self.puzzle.question == "shortest":
            evidence = "witness"
        if gapped := [run for run in claimants if self.gap_for(run)]:
            floor = self.floor(claimants)
            if floor is None or not all(self.is_within_gap(run, floor) for run in gapped):
                self.open.append("that the cost is within the gap of the least")
            elif evidence and (is_published or at_most(best, floor)):
                result.cost, result.evidence["cost"] = best, evidence
        elif evidence:
            result.cost, result.evidence["cost"] = best, evidence
        elif claimants:
            less = "path is shorter" if self.puzzle.question == "shortest" else "answer is cheaper"
            self.open.append(f"that no {less} than {price(result, best)}")

    def bound(self, best: float) -> float | None:
        """The most that a model has shown every answer to cost."""
        for run in self.result.runs:
            if run.bound is not None and not run.wrong and not at_most(run.bound, best):
                run.wrong = f"its bound is {run.bound}, but a checked answer costs {best}"
        models = (run for run in self.result.runs if self.is_model(run) and not run.wrong)
        shown = [(run, best if run.optimal else run.bound) for run in models]
        return max((it for run, it in shown if it is not None and self.is_sound(run)), default=None)

    def floor(self, claimants: Sequence[Run]) -> float | None:
        """What a gap is measured from. Solvers that are allowed one cannot vouch for each other.

        Where there is nothing better, the file's own `solve` speaks for it, to other solvers.
        """
        known = self.known.cost if self.known and not self.known.wrong else None
        floors = [floor for floor in (self.result.bound, known) if floor is not None]
        own = [run for run in claimants if self.specs[run.solver].family == "search"]
        if floors or any(map(self.is_model, self.result.runs)):
            return max(floors, default=None)
        if own and len(own) < len(claimants) and self.is_sound(own[0]):
            return own[0].cost if own[0].cost == self.result.best else None
        return None

    def gap_for(self, run: Run) -> float:
        """A model is allowed none."""
        return 0 if self.is_model(run) else self.puzzle.gap(self.settings.options)

    def is_within_gap(self, run: Run, least: float) -> bool:
        gap = self.gap_for(run)
        return at_most(run.cost, least + gap * abs(least) if gap else least)

    def excess(self, run: Run, best: float) -> str | None:
        """Why the run's cost is too high, if it is."""
        if self.is_within_gap(run, best):
            return None
        if self.puzzle.question == "shortest":
            return f"its path has {price(self.result, run.cost)}, but a checked one has {best}"
        gap = self.gap_for(run)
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

    def refute_short_lists(self) -> None:
        for attempt in self.listers:
            given = self.identities(attempt.solutions or ())
            missed = [text for key, text in self.witnesses.items() if key not in given]
            if missed and attempt.run.stands:
                yields = f"it yields {plural(len(given), 'solution')}"
                attempt.run.wrong = f"{yields}, and misses a checked one: {excerpt(missed[0], 200)}"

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

    def weigh_published(self) -> None:
        """Nothing refutes it, but it may still conflict with a claim that nothing refutes."""
        known, result, limit = self.known, self.result, self.settings.count_solutions
        assert known
        for run in result.runs:
            if not run.wrong and (clash := published.clash(known, run, self.gap_for(run), limit)):
                self.conflict = f"the row at {known.source} and {run.solver} conflict: {clash}"
                result.cost = result.count = result.evidence["cost"] = result.evidence["count"] = (
                    None
                )
                return
        if known.count and not any(run.count for run in result.runs):
            self.open.append(f"that the number of solutions is {known.count}, as nobody counted")

    def explain_models(self, attempts: Sequence[Attempt]) -> None:
        """A wrong model has either given an answer that is none, or missed one that is."""
        for attempt in attempts:
            run = attempt.run
            if run.wrong and self.is_model(run):
                given = filter(None, [run.answer, *(attempt.solutions or ())])
                run.message = _MISSING if self.first_fault(given) else self.spare(run)

    def spare(self, run: Run) -> str:
        spec = self.specs[run.solver]
        if isinstance(spec, Builtin) and "model" in spec.solver.roles:
            missed = self.witnesses.values() if run.count else [self.best_solution()]
            for solution in filter(None, missed):
                if lines := self.puzzle.forbidding(self.case.instance, solution):
                    where = ", with ".join(f"{it.file}:{it.line}, `{it.text}`" for it in lines[:2])
                    return f"{_SPARE}; see {where}"
        return _SPARE

    def conclude(self) -> None:
        result = self.result
        refuted = (
            self.known
            and self.known.wrong
            and f"the row at {self.known.source} is wrong: {self.known.wrong}"
        )
        if refuted or self.conflict or any(run.failed for run in result.runs):
            result.verdict = "disagree"
            searched = _SEARCHED if self.searched else None
            result.reason = refuted or self.conflict or searched or result.reason
        elif not any(run.finished for run in result.runs):
            result.reason = (
                result.reason
                or f"no solver {'finished' if self.witnesses and result.question else 'answered'}"
            )
        elif self.open and self.puzzle.under_test:
            needed = f"it takes both a model and a search to confirm {self.open[0]}"
            result.reason = self.doubt or needed
        elif self.open:
            result.reason = (
                f"no certificate and no second family of solvers confirms {self.open[0]}"
            )
        else:
            result.verdict = "agree"
