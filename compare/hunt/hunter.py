"""The hunt: every kind of case in turn, to the end of the plan, and then the diagnosis."""

import logging
from collections.abc import Callable
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any

from compare.harness.campaign.generating import oracle
from compare.harness.campaign.runner import Runner
from compare.harness.process.child import Cancelled
from compare.harness.results.exhibits import complaint
from compare.harness.results.model import InstanceResult, Truth
from compare.hunt import advice, saved
from compare.hunt.conventions import Excuses
from compare.hunt.diagnosis import Diagnosis
from compare.hunt.findings import (
    EXIT_CODES,
    FAULTS,
    FEWEST_CASES,
    OTHERS_FAULTS,
    SAVED,
    Finding,
    Plan,
    Trial,
    Validation,
)
from compare.hunt.omissions import Omissions
from compare.hunt.pacing import Pacing
from compare.hunt.referee import Referee, Ruling
from compare.hunt.schedule import Schedule, Turn
from puzzles.errors import joined, option
from puzzles.record import Case
from puzzles.wording import plural

_ROUNDS_AFTER_A_FAULT = 40
"""With no new symptom for this long, a solver that has a bug is spared the rest of its budget."""
_SUBFOLDERS = {"too slow": "slow", "out of memory": "slow", "unsettled": "slow", "gave up": None}
"""Where the cases go that are not to run again by themselves."""

_log = logging.getLogger(__name__)


