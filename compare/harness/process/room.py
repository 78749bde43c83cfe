"""The memory and the cores that this machine, or its container, really has."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

_MB = 2**20
_LEAST_MB = 128


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def total_mb(root: Path = Path("/")) -> int:
    return min([psutil.virtual_memory().total, *_group_limits(root)]) // _MB


def fitting(wanted: int, jobs: int, reserve: int) -> int:
    """The MB that each of so many runs may have, with `reserve` beside each for our own use."""
    return min(wanted, max(total_mb() // jobs - reserve, _LEAST_MB))


def _group_limits(root: Path) -> Iterator[int]:
    """Those of our control group and of each one above it, in either version of cgroups."""
    lines: list[str] = []
    with suppress(OSError):
        lines = (root / "proc/self/cgroup").read_text().splitlines()
    for _, controllers, group in (line.split(":", 2) for line in lines):
        if controllers and "memory" not in controllers.split(","):
            continue
        mount = root / "sys/fs/cgroup" / ("memory" if controllers else "")
        name = "memory.limit_in_bytes" if controllers else "memory.max"
        # In a container, the group's own folder is often mounted as the top one.
        for folder in (Path(group.lstrip("/")), *Path(group.lstrip("/")).parents):
            with suppress(OSError, ValueError):  # With no limit, it reads "max".
                yield int((mount / folder / name).read_text())
