"""Solvers do their one-off work side by side, even where their timed runs take turns."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from compare.harness.campaign.runner import Runner
from compare.harness.process.builtin import Preparation
from compare.harness.process.job import Job
from compare.harness.results.journal import Place
from compare.harness.specs import Builtin


def prepared(
    runner: Runner, work: Iterator[tuple[Place, Job]], seconds: dict[str, float]
) -> Iterator[tuple[Place, Job]]:
    """The same jobs. The first for a built-in solver waits until all of those are ready, so that
    no preparation competes with a timed run. `seconds` gets what each solver spent."""
    for place, job in work:
        if isinstance(job.spec, Builtin):
            seconds |= _prepare_all(runner, job)
            yield place, job
            break
        yield place, job
    yield from work


def _prepare_all(runner: Runner, job: Job) -> dict[str, float]:
    by_module = {spec.solver.module: spec for spec in runner.specs if isinstance(spec, Builtin)}
    if len(by_module) < 2 or runner.puzzle.under_test:
        return {}
    stop = threading.Event()

    def prepare(spec: Builtin) -> tuple[str, float]:
        """If this breaks a limit or crashes, so will the run, which then says so."""
        preparation = Preparation(**vars(replace(job, spec=spec)))
        attempt = runner.pool.run(preparation, lambda: stop.is_set() or runner.cancelled())
        return spec.label, attempt.preparation

    with ThreadPoolExecutor(len(by_module)) as threads:
        try:
            return dict(threads.map(prepare, by_module.values()))
        finally:
            stop.set()
