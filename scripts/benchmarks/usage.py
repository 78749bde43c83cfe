"""The time and memory that calls and child processes use."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

COMPARE = [sys.executable, "-m", "compare"]


def seconds_of(run: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    run()
    return clock() - start


def children_clock() -> float:
    """CPU seconds of the children that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def watch_megabytes(process: subprocess.Popen[bytes], interval: float = 0.005) -> float:
    """Wait for the process, and return the peak resident memory of its whole tree.

    It is sampled, since the kernel's own peak starts at that of the process which started it.
    """
    peak = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            root = psutil.Process(process.pid)
            family = [root, *root.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(interval)
    return peak / 2**20
