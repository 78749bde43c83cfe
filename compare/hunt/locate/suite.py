"""The cases for edited copies: the solver's failures, some of its passes, and fresh ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from time import monotonic
from typing import Any

from compare.hunt.locate.bench import Bench, Edits, Outcome, Test
from puzzles.record import Case, Kind

_FAILING = ("wrong", "crash", "unbuilt")
_LEAST_SECONDS = 0.04
_ROOM = 6
"""A copy gets this many times what the solver itself takes."""
_PATIENT_SECONDS = 0.5
"""No copy is said to hang on less."""
_AFTER_A_CRASH = 2.0
"""The time to a crash is no guide to the time to an answer."""
_SURVEYED = 45
_MOST_REFUSED = 30


class Suite:
    def __init__(self, bench: Bench, kinds: Sequence[Kind[Any]]) -> None:
        self.bench = bench
        self.puzzle = bench.referee.runner.puzzle
        self.timeout = bench.referee.runner.settings.timeout
        """The hunt's own, for one case."""
        self.kinds = list(kinds)
        self.failures: list[Test] = []
        """The smallest first."""
        self.passes: list[Test] = []
        """Those that last refuted a copy first."""
        self.spares_clashes = True
        """Most solvers assume that the givens don't clash, so no edit is rejected for such a
        case, unless those are the only failures."""
        self._own: dict[Test, Outcome] = {}
        self._easy: dict[Test, bool] = {}
        self._drawn: dict[str, list[Test]] = {kind.name: [] for kind in kinds}
        self._surveyed: Counter[str] = Counter()
        self._usual = 0.0
        self._hangs = False

    def gather(self, failures: Sequence[Test], seconds: float) -> None:
        """Keep those of the hunt's failures that fail again, and look a little further."""
        self.spares_clashes = not all(map(self._clashes, failures))
        self.bench.shares_processes &= not any(test.before for test in failures)
        self._hangs = any(test.must_end for test in failures)
        deadline = monotonic() + seconds
        for test in failures:
            if not self.failures or monotonic() < deadline:
                self._file(test)
        deadline = max(deadline, monotonic() + seconds / 2)
        quick = [kind for kind in self.kinds if not kind.slow]
        for count, (kind, test) in enumerate(self.fresh(quick, Counter())):
            if count == _SURVEYED or monotonic() > deadline:
                break
            self._surveyed[kind.name] += 1
            self._file(test)
            if (
                self.is_spared(test)
                or self.own(test).seconds > _LEAST_SECONDS + 3 * self._quickest()
            ):
                quick.remove(kind)
        if not self.failures and self.own(first := failures[0]).result == "late":
            self._own[first] = self.bench.run((), first, self.timeout, True)  # It fails slowly.
            self._file(first)
        self._usual = median([self.own(it).seconds for it in self.passes + self.failures] or [0])
        self.failures.sort(key=self._cost)
        self.passes.sort(key=lambda test: self.own(test).seconds > max(2 * self._usual, 0.01))

    def own(self, test: Test) -> Outcome:
        """How the solver itself fares."""
        if test not in self._own:
            self._own[test] = self.run((), test, exact=True)
        return self._own[test]

    def fails(self, test: Test, outcome: Outcome) -> bool:
        """Being late proves nothing, unless the case is one that any search settles at once.
        Even there, a solver that was never seen to hang may be slower than our short limits."""
        if outcome.result != "late":
            return outcome.result in _FAILING
        had_time = self._hangs or outcome.seconds >= self.timeout
        return self.is_easy(test) and (had_time or self.own(test).result != "late")

    def is_easy(self, test: Test) -> bool:
        if test not in self._easy:
            self._easy[test] = test.must_end or self.bench.referee.is_easy(test.case.instance)
        return self._easy[test]

    def is_spared(self, test: Test) -> bool:
        return self.spares_clashes and self._clashes(test)

    def brief_limit(self, test: Test) -> float:
        """Most edits fail, and many of those never end, so at first each gets little time."""
        own = self._own.get(test)
        taken = own.seconds if own and own.result != "late" else 0
        usual = min(_ROOM * self._usual, 2 * _LEAST_SECONDS)
        return min(max(_LEAST_SECONDS, _ROOM * taken, usual), self.timeout)

    def patient_limit(self, test: Test) -> float:
        has_crashed = test in self._own and self._own[test].result == "crash"
        least = _AFTER_A_CRASH if has_crashed else _PATIENT_SECONDS
        return min(max(least, 2 * self.brief_limit(test)), self.timeout)

    def run(self, edits: Edits, test: Test, exact: bool = False) -> Outcome:
        return self.bench.run(edits, test, self.patient_limit(test), exact)

    def promote(self, test: Test) -> None:
        """A case that has refuted one copy is the likeliest to refute the next."""
        self.passes = [test, *(it for it in self.passes if it is not test)]

    def fresh(
        self, kinds: list[Kind[Any]], spent: Counter[str]
    ) -> Iterator[tuple[Kind[Any], Test]]:
        """Cases that no copy was chosen by. The kind that has had least goes next, and the caller
        may add to what a kind has `spent`, or take it off the list."""
        places = Counter(self._surveyed)
        while kinds:
            kind = min(kinds, key=lambda it: spent[it.name] / it.weight)
            if test := self._case(kind, places[kind.name]):
                places[kind.name] += 1
                spent[kind.name] += 1
                yield kind, test
            else:
                kinds.remove(kind)

    def _case(self, kind: Kind[Any], place: int) -> Test | None:
        drawn, referee = self._drawn[kind.name], self.bench.referee
        with self.bench.judging:
            for _ in range(_MOST_REFUSED):
                if place < len(drawn) or (instance := next(kind.cases, None)) is None:
                    break
                case = Case(f"fresh {kind.name} {place + 1}", instance, kind.name)
                if not referee.runner.cannot_express(instance) and referee.admits(case):
                    drawn.append(Test(case))
        return drawn[place] if place < len(drawn) else None

    def _file(self, test: Test) -> None:
        if self.is_spared(test):
            return
        if self.fails(test, self.own(test)):
            self.failures.append(test)
        elif self.own(test).result == "pass":
            self.passes.append(test)

    def _quickest(self) -> float:
        return min(outcome.seconds for outcome in self._own.values())

    def _clashes(self, test: Test) -> bool:
        return self.puzzle.givens_clash(test.case.instance)

    def _cost(self, test: Test) -> tuple[bool, bool, int]:
        own = self.own(test)
        is_slow = own.seconds > max(3 * self._usual, _LEAST_SECONDS)
        return own.result == "late", is_slow, self.puzzle.measure(test.case.instance)
