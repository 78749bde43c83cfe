"""What a copy with some edits does: on a failing case, on the other known ones, on fresh ones."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from math import prod
from time import monotonic

from compare.hunt.locate.bench import Edits, Line, Outcome, Test
from compare.hunt.locate.suite import Suite

FRESH_CASES = 200
_MOST_KNOWN = 12
"""Failures on which each promising copy is tried, and as many passes."""
_FEW_PASSES = 4
_MOST_LATE = 3
_LUCK = 5
"""A copy that mends one failure in so many is not looked at further."""
_MOST_FAILURES = 40
_REPEATED = 6
"""Cases in one process, to show that a copy keeps nothing from call to call."""
_SET_BACK = 10
"""Turns that a kind misses, if it is slow or its cases tell nothing."""
_SLOW = 0.02
"""Seconds of a case that count as one more case, so that slow kinds get fewer."""
_OVERTIME, _LIKELY = 1.5, 0.7
"""A copy of this worth may run so much longer to meet the cases that make it a whole fix."""
_EACH_FURTHER_EDIT = 0.4
_RETURN = re.compile(rb"\breturn\b")


@dataclass(eq=False)
class Trial:
    edits: Edits
    outcomes: dict[Test, Outcome] = field(default_factory=dict)
    mended: list[Test] = field(default_factory=list)
    """The solver fails on these, and the copy passes."""
    sorts_mended: set[object] = field(default_factory=set)
    left: list[Test] = field(default_factory=list)
    """Both fail."""
    broken: list[Test] = field(default_factory=list)
    """The solver passes, and the copy fails."""
    kept: int = 0
    """Cases that both pass."""
    reordered: int = 0
    """Of those, the ones to which it gives another answer. A true fix seldom does."""
    cut_out: set[Line] = field(default_factory=set)
    """Lines that passing cases ran, and now none does. The fault may well be among them."""
    slowed: bool = False
    """It ran out of time on a case that the solver finished, though not on an easy one."""
    loses_speed: bool = False
    """It does so even with the hunt's whole limit. So this may just remove a short cut."""
    fresh: int = 0
    """The fresh cases that it has passed."""
    is_enough: bool = False
    """They were so many that the solver's own rate of failure would have shown."""
    assumes_givens: bool = False
    """It fails where the givens clash."""
    loses_givens: bool = False
    """The solver did not, if only by saying "no" too often. So this may just remove a check."""

    @property
    def mends_all(self) -> bool:
        return bool(self.mended) and not (self.left or self.broken)

    @property
    def drops_a_return(self) -> bool:
        """It may have guarded against a case that is too rare for us to meet."""
        return any(
            len(_RETURN.findall(it.applied())) < len(_RETURN.findall(it.source.code))
            for it in self.edits
        )

    @property
    def is_whole(self) -> bool:
        has_doubt = self.assumes_givens or self.loses_speed or self.drops_a_return
        return self.mends_all and self.is_enough and not has_doubt

    @property
    def gain(self) -> float:
        """The share of the failures that it mends, less the share of the passes that it breaks."""
        mended = len(self.mended) / (len(self.mended) + len(self.left) or 1)
        return mended - len(self.broken) / (len(self.broken) + self.kept or 1)

    @property
    def worth(self) -> float:
        """Of copies that mend as much, the one with the most is shown."""
        penalty = (0.5 if self.assumes_givens else 1) * (0.5 if self.slowed else 1)
        penalty *= 0.3 if self.loses_givens or self.loses_speed else 1
        return naturalness(self.edits) * penalty / (1 + len(self.cut_out) / 2)

    @property
    def is_lucky(self) -> bool:
        """Any change to the order of a search gets round some failures, but not all."""
        sorts = {self.outcomes[test].sort for test in self.left + self.broken}
        return bool(self.reordered and sorts & self.sorts_mended) and not self.is_remedy

    @property
    def is_remedy(self) -> bool:
        """The failures themselves call for each of its edits."""
        return all(it.clues for it in self.edits)


def naturalness(edits: Edits) -> float:
    further = _EACH_FURTHER_EDIT ** (len(edits) - 1)
    return further * prod(min(it.naturalness, 1) if edits[1:] else it.naturalness for it in edits)


def keeps_passes(suite: Suite, trial: Trial) -> bool:
    """Whether it gives the same answers to the few cases that best tell copies apart."""
    for test in suite.passes[:_FEW_PASSES]:
        outcome = suite.bench.run(trial.edits, test, suite.brief_limit(test))
        trial.outcomes[test] = outcome
        if outcome.said != suite.own(test).said:
            if outcome.result != "late":
                suite.promote(test)
            return False
    return True


