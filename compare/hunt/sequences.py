"""Calling a Python function again and again in one process, as a program that uses it would.

That saves a fork for each case, and it shows a global or a default argument that is never cleared.
A case that fails there is run again alone. If it passes then, the calls before it are to blame.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from compare.hunt.findings import FAULTS, SEVERAL_CALLS, Finding
from compare.hunt.referee import Referee, Ruling
from puzzles.record import Case
from puzzles.wording import plural

_ALONE_FIRST = 40
"""A solver may also be wrong on its first call only, so this many cases are run both ways."""
_BLOCK = 10
"""Of those, so many are called again together."""
_LONGEST = 97
"""Calls in one process. A prime, so that each kind has its turn at coming first."""
_SLOW_SECONDS = 0.25
"""Beside this a fork costs nothing, so such cases run alone."""
_BRIEF_SECONDS = 0.5
_AT_ONCE = 0.02
"""A case that takes no longer alone, and has no answer after other calls, hangs."""
_OWN_FAULTS = ("wrong", "crashed", "no answer")


class Sequences:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        adapter = referee.runner.adapter
        self._is_on = bool(
            adapter and adapter.reusable and SEVERAL_CALLS not in referee.plan.skipped
        )
        self._calls = 0
        self._slow_kinds: set[str | None] = set()
        self._waiting: list[Case[Any]] = []
        self._history: list[Case[Any]] = []
        """What the process that is running has been called on."""
        self.was_repeated = False
        self.failure: list[Ruling] = []
        """The calls of one process, of which the last fails, though it passes alone."""
        self.unsteady: list[Ruling] = []
        """Faults on cases that had passed before, which no earlier call explains."""

    def rule(self, case: Case[Any], limit: float | None) -> Ruling:
        """The ruling that the case would get alone."""
        self._calls += 1
        if not self._is_on or case.note in self._slow_kinds:
            return self._alone(case, limit)
        if self._calls <= _ALONE_FIRST:
            ruling = self._alone(case, limit)
            if ruling.label == "pass" and ruling.run.seconds < _SLOW_SECONDS:
                self._waiting.append(case)
            if len(self._waiting) == _BLOCK or self._calls == _ALONE_FIRST:
                self.call_again()
            return ruling
        if len(self._history) == _LONGEST:
            self.interrupt()
        self._history.append(case)
        calls = self._history
        shared = self._call(case, len(calls) == 1, limit, brief=True)
        if shared.label == "pass":
            return shared
        alone = self._alone(case, limit)
        if shared.label not in FAULTS:
            self._slow_kinds.add(case.note)
        return self._explain(calls, shared, alone) if alone.label == "pass" else alone

    def call_again(self) -> None:
        """The cases that have passed alone, together. Two come twice, to test what it remembers."""
        calls, self._waiting = self._waiting + self._waiting[-1:] + self._waiting[:1], []
        if self._is_on and calls:
            rulings = self._replay(calls)
            if (last := rulings[-1]).label != "pass":
                ruling = self._explain(calls[: len(rulings)], last, self._alone(last.case, None))
                self.unsteady += [ruling] if ruling.label in _OWN_FAULTS else []
        self.interrupt()

    def interrupt(self) -> None:
        """Any other run of the solver ends the process."""
        self._history = []

    def finding(self, seconds: float) -> Finding | None:
        """With as few calls as can be found in so many seconds."""
        if not self.failure:
            return None
        *before, last = self._shortest(self._referee.elapsed + seconds)
        is_fault = last.label in FAULTS
        detail = (
            f"it is right on this case alone, but not after {plural(len(before), 'other call')} in "
            "the same process. Look for a global, a class attribute or a default argument that is "
            "never cleared"
        )
        finding = Finding("keeps state" if is_fault else "hangs", detail, SEVERAL_CALLS)
        finding.case, finding.result = replace(last.case, note=SEVERAL_CALLS), last.result
        finding.before = [each.case for each in before]
        finding.kinds, finding.rule = [SEVERAL_CALLS], f"{detail[0].upper()}{detail[1:]}."
        return finding

    def _alone(self, case: Case[Any], limit: float | None) -> Ruling:
        self.interrupt()
        return self._referee.rule(case, limit)

    def _call(self, case: Case[Any], is_first: bool, limit: float | None, brief: bool) -> Ruling:
        """A `brief` call is cut short when it is slow, since it can be made again alone."""
        runner = self._referee.runner
        job = runner.jobs.make(case.instance, self._referee.subject)
        job = job.but(process="first" if is_first else "next", cpu=_BRIEF_SECONDS if brief else 0)
        job = replace(job, timeout=limit) if limit else job
        self.was_repeated |= not is_first
        return self._referee.judge(case, runner.perform(case.instance, job))

    def _replay(self, calls: list[Case[Any]]) -> list[Ruling]:
        """In a new process, as far as the first that does not pass."""
        rulings: list[Ruling] = []
        for case in calls:
            rulings.append(self._call(case, not rulings, None, brief=False))
            if rulings[-1].label != "pass":
                break
        return rulings

    def _explain(self, calls: list[Case[Any]], shared: Ruling, alone: Ruling) -> Ruling:
        """The last call did not pass in the shared process. Gives the ruling that stands."""
        was_cut = shared.run.status == "timeout" and alone.run.seconds < _SLOW_SECONDS
        if alone.label != "pass" or not (was_cut or shared.label in _OWN_FAULTS):
            return alone
        *before, last = self._replay(calls)
        hangs = last.run.status == "timeout" and alone.run.seconds < _AT_ONCE
        if before and (last.label in _OWN_FAULTS or (hangs and last.case is alone.case)):
            self.failure, self._is_on = [*before, last], False
            return alone
        # Neither the case nor its history explains it. Yet a wrong answer was given.
        return alone if was_cut else shared

    def _shortest(self, deadline: float) -> list[Ruling]:
        best = self.failure
        while best[2:]:
            for calls in _shorter([each.case for each in best]):
                if self._referee.elapsed > deadline:
                    return best
                rulings = self._replay(calls)
                if rulings[1:] and rulings[-1].label == best[-1].label:
                    best = rulings
                    break
            else:
                break
        return best


def _shorter(calls: list[Case[Any]]) -> Iterator[list[Case[Any]]]:
    """The last call after just one other; then the calls without each half, each quarter..."""
    *before, last = calls
    yield from ([one, last] for one in [*before, last])
    length = len(before) // 2
    while length:
        for start in range(0, len(before), length):
            yield [*before[:start], *before[start + length :], last]
        length //= 2
