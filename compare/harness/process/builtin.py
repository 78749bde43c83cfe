"""The harness's end of a built-in solver's process."""

import time
from multiprocessing import Pipe
from typing import Any

from compare.harness.process.child import Child, Limits, Stopped
from compare.harness.process.job import Job, Listeners
from compare.harness.process.nursery import Forked
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run
from compare.harness.specs import Builtin
from puzzles.errors import InputError

PREPARATION_SECONDS = 600
UNCHECKED = "its proof was not checked"
_LEAST_PREPARATION = 0.005
"""Anything quicker is routine, such as indexing one small case's own words."""


def _booked(seconds: float) -> float:
    return seconds if seconds >= _LEAST_PREPARATION else 0.0


def _order(name: str, job: Job, spec: Builtin) -> tuple[Any, ...]:
    return name, job.text, job.request, dict(spec.settings)


class Preparation(Job):
    """Only the one-off work that would come before this job."""


class BuiltinWorker(Child):
    def __init__(self, spec: Builtin) -> None:
        channel, theirs = Pipe()
        with theirs:
            self._watch(channel, Forked(spec.puzzle, theirs.fileno()))
        self.send((spec.puzzle, spec.solver.module))
        self._is_new = True
        self._unreported = 0.0
        """The seconds of a `Preparation`, which go with the next run."""
        self._resource: str | None = None
        self._first_resident = 0

    def run(self, job: Job, attempt: Attempt, limits: Limits, listeners: Listeners) -> None:
        assert isinstance(job.spec, Builtin)
        if isinstance(job, Preparation):
            self._unreported += self._start(job, limits, _order("prepare", job, job.spec))
            return
        attempt.solutions = [] if job.keep else None
        wanted = job.keep or bool(listeners.emit), bool(listeners.trace)
        attempt.preparation = self._start(job, limits, (*_order("solve", job, job.spec), *wanted))
        attempt.preparation, self._unreported = attempt.preparation + self._unreported, 0.0
        while (message := self._next(limits))[0] != "done":
            if message[0] == "solution" and attempt.solutions is not None:
                attempt.solutions.append(message[1])
            if message[0] == "progress":  # it stands if a limit stops the solver
                attempt.run.answer = message[1] or attempt.run.answer
                attempt.run.bound = attempt.run.bound if message[2] is None else message[2]
            elif message[0] == "yielded":
                attempt.solutions = message[1]
            elif listener := listeners.emit if message[0] == "solution" else listeners.trace:
                listener(message[1])
        _, claims, (seconds, resident, work), note, has_proofs = message
        limits.took(seconds)
        if seconds > limits.seconds:  # It is within the limit only without its wait for a core.
            seconds = min(seconds - limits.waiting.excused(seconds), limits.seconds)
        limits.saw(resident)
        self._first_resident = self._first_resident or resident
        self.growth = resident - self._first_resident
        run = attempt.run
        run.status, run.answer, run.count, run.optimal = claims
        run.seconds, run.work, run.message, run.bound = seconds, work, note, None
        if has_proofs:
            self._await_proofs(attempt, limits)

    def run_many(self, job: Job, texts: list[str], limits: Limits) -> list[Attempt]:
        """The job on each text in turn, under one limit for all. Some may be left undone."""
        assert isinstance(job.spec, Builtin)
        self._start(job, limits, ("solve_many", texts, job.request, dict(job.spec.settings)))
        _, runs, resident = self._next(limits)
        limits.saw(resident)
        label = job.spec.label
        return [Attempt(Run(label, **fields)) for fields in runs]

    def export(self, job: Job, limits: Limits, suffix: str) -> bytes:
        self._start(job, limits, ("export", job.text, job.request, suffix))
        model: bytes = self._next(limits)[1]
        return model

    def _start(self, job: Job, limits: Limits, order: tuple[Any, ...]) -> float:
        """Hand the order over, and return the seconds of one-off work that came before it."""
        began = time.monotonic()
        key = job.resource[0] if job.resource else None
        if key != self._resource:
            self.send(("use", job.resource))
            self._resource = key
        self.send(order)
        limits.allow(max(PREPARATION_SECONDS, job.timeout))
        prepared: float = self._next(limits)[1]
        limits.allow(job.timeout)
        if self._is_new:  # it has also had to start and import
            self._is_new = False
            return limits.began - began
        return _booked(prepared)

    def _next(self, limits: Limits) -> Any:
        stage = None
        try:
            while (message := self.receive(limits))[0] == "stage":
                stage = message[1]
            if message[0] == "failed":
                raise Stopped(message[1], message[2])
        except Stopped as stop:
            if stage is None:
                raise
            raise InputError(f"{stage} was stopped: {stop}") from None
        if message[0] == "refused":
            raise message[1]
        return message

    def _await_proofs(self, attempt: Attempt, limits: Limits) -> None:
        """Checking gets limits of its own. If it runs out, the claims are merely unproved."""
        run = attempt.run
        checking = Limits(limits.memory, limits.cancelled)
        checking.allow(max(PREPARATION_SECONDS, limits.seconds))
        try:
            attempt.preparation += _booked(self._next(checking)[1])
            checking.allow(limits.seconds)
            faults = self._next(checking)[1]
        except Stopped as stop:
            self.close()
            late = f"the check ran out of time after {checking.seconds:g} s"
            run.message = f"{UNCHECKED}: {late if stop.status == 'timeout' else stop}"
            return
        run.proved = tuple(claim for claim, fault in faults.items() if fault is None)
        if fault := next(filter(None, faults.values()), None):
            run.status, run.message = "error", f"its proof was rejected: {fault}"