class Hunter:
    def __init__(self, runner: Runner, plan: Plan, earlier: list[Case[Any]]) -> None:
        """`earlier` are saved cases, which run first."""
        settings = runner.settings
        self.runner = runner
        self.plan = plan
        self.kinds = runner.puzzle.hunt(settings.options, settings.seed, oracle(runner))
        self.referee = Referee(runner, plan)
        self.schedule = Schedule(self.kinds, earlier, plan, self._admits)
        self.diagnosis = Diagnosis(self.referee, self.kinds)
        self.excuses = Excuses(runner)
        names = [SAVED] * bool(earlier) + [kind.name for kind in self.kinds]
        self.validation = Validation(runner.puzzle.name, runner.specs[0].label, kinds=names)
        self.validation.connection = runner.connection
        self.validation.hunter = self if plan.locating else None
        self.pacing = Pacing(self.kinds, settings.timeout)
        self.omissions = Omissions()
        self._has_fault = self._has_bug = False
        self._last_news = 0
        self._clash_seconds: float | None = None
        """The longest that it took to give a wrong answer where the givens clash."""
        self._truths: set[Truth] = set()

    def hunt(self, shrinking: float, on_case: Callable[[float], None]) -> Validation:
        """`shrinking` is the seconds allowed for that. `on_case` gets the share that is done."""
        validation = self.validation
        try:
            self._try_cases(on_case)
            validation.seconds = self.referee.elapsed
            if self.excuses.standing:
                self._excuse()
            elif validation.connection and (doubt := validation.connection.doubt):
                validation.findings.append(Finding("other convention", doubt))
            validation.findings += self.diagnosis.findings(shrinking)
            validation.findings.sort(key=lambda finding: list(EXIT_CODES).index(finding.label))
        except (KeyboardInterrupt, Cancelled):
            self._rescue()
            raise
        for finding in validation.findings:
            subfolder = _SUBFOLDERS.get(finding.label, "")
            if finding.case and finding.result and subfolder is not None:
                finding.saved = self._save(finding.case, finding.result, subfolder)
        self._conclude()
        return validation

    def _try_cases(self, on_case: Callable[[float], None]) -> None:
        for turn in self.schedule:
            if self._is_due(turn):
                self._try(turn)
            if self.excuses.believed or (self.plan.first and self._is_convicted()):
                self.validation.cut_short = True
                return
            if turn.kind != SAVED:
                on_case(share := self._share())
                if self.plan.cases is None and (share >= 1 or self._has_shown_all()):
                    return

    def _share(self) -> float:
        if self.plan.cases is None:
            return self.referee.elapsed / self.plan.budget
        return self.schedule.drawn.total() / self.plan.cases

    def _is_convicted(self) -> bool:
        return self._has_fault and not self.excuses.standing

    def _has_shown_all(self) -> bool:
        return self._has_bug and self.schedule.rounds > self._last_news + _ROUNDS_AFTER_A_FAULT

    def _admits(self, turn: Turn) -> bool:
        return (self.plan.common or self._can_be_given(turn)) and self.referee.admits(turn.case)

    def _can_be_given(self, turn: Turn) -> bool:
        if lack := self.runner.cannot_express(turn.case.instance):
            self.omissions.unsaid[turn.kind] = lack
        return not lack

    def _is_due(self, turn: Turn) -> bool:
        """A case is never stopped for the budget's sake, since it may be the one that hangs.
        Instead none is begun whose kind has taken longer than the time that is left."""
        kind, pacing = turn.kind, self.pacing
        if self.plan.common and not self._can_be_given(turn):
            return False
        left = inf if self.plan.cases or kind == SAVED else self.plan.budget - self.referee.elapsed
        if pacing.is_too_large(kind):
            self.omissions.too_large.append(kind)
        elif kind not in pacing.dropped and pacing.longest(kind) <= max(left, 0):
            return True
        self.schedule.retire(kind)
        return False

    def _try(self, turn: Turn) -> None:
        short_limit = self.pacing.short_limit(turn.kind)
        ruling = self.referee.rule(turn.case, short_limit or self._limit_for_a_clash(turn))
        self.pacing.note(turn.kind, ruling)
        if not (short_limit and ruling.run.status == "timeout"):
            self._record(turn, self._confirmed(ruling) if ruling.label == "pass" else ruling)

    def _limit_for_a_clash(self, turn: Turn) -> float | None:
        """A solver that has filled in around a clash will search for ever where it cannot."""
        if self._clash_seconds is None or not self.runner.puzzle.givens_clash(turn.case.instance):
            return None
        return self.pacing.little_more_than(self._clash_seconds)

    def _confirmed(self, ruling: Ruling) -> Ruling:
        ruling = self.referee.spot_check(ruling)
        model = self.runner.entry.model
        self.validation.cross_checked += any(
            run.solver == model and run.stands for run in ruling.result.runs[1:]
        )
        if ruling.run.message and self.referee.subject.family == "outside":
            self._note(ruling.run.message)
        return ruling

    def _record(self, turn: Turn, ruling: Ruling) -> None:
        label = ruling.label
        spared = () if label == "pass" else advice.spared_by(self.runner.puzzle, ruling)
        trial = Trial(turn.kind, label, ruling.run.seconds, turn.origin, spared)
        if label not in OTHERS_FAULTS:  # Such a case counts neither for the solver nor against it.
            self.validation.trials.append(trial)
        self._truths.add(ruling.result.truth)
        self.excuses.hear(ruling)
        if self.diagnosis.record(turn, ruling):
            self._last_news = self.schedule.rounds
        if label in FAULTS:
            self._has_fault = True
            self._has_bug |= "valid-only" not in spared
        if label == "wrong" and "valid-only" in spared:
            self._clash_seconds = max(self._clash_seconds or 0, ruling.run.seconds)

    def _note(self, note: str) -> None:
        if note not in self.validation.notes:
            self.validation.notes.append(note)

    def _excuse(self) -> None:
        validation = self.validation
        self.diagnosis.forget("wrong")
        validation.findings.append(
            Finding("other convention", joined("; ", sorted(self.excuses.standing)))
        )
        validation.trials = [
            replace(trial, label="other convention") if trial.label == "wrong" else trial
            for trial in validation.trials
        ]

    def _rescue(self) -> None:
        """Ctrl-C must not cost the faults that have been found."""
        for first, *_ in self.diagnosis.failures.values() if self._is_convicted() else ():
            if (ruling := first.ruling).label in FAULTS:
                path = self._save(ruling.case, ruling.result, "")
                where = f"the case is saved as {path}, but " if path else "the case is "
                failed = next(run for run in ruling.result.runs if run.failed)
                _log.warning(f"{complaint(failed)}\n{where}not shrunk")

    def _save(self, case: Case[Any], result: InstanceResult, subfolder: str) -> Path | None:
        """A folder that cannot be written must not cost the finding."""
        if self.plan.out is None:
            return None
        try:
            return saved.save(self.runner, self.plan.out / subfolder, case, result)
        except OSError as error:
            self._note(f"the case could not be saved in {self.plan.out}: {error.strerror}")
            return None

    def _remark_on_the_generator(self) -> None:
        if self._truths == {"solved"} and not self.plan.solvable_only:
            self._note('every instance was solvable, so saying "no solution" was never tested')
        elif self._truths == {"unsolvable"}:
            detail = "no instance was solvable, so no answer was ever checked; loosen generate"
            self.validation.findings.append(Finding("too few cases", detail))

    def _conclude(self) -> None:
        validation = self.validation
        validation.dropped = self.pacing.dropped
        self.omissions.enter(validation, self.plan, list(+self.schedule.refused))
        reached = {*validation.tried, *validation.left_out}
        unreached = any(not kind.slow and kind.name not in reached for kind in self.kinds)
        out_of_time = self.plan.cases is None and self._share() >= 1 and unreached
        validation.cut_short |= out_of_time
        passed = validation.covered.total()
        if self.runner.puzzle.under_test:
            self._remark_on_the_generator()
        if not validation.findings and (passed < FEWEST_CASES or out_of_time):
            detail = f"only {plural(passed, 'case')} passed; give it a larger "
            more = option("budget") + " or " + option("n")
            validation.findings.append(Finding("too few cases", detail + more))
        slow_kinds = {kind.name for kind in self.kinds if kind.slow}
        validation.advice = advice.advise(validation, self.runner.settings, slow_kinds)
