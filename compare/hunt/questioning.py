"""Putting the cases of a plan to one solver, and keeping the tally."""

from collections.abc import Callable, Container
from dataclasses import replace
from math import inf
from typing import Any

from compare.harness.campaign.runner import Runner
from compare.harness.results.model import Truth
from compare.hunt import advice
from compare.hunt.batching import Batching
from compare.hunt.diagnosis import Diagnosis
from compare.hunt.extras import Extras
from compare.hunt.findings import (
    FAULTS,
    OTHERS_FAULTS,
    RARE_BRANCH,
    SAVED,
    SEVERAL_CALLS,
    Plan,
    Trial,
    Validation,
)
from compare.hunt.kinds import every_kind, takes, with_those_beyond
from compare.hunt.omissions import Omissions
from compare.hunt.pacing import Pacing
from compare.hunt.referee import Referee, Ruling, key_of
from compare.hunt.schedule import Schedule, Turn
from compare.hunt.sequences import Sequences
from compare.hunt.steering import Steering
from puzzles.record import Case, Kind

_ROUNDS_AFTER_A_FAULT = 40
"""With no new symptom for this long, a solver that has a bug is spared the rest of its budget."""
MOST_REMEMBERED = 2000
"""Of the cases that pass within a budget."""


class Questioning:
    def __init__(
        self,
        runner: Runner,
        plan: Plan,
        earlier: list[Case[Any]],
        known: Container[str] = (),
        arrange: Callable[[list[Kind[Any]]], list[Kind[Any]]] = list,
    ) -> None:
        """`earlier` are saved cases, which run first. `known` has the keys of cases that have
        passed already, and are not run again."""
        self.runner = runner
        self.every_kind = arrange(every_kind(runner))
        self.kinds = kinds = [kind for kind in self.every_kind if takes(runner, kind)]
        self.plan = plan = replace(plan, skipped=tuple(with_those_beyond(plan.skipped, kinds)))
        not_taken = {kind.name for kind in self.every_kind if kind not in kinds}
        earlier = [case for case in earlier if case.note not in not_taken]
        self.referee = Referee(runner, plan)
        self.sequences = Sequences(self.referee)
        self._steering = Steering(self.referee, kinds)
        kinds = [*kinds, self._steering.kind]
        self.schedule = Schedule(kinds, earlier, plan, self._admits)
        self.diagnosis = Diagnosis(self.referee, kinds)
        self.pacing = Pacing(kinds, runner.settings.timeout)
        self.extras = Extras(kinds, runner.settings.timeout)
        self.omissions = Omissions()
        names = [SAVED] * bool(earlier) + [kind.name for kind in self.kinds]
        self.validation = Validation(
            runner.puzzle.name,
            runner.specs[0].label,
            kinds=names,
            extras={*self.extras.names, SEVERAL_CALLS},
        )
        self.passed: list[Case[Any]] = []
        self.outcomes: set[tuple[Truth, str]] = set()
        """Each truth of a case, with each label that such a case has had."""
        self._batching = Batching(runner)
        self._known = known
        self._has_fault = self._has_bug = False
        self._last_news = 0
        self._clash_seconds: float | None = None
        """The longest that it took to give a wrong answer where the givens clash."""

    def run(self, on_case: Callable[[float], None], while_clean: bool = False) -> None:
        """`on_case` gets the share that is done. `while_clean` stops at a failure of any sort."""
        for turn in self._batching.ahead(iter(self.schedule)):
            if self._is_due(turn):
                self._try(turn)
                self._record_the_unsteady()
            is_enough = self.plan.first and (self._has_fault or self.sequences.failure)
            if is_enough or (while_clean and self.has_failures()):
                self.validation.cut_short = True
                return
            if turn.kind != SAVED:
                on_case(share := self.share())
                if self.plan.cases is None and (share >= 1 or self._has_shown_all()):
                    break
        self.sequences.call_again()
        self._record_the_unsteady()

    def has_failures(self) -> bool:
        return bool(self.diagnosis.failures or self.sequences.failure)

    def add_trial(self, trial: Trial) -> None:
        self.validation.trials.append(trial)
        if trial.kind in (SEVERAL_CALLS, RARE_BRANCH) and trial.kind not in self.validation.kinds:
            self.validation.kinds.append(trial.kind)

    def share(self) -> float:
        if self.plan.cases is None:
            return self.referee.elapsed / self.plan.budget
        return self.schedule.spent / self.plan.cases

    def note(self, note: str) -> None:
        if note not in self.validation.notes:
            self.validation.notes.append(note)

    def _has_shown_all(self) -> bool:
        has_bug = self._has_bug or bool(self.sequences.failure)
        return has_bug and self.schedule.rounds > self._last_news + _ROUNDS_AFTER_A_FAULT

    def _admits(self, turn: Turn) -> bool:
        return (self.plan.common or self._can_be_given(turn)) and self.referee.admits(turn.case)

    def _can_be_given(self, turn: Turn) -> bool:
        if lack := self.runner.cannot_express(turn.case.instance):
            self.omissions.unsaid[turn.kind] = lack
        return not lack

    def _is_due(self, turn: Turn) -> bool:
        """A case is never stopped for the budget's sake, since it may be the one that hangs.
        Instead none is begun whose kind has taken longer than the time that is left."""
        kind, pacing, plan = turn.kind, self.pacing, self.plan
        if plan.common and not self._can_be_given(turn):
            return False
        if self._known and key_of(self.runner.puzzle, turn.case.instance) in self._known:
            return False
        left = inf if plan.cases or kind == SAVED else plan.budget - self.referee.elapsed
        is_rationed = kind in self.extras.names and not plan.cases
        if is_rationed and self.extras.have_had_their_share(self.referee.elapsed):
            return False
        if pacing.is_too_large(kind):
            self.omissions.too_large.append(kind)
        elif kind != SAVED and kind in self.extras.too_hard:
            self.schedule.give_back(turn)
        elif kind not in pacing.dropped and pacing.longest(kind) <= max(left, 0):
            return True
        self.schedule.retire(kind)
        return False

    def _try(self, turn: Turn) -> None:
        if turn.origin in self.extras.names:
            ruling = self._rule(turn, None if turn.kind == SAVED else self.extras.limit)
            if not self.extras.counts(turn.kind, ruling):
                return self.schedule.give_back(turn)
        else:
            short_limit = self.pacing.short_limit(turn.kind)
            ruling = self._rule(turn, short_limit or self._limit_for_a_clash(turn))
            self.pacing.note(turn.kind, ruling)
            if short_limit and ruling.run.status == "timeout":
                return None
        return self._record(turn, self._confirmed(ruling) if ruling.label == "pass" else ruling)

    def _rule(self, turn: Turn, limit: float | None) -> Ruling:
        attempt = self._batching.attempt_at(turn)
        ruling = self.referee.judge(turn.case, attempt) if attempt else None
        if ruling is None or ruling.label != "pass":
            ruling = self.sequences.rule(turn.case, limit)
        self._batching.note(ruling)
        return ruling

    def _limit_for_a_clash(self, turn: Turn) -> float | None:
        """A solver that has filled in around a clash will search for ever where it cannot."""
        if self._clash_seconds is None or not self.runner.puzzle.givens_clash(turn.case.instance):
            return None
        return self.pacing.little_more_than(self._clash_seconds)

    def _confirmed(self, ruling: Ruling) -> Ruling:
        is_last = self.schedule.spent == self.plan.cases
        ruling = self.referee.spot_check(ruling, len(self.passed), is_last)
        families = (
            self.runner.by_label[it.solver].family for it in ruling.result.runs[1:] if it.stands
        )
        self.validation.cross_checked += "model" in families
        if ruling.run.message and self.referee.subject.family == "outside":
            self.note(ruling.run.message)
        return ruling

    def _record_the_unsteady(self) -> None:
        while self.sequences.unsteady:
            ruling = self.sequences.unsteady.pop()
            kind = ruling.case.note
            self._record(
                Turn(kind if kind in self.validation.kinds else SAVED, ruling.case), ruling
            )

    def _record(self, turn: Turn, ruling: Ruling) -> None:
        label = ruling.label
        spared = () if label == "pass" else advice.spared_by(self.runner.puzzle, ruling)
        trial = Trial(turn.kind, label, ruling.run.seconds, turn.origin, spared)
        if label not in OTHERS_FAULTS:  # Such a case counts neither for the solver nor against it.
            self.add_trial(trial)
        if label == "pass" and self._steering.note(ruling):
            self.sequences.interrupt()
            self.schedule.revive(self._steering.kind)
        if label == "pass" and len(self.passed) < (self.plan.cases or MOST_REMEMBERED):
            self.passed.append(turn.case)
        self.outcomes.add((ruling.result.truth, label))
        if self.diagnosis.record(turn, ruling):
            self._last_news = self.schedule.rounds
        if label in FAULTS:
            self._has_fault = True
            self._has_bug |= "valid-only" not in spared
        if label == "wrong" and "valid-only" in spared:
            self._clash_seconds = max(self._clash_seconds or 0, ruling.run.seconds)
