"""Ways to get jobs done on this machine."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from compare.harness.campaign.preparing import prepared
from compare.harness.campaign.runner import Runner
from compare.harness.process.job import Job
from compare.harness.results.attempt import Attempt
from compare.harness.results.journal import Place
from puzzles.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

Attempts = Generator[tuple[Place, Attempt], None, None]
Work = Callable[[], tuple[Place, Job] | None]
"""Gives the next job, or None if there is none for now. A finished job may set more free."""
Executor = Callable[[Work], Attempts]
"""Yields attempts as they finish."""


def local(runner: Runner, jobs: int) -> Executor:
    """Each thread only waits for a solver's process, so `jobs` cores are kept busy."""

    def one_by_one(work: Work) -> Attempts:
        spent: dict[str, float] = {}
        for place, job in prepared(runner, iter(work, None), spent):
            attempt = runner.pool.run(job, runner.cancelled)
            attempt.preparation += spent.pop(job.spec.label, 0)
            yield place, attempt

    def side_by_side(work: Work) -> Attempts:
        stop = threading.Event()
        running: dict[Future[Attempt], Place] = {}
        with ThreadPoolExecutor(jobs) as threads:
            try:
                while True:
                    for place, job in islice(iter(work, None), jobs - len(running)):
                        future = threads.submit(
                            runner.pool.run, job, lambda: stop.is_set() or runner.cancelled()
                        )
                        running[future] = place
                    if not running:
                        return
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        yield running.pop(future), future.result()
            finally:
                stop.set()

    return one_by_one if jobs == 1 or runner.settings.one_process else side_by_side


def in_order(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result]:
    """Like `map`, on threads, reading only a little ahead. Close the pool to cancel them."""
    if jobs == 1:
        yield from map(function, items)
        return
    threads = ThreadPoolExecutor(jobs)
    ahead: deque[Future[Result]] = deque()
    try:
        try:
            for item in items:
                ahead.append(threads.submit(function, item))
                if len(ahead) > 2 * jobs:
                    yield ahead.popleft().result()
        except InputError:  # what came before the bad input is still answered
            yield from (future.result() for future in ahead)
            raise
        yield from (future.result() for future in ahead)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
