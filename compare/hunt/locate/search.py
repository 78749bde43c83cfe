"""The search for a fix: edits are tried on a copy, the likeliest first, on several cores.

A copy that mends some failures, or gets past a crash, is a foothold: further edits are tried on
top of it, in one order with all the rest. So two or three bugs can be mended together.
"""

import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import sqrt
from time import monotonic

from compare.harness.process.child import Cancelled
from compare.hunt.locate import trials
from compare.hunt.locate.bench import Edits, Line, Outcome, Test
from compare.hunt.locate.coverage import Coverage
from compare.hunt.locate.edits import crashes
from compare.hunt.locate.edits.change import Edit
from compare.hunt.locate.suite import Suite
from compare.hunt.locate.syntax import Source
from compare.hunt.locate.trials import Trial

_MOST_EDITS = 4
_MOST_TARGETS = 2
_TRACED = 5
"""Failing cases, and twice as many passing ones."""
_FEWEST_FRESH = 10
"""A copy that had no time for more fresh cases is a lead, and no fix."""
_HOPELESS = 0.004
_REMEDY = 2.0
"""So that remedies go first, even before the edits to a line that crashes."""
_RIVAL = 0.75
"""Once there is a fix, only edits with this share of its worth are still tried."""
_GOOD_FIX = 0.2
"""After a fix of less worth, the search for a better has all the time that is left."""
_RIVALS_SHARE = 0.15
_MOST_FOR_RIVALS = _LEAST_TO_CONFIRM = 4.0
_CONFIRMING_SHARE = 0.2
"""Of the time: for the rivals of the first fix, and for one copy's fresh cases."""
_LAST_SHARE = 0.15
"""Kept back, to try a partial fix on fresh cases."""
_SECOND_CHANCE, _SECOND_CHANCE_IF_HARMLESS = 0.12, 0.6
"""An edit that only ran out of its brief time comes again, this much later, with more. It is
harmless if it leaves the passing cases as they were."""
_OWN_BUILD = 0.3
"""An edit that needs a slow build to itself is worth less of our time."""
_STILL_CALLED_FOR, _MET = 2.0, 0.3
"""On a foothold, for a remedy whose clue is still there, and for one whose clue is gone."""
_CALLERS = 2
"""So many calls above a crash may be where its guard belongs."""
_FOOTHOLD = 0.5
"""The least naturalness of an edit that is built on though it mends nothing."""
_BY_EFFECT = {"harms": 0.15, "breaks": 0.3, "mends": 1.5}
"""On a foothold, an edit is judged by what it did alone."""
_AFTER_A_PARTIAL_FIX = 0.6
"""Then there are probably two bugs, and one edit alone promises less."""
TELLTALE = 1.05
"""An edit as natural as this undoes something that looks like a slip whatever the cases say."""


@dataclass(eq=False)
class Foothold:
    trial: Trial
    promise: float
    targets: list[Test] = field(default_factory=list)
    """Its smallest failures, one of each sort. An edit must mend one to be looked at further."""
    waiting: list[tuple[float, Edit, bool]] | None = None
    """The edits to try, the likeliest last, each with whether it has run out of time before.
    None until its cases have been run and traced."""
    is_opening: bool = False
    favoured: set[Line] = field(default_factory=set)

    def targets_for(self, edit: Edit) -> list[Test]:
        """A remedy is tried on the failures that call for it."""
        calling = [it for it in self.trial.left if it.clue in edit.clues]
        return calling[:_MOST_TARGETS] or self.targets

    @property
    def priority(self) -> float:
        if self.waiting is None:
            return 0 if self.is_opening else self.promise * (2 if self.trial.mended else 1)
        return self.promise * self.waiting[-1][0] if self.waiting else 0


