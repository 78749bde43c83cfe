"""The same jobs on a Dask cluster. Each worker needs Crosscheck, and the user's solver files."""

import logging
import os
import uuid
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from compare.harness.campaign.executors import Attempts, Executor, Work
from compare.harness.process.job import Job, Shared
from compare.harness.process.pool import Pool
from compare.harness.results.attempt import Attempt
from compare.harness.results.journal import Place
from puzzles.errors import InputError, option

CONNECT_SECONDS = 10
_JOBS_AHEAD = 4
"""For each thread of the cluster."""

_pools: dict[str, Pool] = {}
"""On a Dask worker: the warm solver processes of each campaign."""


def _perform(campaign: str, job: Job, held: list[Shared] | None, hash_seed: str) -> Attempt:
    # Dask gives its workers a seed of its own, which our solvers would inherit.
    os.environ["PYTHONHASHSEED"] = hash_seed
    pool = _pools.setdefault(campaign, Pool())
    return pool.run(replace(job, resource=held[0] if held else None))


def _end(campaign: str) -> None:
    # The closed pool stays, so that a job that arrives late is cancelled too.
    _pools.setdefault(campaign, Pool()).close()


class _Holder:
    """Hands a resource to the cluster once. Unlike scattered data, it survives a lost worker."""

    def __init__(self, resource: Shared) -> None:
        self.resource = resource

    def __call__(self) -> list[Shared]:
        return [self.resource]


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            option("scheduler") + " needs Dask: install the extra named cluster"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs whole tracebacks
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None


def cluster(address: str) -> Executor:
    """Dask runs a lost worker's jobs again elsewhere, so each job still yields one attempt."""

    def execute(work: Work) -> Attempts:
        client = _connect(address)
        campaign = uuid.uuid4().hex
        try:
            yield from _dispatch(client, campaign, work)
        except Exception as error:
            if cause := _loss(client, error):
                raise InputError(cause, address) from None
            raise
        finally:
            with suppress(OSError, TimeoutError, RuntimeError):
                client.run(_end, campaign, on_error="ignore", callback_timeout=0.5)
            client.close()

    return execute


def _loss(client: Any, error: Exception) -> str | None:
    """What the cluster lost, if that is what the error comes from."""
    import distributed

    if isinstance(error, distributed.KilledWorker):
        return "one job ended every Dask worker that took it"
    if client.status != "running" or isinstance(
        error, CancelledError | distributed.comm.CommClosedError
    ):
        return "the Dask scheduler was lost"
    return None


def _dispatch(client: Any, campaign: str, work: Work) -> Attempts:
    import distributed

    threads = sum(client.nthreads().values())
    if not threads:
        logging.getLogger(__name__).warning("the cluster has no workers yet; waiting for one")
    resources: dict[str, Any] = {}
    hash_seed = os.environ.get("PYTHONHASHSEED", "0")
    places: dict[str, Place] = {}
    running = distributed.as_completed(loop=client.loop)

    def submit() -> None:
        for place, job in islice(iter(work, None), _JOBS_AHEAD * max(threads, 8) - len(places)):
            held = None
            if job.resource:
                if job.resource[0] not in resources:
                    resources[job.resource[0]] = client.submit(_Holder(job.resource), pure=False)
                held = resources[job.resource[0]]
            future = client.submit(
                _perform, campaign, replace(job, resource=None), held, hash_seed, pure=False
            )
            places[future.key] = place
            running.add(future)

    submit()
    for future in running:
        yield places.pop(future.key), future.result()
        submit()
