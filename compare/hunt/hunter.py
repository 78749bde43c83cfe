"""The hunt: every kind of case in turn, to the end of the plan, and then the diagnosis."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from compare.harness.campaign.runner import Runner
from compare.harness.process.child import Cancelled
from compare.harness.results.exhibits import complaint
from compare.harness.results.model import InstanceResult
from compare.hunt import saved
from compare.hunt.endless import name_if_endless
from compare.hunt.findings import (
    EXIT_CODES,
    FAULTS,
    FEWEST_CASES,
    SEVERAL_CALLS,
    Finding,
    Plan,
    Trial,
    Validation,
)
from compare.hunt.locate.heuristics.aiming import Aim
from compare.hunt.questioning import Questioning
from compare.hunt.rehearsal import tried_advice
from compare.hunt.scope import scope, standard
from compare.hunt.unreached import note_unreached
from puzzles.errors import option
from puzzles.record import Case
from puzzles.wording import plural

_SUBFOLDERS = {"too slow": "slow", "out of memory": "slow", "unsettled": "slow", "gave up": None}
"""Where the cases go that are not to run again by themselves."""

_log = logging.getLogger(__name__)


class Hunter:
    def __init__(self, runner: Runner, plan: Plan, earlier: list[Case[Any]]) -> None:
        """`earlier` are saved cases, which run first."""
        self.runner = runner
        self.plan = plan
        self.aim = Aim(runner, plan)
        self.questioning = Questioning(runner, plan, earlier, arrange=self.aim.ahead_of)
        self.diagnosis = self.questioning.diagnosis
        self.validation = self.questioning.validation
        self.validation.adapter = runner.adapter
        self.validation.hunter = self if plan.locating else None

    def hunt(self, shrinking: float, on_case: Callable[[float], None]) -> Validation:
        """`shrinking` is the seconds allowed for that. `on_case` gets the share that is done."""
        validation, questioning = self.validation, self.questioning
        try:
            questioning.run(on_case)
            validation.seconds = questioning.referee.elapsed
            out_of_time = self._is_out_of_time()
            if validation.adapter and (doubt := validation.adapter.doubt):
                validation.findings.append(Finding("other convention", doubt))
            validation.findings += self.diagnosis.findings(shrinking)
            name_if_endless(questioning)
            if finding := questioning.sequences.finding(shrinking / 2):
                validation.findings.append(finding)
                questioning.add_trial(Trial(SEVERAL_CALLS, finding.label, 0.0, SEVERAL_CALLS))
            self._account_for_the_untested()
            self.aim.explain(validation)
            validation.findings.sort(key=lambda finding: list(EXIT_CODES).index(finding.label))
        except (KeyboardInterrupt, Cancelled):
            self._rescue()
            raise
        for finding in validation.findings:
            subfolder = _SUBFOLDERS.get(finding.label, "")
            if finding.case and finding.result and subfolder is not None:
                finding.saved = self._save(finding.case, finding.result, subfolder, finding.before)
        self._conclude(out_of_time)
        validation.advice = tried_advice(questioning)
        if validation.passed and self.plan.locating:
            note_unreached(questioning)
        return validation

    def _rescue(self) -> None:
        """Ctrl-C must not cost the faults that have been found."""
        for first, *_ in self.diagnosis.failures.values():
            if (ruling := first.ruling).label in FAULTS:
                path = self._save(ruling.case, ruling.result, "")
                where = f"the case is saved as {path}, but " if path else "the case is "
                failed = next(run for run in ruling.result.runs if run.failed)
                _log.warning(f"{complaint(failed)}\n{where}not shrunk")

    def _account_for_the_untested(self) -> None:
        if (adapter := self.runner.adapter) is None:
            return
        self.validation.untested = adapter.untested
        listed = "; ".join(f"{name}: {why}" for name, why in adapter.untested.items())
        if not adapter.is_whole:
            detail = f"{listed}. Name the solver that you mean, as FILE:NAME, or write an adapter"
            self.validation.findings.append(Finding("untested", detail))
        elif listed:
            self.questioning.note(f"not tested: {listed}")

    def _save(
        self,
        case: Case[Any],
        result: InstanceResult,
        subfolder: str,
        before: Sequence[Case[Any]] = (),
    ) -> Path | None:
        """A folder that cannot be written must not cost the finding."""
        if self.plan.out is None:
            return None
        try:
            return saved.save(self.runner, self.plan.out / subfolder, case, result, before)
        except OSError as error:
            cause = f"the case could not be saved in {self.plan.out}: {error.strerror}"
            self.questioning.note(cause)
            return None

    def _is_out_of_time(self) -> bool:
        return self.plan.cases is None and self.questioning.share() >= 1

    def _remark_on_the_generator(self) -> None:
        truths = {truth for truth, _ in self.questioning.outcomes}
        if truths == {"solved"} and not self.plan.solvable_only:
            note = 'every instance was solvable, so saying "no solution" was never tested'
            self.questioning.note(note)
        elif truths == {"unsolvable"}:
            detail = "no instance was solvable, so no answer was ever checked; loosen generate"
            self.validation.findings.append(Finding("too few cases", detail))

    def _conclude(self, out_of_time: bool) -> None:
        validation, questioning = self.validation, self.questioning
        validation.dropped = questioning.pacing.dropped
        refused = list(+questioning.schedule.refused)
        questioning.omissions.enter(validation, self.plan, refused)
        questioning.omissions.enter_extras(
            validation, questioning.plan, questioning.extras.too_hard
        )
        reached = {*validation.tried, *validation.left_out, *validation.extras}
        unreached = any(not kind.slow and kind.name not in reached for kind in questioning.kinds)
        validation.cut_short |= out_of_time and unreached
        passed = validation.covered.total()
        if self.runner.puzzle.under_test:
            self._remark_on_the_generator()
        for remark in self.runner.puzzle.remarks():
            questioning.note(remark)
        if not validation.findings and (passed < FEWEST_CASES or (out_of_time and unreached)):
            detail = f"only {plural(passed, 'case')} passed; give it a larger "
            more = option("budget") + " or " + option("n")
            validation.findings.append(Finding("too few cases", detail + more))
        validation.scope = scope(
            validation, questioning.every_kind, questioning.sequences.was_repeated
        )
        validation.standard = standard(self.runner)
