"""Warm solver processes. A run that hangs, crashes or eats memory costs only its own process."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import Self

from compare.harness.process.builtin import BuiltinWorker
from compare.harness.process.child import MB, Limits, Stopped
from compare.harness.process.job import Job, Listeners
from compare.harness.process.outside import OutsideWorker
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run
from compare.harness.specs import Builtin, Spec

Worker = BuiltinWorker | OutsideWorker
_NO_LISTENERS = Listeners()


def never() -> bool:
    return False


def _key(spec: Spec) -> Hashable:
    if isinstance(spec, Builtin):
        return spec.puzzle, spec.solver.module
    return spec.directory, spec.command, spec.function


def _start(spec: Spec) -> Worker:
    return BuiltinWorker(spec) if isinstance(spec, Builtin) else OutsideWorker(spec)


class Pool:
    """Safe to share between threads. Closing it cancels the runs in progress."""

    def __init__(self) -> None:
        self._idle: dict[Hashable, list[Worker]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()

    def warm(self, spec: Spec) -> None:
        """Start a process now, so that its imports overlap with the caller's own work."""
        if not self._idle.get(_key(spec)):
            self._release(spec, _start(spec))

    def run(
        self, job: Job, cancelled: Callable[[], bool] = never, listeners: Listeners = _NO_LISTENERS
    ) -> Attempt:
        attempt = Attempt(Run(job.spec.label, "error", repeat=job.repeat))
        run = attempt.run
        limits = Limits(job.memory, lambda: self._closed or cancelled())
        try:
            with self._lease(job.spec, limits) as worker:
                worker.run(job, attempt, limits, listeners)
        except Stopped as stop:
            run.status, run.message = stop.status, str(stop)
            run.seconds = min(time.monotonic() - limits.began, job.timeout)
        run.seconds = round(run.seconds, 7)
        run.peak_mb = round(limits.peak / MB) if limits.peak else None
        return attempt

    def export(self, job: Job, suffix: str) -> bytes:
        """A model, in the format that the suffix names. Raises Stopped past a limit."""
        limits = Limits(job.memory, lambda: self._closed)
        with self._lease(job.spec, limits) as worker:
            assert isinstance(worker, BuiltinWorker)
            return worker.export(job, limits, suffix)

    def dismiss(self, spec: Spec) -> None:
        """End a solver's idle processes, so that its next run loads it afresh."""
        with self._lock:
            workers = self._idle.pop(_key(spec), [])
        for worker in workers:
            worker.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers = [worker for idle in self._idle.values() for worker in idle]
            self._idle.clear()
        for worker in workers:
            worker.cut()
        for worker in workers:
            worker.close()

    @contextmanager
    def _lease(self, spec: Spec, limits: Limits) -> Iterator[Worker]:
        with self._lock:
            idle = self._idle.get(_key(spec))
            worker = idle.pop() if idle else None
        if worker and not worker.alive:
            worker.close()
            worker = None
        worker = worker or _start(spec)
        try:
            yield worker
        except BaseException:
            worker.close()
            raise
        # Memory that one run leaves behind must not count against the next.
        if worker.growth > limits.memory * MB / 4:
            worker.close()
        else:
            self._release(spec, worker)

    def _release(self, spec: Spec, worker: Worker) -> None:
        with self._lock:
            if not self._closed:
                self._idle.setdefault(_key(spec), []).append(worker)
                return
        worker.close()
