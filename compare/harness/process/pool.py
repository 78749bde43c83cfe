"""Warm solver processes. A run that hangs, crashes or eats memory costs only its own process."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import Self

from compare.harness.process.builtin import BuiltinWorker
from compare.harness.process.child import MB, Cancelled, Child, Limits, Stopped
from compare.harness.process.job import Job, Listeners
from compare.harness.process.orders import Stage
from compare.harness.process.outside import Builds, OutsideWorker
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run
from compare.harness.specs import Builtin, Outside, Spec

Worker = BuiltinWorker | OutsideWorker
Key = tuple[Hashable, Stage | None]
"""A solver, and how its process was set up."""
_NO_LISTENERS = Listeners()


def never() -> bool:
    return False


def _key(spec: Spec, stage: Stage | None = None) -> Key:
    if isinstance(spec, Builtin):
        return (spec.puzzle, spec.solver.module), None
    return (spec.directory, spec.command), stage


class Pool:
    """Safe to share between threads. Closing it cancels the runs in progress."""

    def __init__(self) -> None:
        self._idle: dict[Key, list[Worker]] = {}
        self._builds: Builds | None = None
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
        if isinstance(spec, Builtin) and not self._idle.get(_key(spec)):
            self._release(_key(spec), BuiltinWorker(spec))

    def run(
        self, job: Job, cancelled: Callable[[], bool] = never, listeners: Listeners = _NO_LISTENERS
    ) -> Attempt:
        attempt = Attempt(Run(job.spec.label, "error", repeat=job.repeat))
        run = attempt.run
        limits = Limits(job.memory, lambda: self._closed or cancelled())
        if isinstance(job.spec, Outside) and job.order is None:
            run.status, run.message = "gave-up", job.text
            return attempt
        try:
            with self._lease(job, limits) as worker:
                worker.run(job, attempt, limits, listeners)
        except Stopped as stop:
            run.status, run.message = stop.status, str(stop)
            run.seconds = min(time.monotonic() - limits.began, job.timeout)
        run.seconds = round(run.seconds, 7)
        run.peak_mb = round(limits.peak / MB) if limits.peak else None
        return attempt

    def run_many(self, job: Job, texts: list[str], cancelled: Callable[[], bool]) -> list[Attempt]:
        """A built-in solver's job on the first few texts, or on all. None of them, if it fails."""
        limits = Limits(job.memory, lambda: self._closed or cancelled())
        try:
            with self._lease(job, limits) as worker:
                assert isinstance(worker, BuiltinWorker)
                return worker.run_many(job, texts, limits)
        except Stopped:
            return []

    def export(self, job: Job, suffix: str) -> bytes:
        """A model, in the format that the suffix names. Raises Stopped past a limit."""
        limits = Limits(job.memory, lambda: self._closed)
        with self._lease(job, limits) as worker:
            assert isinstance(worker, BuiltinWorker)
            return worker.export(job, limits, suffix)

    def dismiss(self, spec: Spec) -> None:
        """End a solver's idle processes, so that its next run loads it afresh."""
        with self._lock:
            keys = [key for key in self._idle if key[0] == _key(spec)[0]]
            workers = [worker for key in keys for worker in self._idle.pop(key, [])]
        for worker in workers:
            worker.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers: list[Child] = [worker for idle in self._idle.values() for worker in idle]
            workers += [self._builds] if self._builds else []
            self._idle.clear()
            self._builds = None
        for worker in workers:
            worker.cut()
        for worker in workers:
            worker.close()

    def _start(self, job: Job) -> Worker:
        if isinstance(job.spec, Builtin):
            return BuiltinWorker(job.spec)
        assert job.order
        with self._lock:
            if self._closed:
                raise Cancelled
            builds = self._builds = self._builds or Builds()
        return OutsideWorker(job.spec, job.order.stage, builds.folder)

    @contextmanager
    def _lease(self, job: Job, limits: Limits) -> Iterator[Worker]:
        stage = job.order.stage if job.order else None
        key = _key(job.spec, stage)
        with self._lock:
            idle = self._idle.get(key)
            worker = idle.pop() if idle else None
        if worker and not worker.alive:
            worker.close()
            worker = None
        worker = worker or self._start(job)
        try:
            yield worker
        except BaseException:
            worker.close()
            raise
        # Memory that one run leaves behind must not count against the next.
        if worker.growth > limits.memory * MB / 4:
            worker.close()
        else:
            self._release(key, worker)

    def _release(self, key: Key, worker: Worker) -> None:
        with self._lock:
            if not self._closed:
                self._idle.setdefault(key, []).append(worker)
                return
        worker.close()
