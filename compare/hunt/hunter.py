"""The hunt: rounds over the puzzle's kinds of case, until a failure or the end of the budget."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from compare.harness.campaign.generating import oracle
from compare.harness.campaign.runner import Runner
from compare.harness.process.child import Cancelled
from compare.harness.results.exhibits import complaint
from compare.hunt import saved
from compare.hunt.findings import FEWEST_CASES, Finding, Label, Plan, Trial, Validation
from compare.hunt.referee import Referee, Ruling
from compare.hunt.shrink import Shrinking
from puzzles.record import Case, Kind
from puzzles.wording import plural

SAVED = "saved cases"
_STRIKES = 2
_QUICK_ROUNDS = 2
"""Rounds before the slow kinds join in."""
_MOST_LEFT_OUT = 50
"""A kind that gives this many unsolvable cases in a row is of no use to --solvable-only."""
_CONVENTION_CASES = 30
"""Answers that must all fit another convention before it is believed."""
_LEAST_SHRINKING_SECONDS = 20.0

_log = logging.getLogger(__name__)


class Hunter:
    def __init__(self, runner: Runner, plan: Plan, earlier: list[Case[Any]]) -> None:
        """`earlier` are saved cases, which run first."""
        self.runner = runner
        self.plan = plan
        self.earlier = earlier
        self.referee = Referee(runner)
        self.validation = Validation(runner.puzzle.name, runner.specs[0].label)
        self._strikes: Counter[str] = Counter()
        self._left_out: Counter[str] = Counter()
        self._answered: list[Ruling] = []
        self._suspect: tuple[str, Ruling] | None = None
        """A wrong answer that another convention would excuse."""
        self._excuses: set[str] = set()
        self._saved_trials = 0

    def hunt(self, on_case: Callable[[float], None] = lambda share: None) -> Validation:
        """`on_case` is told the share of the hunt that is done."""
        self.referee.began = time.monotonic()
        settings = self.runner.settings
        kinds = self.runner.puzzle.hunt(settings.options, settings.seed, oracle(self.runner))
        self.validation.kinds = [SAVED] * bool(self.earlier) + [kind.name for kind in kinds]
        for kind, case in self._schedule(kinds):
            ruling = self.referee.rule(case, self.plan.solvable_only)
            self._left_out[kind] = 0 if ruling else self._left_out[kind] + 1
            if ruling and self._consider(kind, ruling):
                break
            if kind != SAVED:
                on_case(share := self._share())
                if share >= 1:
                    break
        self._conclude(kinds)
        return self.validation

    def _share(self) -> float:
        if self.plan.cases is None:
            return self.referee.elapsed / self.plan.budget
        return (len(self.validation.trials) - self._saved_trials) / self.plan.cases

    def _schedule(self, kinds: list[Kind[Any]]) -> Iterator[tuple[str, Case[Any]]]:
        for case in self.earlier:
            if self._alive(SAVED):
                yield SAVED, case
        self._saved_trials = len(self.validation.trials)
        taken: Counter[str] = Counter()
        live, rounds = list(kinds), 0
        while live:
            for kind in [kind for kind in live if rounds >= _QUICK_ROUNDS or not kind.slow]:
                before = taken[kind.name]
                for instance in islice(kind.cases, kind.weight):
                    taken[kind.name] += 1
                    yield kind.name, Case(f"{kind.name} {taken[kind.name]}", instance)
                    if not self._alive(kind.name):
                        break
                if taken[kind.name] == before or not self._alive(kind.name):
                    live.remove(kind)
            rounds += 1

    def _alive(self, kind: str) -> bool:
        return self._strikes[kind] < _STRIKES and self._left_out[kind] < _MOST_LEFT_OUT

    def _consider(self, kind: str, ruling: Ruling) -> bool:
        """Note what became of a case. True if the hunt is over."""
        if ruling.label == "pass":
            ruling = self.referee.spot_check(ruling)
            self.validation.cross_checked += any(
                run.solver == self.runner.entry.model and run.stands
                for run in ruling.result.runs[1:]
            )
        label = ruling.label
        if ruling.run.message and label == "pass" and self.referee.subject.family == "outside":
            self._note(ruling.run.message)
        if self._is_excused(kind, ruling):
            self._record(kind, ruling, "other convention" if label == "wrong" else label)
            return len(self._answered) >= _CONVENTION_CASES
        self._record(kind, ruling, label)
        if label in ("wrong", "crashed"):
            self._accuse(kind, ruling)
        elif self._suspect and not self._excuses:
            self._accuse(*self._suspect)
        elif label != "pass":
            self._report(kind, ruling)
        return self.validation.gravest.label in ("wrong", "crashed", "reference fault")

    def _record(self, kind: str, ruling: Ruling, label: Label) -> None:
        self.validation.trials.append(Trial(kind, label, ruling.run.seconds))

    def _note(self, note: str) -> None:
        if note not in self.validation.notes:
            self.validation.notes.append(note)

    def _is_excused(self, kind: str, ruling: Ruling) -> bool:
        """Whether some answers are wrong, but one other convention makes them all right."""
        if not ruling.run.finished:
            return False
        if len(self._answered) < _CONVENTION_CASES:
            self._answered.append(ruling)
        if self._suspect:
            self._excuses &= self._conventions(ruling)
        elif ruling.label == "wrong":
            self._suspect = kind, ruling
            self._excuses = self._conventions(ruling)
            for earlier in self._answered if self._excuses else ():
                self._excuses &= self._conventions(earlier)
        return bool(self._excuses)

    def _conventions(self, ruling: Ruling) -> set[str]:
        return self.runner.reader.conventions(ruling.case.instance, ruling.attempts[0])

    def _accuse(self, kind: str, ruling: Ruling) -> None:
        self._excuses = set()
        seconds = max(self.plan.budget, _LEAST_SHRINKING_SECONDS)
        try:
            shrinking = Shrinking(self.referee, ruling, self.plan.solvable_only)
            ruling, steps = shrinking.smallest(seconds)
            ruling = self.referee.cross_check(ruling)
        except (KeyboardInterrupt, Cancelled):
            path = self._save(ruling)
            where = f"the case is saved as {path}, but " if path else "the case is "
            _log.warning(f"{complaint(ruling.run)}\n{where}not shrunk")
            raise
        run = ruling.run
        if run.wrong and self._conventions(ruling):
            run.message = None  # its other answers rule that convention out
        detail = run.wrong or run.message or ""
        finding = Finding(ruling.label, detail, kind, ruling.case, ruling.result, steps)
        self.validation.findings.append(finding)
        finding.saved = self._save(ruling)

    def _save(self, ruling: Ruling, subfolder: str = "") -> Path | None:
        """A folder that cannot be written must not cost the finding."""
        if self.plan.out is None:
            return None
        try:
            return saved.save(self.runner, self.plan.out / subfolder, ruling.case, ruling.result)
        except OSError as error:
            self._note(f"the case could not be saved in {self.plan.out}: {error.strerror}")
            return None

    def _report(self, kind: str, ruling: Ruling) -> None:
        """A case that shows nothing wrong and nothing right. The first of each sort is kept."""
        label, result = ruling.label, ruling.result
        if not ruling.run.finished:
            self._strikes[kind] += 1
            if self._strikes[kind] == _STRIKES:
                self.validation.dropped.append(kind)
        if any(finding.label == label for finding in self.validation.findings):
            return
        detail = ruling.run.message or "it gave no answer"
        if label == "unsettled":
            detail = result.reason or "the references did not settle it"
        elif label == "reference fault":
            detail = next(complaint(run) for run in result.runs if run.failed)
        finding = Finding(label, detail, kind, ruling.case, result)
        self.validation.findings.append(finding)
        if label != "gave up":
            finding.saved = self._save(ruling, "slow")

    def _conclude(self, kinds: list[Kind[Any]]) -> None:
        validation = self.validation
        validation.seconds = self.referee.elapsed
        if self._suspect and self._excuses:
            detail = "; ".join(sorted(self._excuses))
            validation.findings.append(Finding("other convention", detail))
        passed = validation.covered
        unreached = [
            kind.name
            for kind in kinds
            if not (kind.slow or passed[kind.name] or self._left_out[kind.name])
        ]
        out_of_time = self.plan.cases is None and self._share() >= 1 and unreached
        if not validation.findings and (passed.total() < FEWEST_CASES or out_of_time):
            detail = (
                f"only {plural(passed.total(), 'case')} passed; give it a larger --budget or -n"
            )
            validation.findings.append(Finding("too few cases", detail))