class Search:
    def __init__(
        self,
        suite: Suite,
        edits: Sequence[Edit],
        wanted: int,
        seconds: float,
        leads: Mapping[Line, float],
    ) -> None:
        """A fix must pass `wanted` fresh cases to be called whole.

        `leads` say how many times likelier some lines are, for reasons that need no running.
        """
        self.leads = leads
        self.suite = suite
        self.edits = list(edits)
        self.trials: list[Trial] = []
        """Of the copies that mend a failure."""
        self.effects: dict[Edit, str] = {}
        """What each edit did by itself to a failure: `mends`, `changes`, `nothing` or `harms`. One
        that `breaks` changed it, but also the answer to a case that the solver passes."""
        self.tried = 0
        self.fixes: list[Trial] = []
        """Copies that mend every known failure, and have passed their fresh cases."""
        self._wanted, self._seconds = wanted, seconds
        self._deadline = monotonic() + seconds * (1 - _LAST_SHARE)
        own = {test: suite.own(test) for test in suite.failures}
        self._root = Foothold(Trial((), own, left=list(own)), 1.0)
        self._footholds = [self._root]
        self._seen: set[frozenset[Edit]] = set()
        self._crashes: set[tuple[Source, int, str]] = set()
        self._state = threading.Condition()
        self._busy = 0
        self._confirming = threading.Lock()
        self.coverage = self._open(self._root, _TRACED)

    def work(self) -> None:
        """Any number of threads may do this at once."""
        with suppress(Cancelled):
            while task := self._next():
                foothold, entry = task
                try:
                    if entry:
                        self._try(foothold, *entry)
                    else:
                        self._climb(foothold)
                finally:
                    with self._state:
                        self._busy -= 1
                        self._state.notify_all()

    def whole_fix(self) -> Trial | None:
        """The most natural."""
        return max(self.fixes, key=lambda it: (it.worth, -it.edits[0].lines[0]), default=None)

    def best(self) -> Trial | None:
        """A whole fix; or else the best of the partial ones that break no fresh case."""
        if self.fixes:
            return self.whole_fix()
        partial = [it for it in self.trials if len(it.mended) > 1 or not it.left]
        partial.sort(key=lambda it: -it.gain * sqrt(it.worth))
        for trial in (it for it in partial if not it.broken and self._is_telling(it)):
            with suppress(Cancelled):  # What it has passed by then still counts.
                trials.on_fresh_cases(self.suite, trial, 0, self._seconds * _LAST_SHARE / 3)
            if trial.fresh >= _FEWEST_FRESH and not (trial.broken or trial.is_lucky):
                return trial
        return None

    def _is_telling(self, trial: Trial) -> bool:
        """To say "no" to everything mends some failures too. Nor is any edit that changes the
        order of a search a fix, for passing a case or two by luck."""
        passed = (it for it in trial.outcomes.values() if it.result == "pass")
        is_varied = len({it.said for it in passed}) > 3
        return is_varied and not trial.is_lucky and trial.gain * trial.worth > 0.05

    def _next(self) -> tuple[Foothold, tuple[float, Edit, bool] | None] | None:
        with self._state:
            while monotonic() < self._deadline:
                foothold = max(self._footholds, key=lambda it: it.priority)
                if foothold.priority < _HOPELESS:
                    if not self._busy:
                        break
                    self._state.wait(0.1)
                    continue
                entry = foothold.waiting.pop() if foothold.waiting else None
                foothold.is_opening = True
                if self._could_be_best(foothold.trial.edits + (entry[1:2] if entry else ())):
                    self._busy += 1
                    return foothold, entry
        return None

    def _could_be_best(self, edits: Edits) -> bool:
        if (best := self.whole_fix()) is None:
            return True
        is_simpler = len(edits) < len(best.edits) or len(edits) == 1
        return is_simpler and trials.naturalness(edits) > _RIVAL * best.worth

    def _try(self, foothold: Foothold, priority: float, edit: Edit, is_again: bool) -> None:
        suite, base = self.suite, foothold.trial
        trial = Trial((*base.edits, edit))
        if not is_again and frozenset(trial.edits) in self._seen:
            return
        self._seen.add(frozenset(trial.edits))
        self.tried += not is_again
        effects, is_patient = set(), is_again or bool(edit.clues)
        for test in foothold.targets_for(edit):
            limit = suite.patient_limit(test) if is_patient else suite.brief_limit(test)
            outcome = trial.outcomes[test] = suite.bench.run(trial.edits, test, limit)
            effects.add(_effect(base.outcomes[test], outcome))
            if effects & {"mends", "harms"}:
                break
        effect: str = next(it for it in ("mends", "harms", "changes", "nothing") if it in effects)
        if effect == "changes" and not trials.keeps_passes(suite, trial):
            effect = "breaks"
        if not base.edits:
            self.effects[edit] = effect
        if effect == "mends":
            self._examine(foothold, trial)
        elif outcome.result == "late" and not is_patient and not base.edits:
            is_harmless = effect == "changes" and bool(suite.passes)
            share = _SECOND_CHANCE_IF_HARMLESS if is_harmless else _SECOND_CHANCE
            self._queue(foothold, [(priority * share, edit, True)])
        if effect == "changes" or (effect == "nothing" and edit.naturalness >= TELLTALE):
            was, now = base.outcomes[test], outcome
            is_past = was.result in ("crash", "late") and now.result != "late"
            share = 0.5 if is_past or edit.naturalness >= TELLTALE else 0.2
            if edit.naturalness >= _FOOTHOLD and not self._has_a_twin(trial):
                self._keep(trial, foothold.promise * share * min(priority, edit.naturalness))

    def _has_a_twin(self, trial: Trial) -> bool:
        """A remedy comes in several guesses. Of those that mend nothing, one is built on."""
        places = [it.place for it in trial.edits]
        others = ([edit.place for edit in it.trial.edits] for it in list(self._footholds))
        return bool(trial.edits[-1].clues) and places in others

    def _examine(self, foothold: Foothold, trial: Trial) -> None:
        trials.on_known_cases(self.suite, trial)
        self.trials.append(trial)
        if trial.mends_all:
            trial.cut_out = self._cut_out_by(trial)
            self._favour(foothold, trial.cut_out)
            self._confirm(trial)
        if trial.mends_all or not trial.mended or trial.is_lucky:
            return
        edit, gain = trial.edits[-1], trial.gain - max(foothold.trial.gain, 0)
        if gain > 0:
            self._favour(foothold, {edit.place})
            share = (0.35 + 0.65 * gain) * (0.6 if trial.broken else 1)
            self._keep(trial, share * sqrt(min(edit.naturalness, 1) * foothold.promise))
            if not (foothold.trial.edits or trial.broken or trial.reordered):
                foothold.promise = _AFTER_A_PARTIAL_FIX

    def _cut_out_by(self, trial: Trial) -> set[Line]:
        """A remedy switches nothing off, though it may spare a search some of its branches."""
        return set() if trial.is_remedy else self.coverage.cut_out_by(self.suite, trial.edits)

    def _confirm(self, trial: Trial) -> None:
        """One at a time: the case that refutes one copy often refutes the next."""
        with self._confirming:
            if any(it.worth >= trial.worth for it in self.fixes):
                return
            trial = self._pared(trial)
            seconds = max(self._seconds * _CONFIRMING_SHARE, _LEAST_TO_CONFIRM)
            with suppress(Cancelled):  # What it has passed by then still counts.
                trials.on_fresh_cases(self.suite, trial, self._wanted, seconds)
            if trial.mends_all and (trial.is_enough or trial.fresh >= _FEWEST_FRESH):
                self.fixes.append(trial)
                rivals_end = monotonic() + min(self._seconds * _RIVALS_SHARE, _MOST_FOR_RIVALS)
                if trial.worth >= _GOOD_FIX:
                    self._deadline = min(self._deadline, rivals_end)

    def _pared(self, trial: Trial) -> Trial:
        """Without the footholds that turn out not to be needed."""
        for edit in trial.edits[:-1]:
            fewer = Trial(tuple(it for it in trial.edits if it is not edit))
            trials.on_known_cases(self.suite, fewer)
            if fewer.mends_all:
                fewer.cut_out = self._cut_out_by(fewer)
                self.trials[self.trials.index(trial)] = trial = fewer
        return trial

    def _keep(self, trial: Trial, promise: float) -> None:
        if len(trial.edits) < _MOST_EDITS:
            with self._state:
                self._footholds.append(Foothold(trial, min(promise, 0.9)))

    def _climb(self, foothold: Foothold) -> None:
        trial = foothold.trial
        if not (trial.mended or trial.left):
            trials.on_known_cases(self.suite, trial)
            if trial.mended:
                self.trials.append(trial)
            foothold.promise *= max(1 + trial.gain, 0.2)
        if trial.left or trial.broken:
            self._open(foothold, 1)

    def _open(self, foothold: Foothold, traced: int) -> Coverage:
        suite, trial = self.suite, foothold.trial
        failing = {test: trial.outcomes[test] for test in trial.left + trial.broken}
        sorts: dict[object, Test] = {}
        for test, outcome in sorted(failing.items(), key=lambda it: it[1].result == "late"):
            if outcome.result != "late" or not sorts:
                sorts.setdefault((outcome.sort, test.clue == "too long"), test)
        foothold.targets = list(sorts.values())[:_MOST_TARGETS]
        shown = list(dict.fromkeys([*foothold.targets, *failing]))[: max(traced, len(sorts))]
        passing = (trial.mended + suite.passes)[: 2 * traced] if traced > 1 else []
        coverage = Coverage(suite, trial.edits, {it: failing[it] for it in shown}, passing)
        for target in foothold.targets:
            self._add_edits_for_a_crash(failing[target])
        waiting = [
            (self._likelihood(edit, trial, coverage), edit, False)
            for edit in self.edits
            if all(map(edit.is_apart_from, trial.edits)) and edit not in suite.bench.unbuildable
        ]
        self._queue(foothold, waiting[::-1])
        return coverage

    def _add_edits_for_a_crash(self, outcome: Outcome) -> None:
        if outcome.result != "crash":
            return
        error = outcome.message.strip().rpartition("\n")[2]
        for up, line in enumerate(outcome.stack[: 1 + _CALLERS]):
            if (*line, error) not in self._crashes:
                self._crashes.add((*line, error))
                self.edits += crashes.edits(*line, error, is_caller=up > 0)

    def _likelihood(self, edit: Edit, base: Trial, coverage: Coverage) -> float:
        suspicion = max(coverage.suspicion(edit.source, line) for line in edit.lines)
        likelihood = edit.naturalness * suspicion * (_REMEDY if edit.clues else 1)
        if base.edits and edit.clues:
            is_called_for = any(it.clue in edit.clues for it in base.left)
            is_twin = any(it.place == edit.place for it in base.edits)
            likelihood *= _STILL_CALLED_FOR if is_called_for and not is_twin else _MET
        if not base.mended:  # or the leads may be to the fault that is mended
            likelihood *= sqrt(self.leads.get(edit.place, 1))
        if self.suite.bench.needs_a_build((*base.edits, edit)):
            likelihood *= _OWN_BUILD
        if base.edits:
            likelihood *= _BY_EFFECT.get(self.effects.get(edit, ""), 1)
        return likelihood

    def _queue(self, foothold: Foothold, entries: list[tuple[float, Edit, bool]]) -> None:
        with self._state:
            foothold.waiting = sorted((foothold.waiting or []) + entries, key=lambda it: it[0])

    def _favour(self, foothold: Foothold, lines: set[Line]) -> None:
        """The right edit is often near one that helps a little, or in what one cuts out."""
        with self._state:
            if foothold.waiting and (new := lines - foothold.favoured):
                foothold.favoured |= new
                foothold.waiting = [
                    (likelihood * (2 if it.place in new else 1), it, is_again)
                    for likelihood, it, is_again in foothold.waiting
                ]
                self._queue(foothold, [])


def _effect(was: Outcome, now: Outcome) -> str:
    if now.result == "pass":
        return "mends"
    if now.result in ("unbuilt", "unknown"):
        return "harms"
    if now.result == "crash" and was.result == "crash":
        is_later = now.stack[:1] != was.stack[:1]
        return "changes" if is_later else "nothing" if now.said == was.said else "harms"
    if now.result in ("crash", "late") and was.result == "wrong":
        return "harms"
    return "nothing" if now.said == was.said else "changes"
