"""Compiling an outside solver, once however many processes run it."""

import threading
from collections.abc import Callable
from dataclasses import replace

from compare.harness.process.child import Limits, Stopped
from compare.harness.process.job import Job, Listeners
from compare.harness.process.orders import Order, Recipe, Stage
from compare.harness.process.outside import OutsideWorker, with_paths
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run, Settings
from compare.harness.specs import CannotStart, Outside

BUILD_SECONDS = 120
_LINES_SHOWN = 20


class CannotBuild(CannotStart):
    """The compiler refused it."""


class Build:
    """The process that compiled it lives on, so that its guardian clears the folder away."""

    def __init__(self, spec: Outside, stage: Stage) -> None:
        assert stage.recipe
        self._spec = spec
        self._recipe: Recipe = stage.recipe
        self._stage = Stage(stage.folder)
        self._lock = threading.Lock()
        self._worker: OutsideWorker | None = None

    def placed(self, job: Job, cancelled: Callable[[], bool]) -> Job:
        """The job, with the built program's place filled in."""
        with self._lock:
            self._worker = self._worker or self._compile(job, cancelled)
            paths = {"{build}": str(self._worker.scratch.folder)}
        assert job.order
        command = tuple(with_paths(word, paths) for word in job.order.command)
        return replace(job, order=replace(job.order, command=command))

    def close(self) -> None:
        with self._lock:
            if self._worker:
                self._worker.close()

    def _compile(self, job: Job, cancelled: Callable[[], bool]) -> OutsideWorker:
        worker = OutsideWorker(self._spec, self._stage)
        try:
            self._try_commands(worker, job, Limits(Settings.memory, cancelled))
        except BaseException as error:
            worker.close()
            if isinstance(error, Stopped):
                raise CannotBuild(f"compiling it was stopped: {error}", self._spec.label) from None
            raise
        return worker

    def _try_commands(self, worker: OutsideWorker, job: Job, limits: Limits) -> None:
        folder = str(worker.scratch.folder)
        worker.scratch.write(dict(self._recipe.files))
        complaint = ""
        for command in self._recipe.commands:
            words = tuple(with_paths(word, {"{build}": folder}) for word in command)
            step = replace(job, order=Order(self._stage, "program", words), timeout=BUILD_SECONDS)
            attempt = Attempt(Run(self._spec.label, "error"))
            worker.run(step, attempt, limits, Listeners())
            assert attempt.reply
            if not attempt.reply.code:
                return
            complaint = (attempt.reply.errors + attempt.reply.printed).replace(f"{folder}/", "")
        lines = complaint.strip().splitlines()
        first = next((line for line in lines if "error" in line), lines[0] if lines else "")
        error = CannotBuild(f"it does not compile: {first.strip()}", self._spec.label)
        error.details = "\n".join(lines[:_LINES_SHOWN])
        raise error