def on_known_cases(suite: Suite, trial: Trial) -> None:
    """Failures and passes in turn, until it has plainly done more harm than good."""
    pairs = zip_longest(suite.passes[:_MOST_KNOWN], _spread(suite.failures))
    late: dict[Test, Outcome] = {}
    for test in (test for pair in pairs for test in pair if test):
        outcome = trial.outcomes.get(test)
        outcome = outcome or suite.bench.run(trial.edits, test, suite.brief_limit(test))
        if outcome.result == "late":
            late[test] = outcome
        else:
            _enter(suite, trial, test, outcome)
        is_luck = len(trial.left) >= _LUCK * len(trial.mended) > 0
        if len(trial.broken) >= max(2, len(trial.mended)) or len(late) == _MOST_LATE or is_luck:
            break
    for test, outcome in late.items():  # Only a copy with no other fault is worth waiting for.
        is_due = not (trial.left or trial.broken) and suite.is_easy(test)
        _enter(suite, trial, test, suite.run(trial.edits, test) if is_due else outcome)
    for test in list(suite.passes):  # To mend only some may be luck, which more passes will show.
        if not (trial.mended and trial.left) or trial.broken or trial.reordered:
            break
        if test not in trial.outcomes and suite.own(test).seconds < _SLOW:
            _enter(suite, trial, test, suite.bench.run(trial.edits, test, suite.brief_limit(test)))


def _spread(failures: list[Test]) -> list[Test]:
    """The smallest, and the latest to be found: those refuted a copy that seemed right."""
    half = _MOST_KNOWN // 2
    return list(dict.fromkeys([*failures[:half], *failures[::-1][:half]]))


def on_fresh_cases(suite: Suite, trial: Trial, wanted: int, seconds: float) -> None:
    """Cases of every kind, until one is broken. A copy that was to mend all ends at any failure.

    `wanted` cases would show a fault as rare as the solver's own.
    """
    was_whole, deadline, is_cut_short = trial.mends_all, None, False
    kinds = [it for it in suite.kinds if was_whole or not (it.slow or it.beyond)]
    spent, passed = Counter[str](), list[Test]()
    spent.update({it.name: _SET_BACK * it.weight // 2 for it in kinds if it.slow or it.beyond})
    met = set()
    for kind, test in suite.fresh(kinds, spent):
        overtime = _OVERTIME * seconds if trial.worth >= _LIKELY and len(passed) < wanted else 0
        if deadline and monotonic() > deadline + overtime and kind.name in met:
            kinds[:] = [it for it in kinds if it.name not in met]
            is_cut_short = True
            continue
        met.add(kind.name)
        if trial.assumes_givens and suite.is_spared(test):
            spent[kind.name] += _SET_BACK
            continue
        outcome = suite.run(trial.edits, test, exact=True)
        deadline = deadline or monotonic() + seconds  # The first call has had to build it.
        if (
            was_whole
            and outcome.result == "late"
            and not (trial.loses_speed or suite.is_spared(test))
        ):
            outcome = (
                _at_leisure(suite, trial, test, is_hard=bool(kind.slow or kind.beyond)) or outcome
            )
        spent[kind.name] += int(outcome.seconds / _SLOW)
        if outcome.result == "pass":
            passed.append(test)
            trial.fresh = len(passed)
            if not was_whole:
                _enter(suite, trial, test, outcome)
        elif suite.is_spared(test):
            trial.assumes_givens = suite.fails(test, outcome)
            trial.loses_givens = trial.assumes_givens and suite.own(test).result == "pass"
        elif suite.fails(test, outcome):
            _enter(suite, trial, test, outcome)
            if trial.broken or was_whole:
                return
        if outcome.result == "late":
            kinds.remove(kind)
            is_cut_short = True
        if len(passed) >= max(wanted, FRESH_CASES):
            break
    if was_whole and suite.bench.can_repeat and len(passed) > 2:
        *before, last = passed[:_REPEATED]
        again = Test(last.case, tuple(it.case for it in [*before, last]))
        if (outcome := suite.run(trial.edits, again)).result != "pass":
            _enter(suite, trial, again, outcome)
    trial.is_enough = len(passed) >= wanted or not is_cut_short


def _at_leisure(suite: Suite, trial: Trial, test: Test, is_hard: bool) -> Outcome | None:
    """The hunt's whole limit is given to an easy case that the solver itself does not pass; to a
    hard one that it passes at once; and to any other on which it is not late."""
    own = suite.own(test)
    is_quick = own.result == "pass" and own.seconds <= _SLOW
    if suite.is_easy(test):
        is_due = own.result != "pass"
    else:
        is_due = is_quick if is_hard else own.result != "late"
    if not is_due:
        return None
    outcome = suite.bench.run(trial.edits, test, suite.timeout, exact=True)
    trial.slowed |= is_quick
    trial.loses_speed = outcome.result == "late"
    return outcome


def _enter(suite: Suite, trial: Trial, test: Test, outcome: Outcome) -> None:
    trial.outcomes[test] = outcome
    own = suite.own(test)
    if outcome.result == "pass":
        if suite.fails(test, own):
            trial.mended.append(test)
            trial.sorts_mended.add(own.sort)
        else:
            trial.kept += 1
            if own.result == "pass" and own.said != outcome.said:
                trial.reordered += 1
                suite.promote(test)
    elif not suite.fails(test, outcome):
        trial.slowed |= own.result in ("pass", "wrong") and outcome.result == "late"
        if outcome.result == "unknown":  # To give up is not to mend.
            (trial.broken if own.result == "pass" else trial.left).append(test)
    elif own.result == "pass":
        trial.broken.append(test)
        suite.promote(test)
    else:
        trial.left.append(test)
        if test not in suite.failures and len(suite.failures) < _MOST_FAILURES:
            suite.failures.append(test)
