"""What a tree of processes is using, cheaply enough to ask many times a second."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

_LISTS_CHILDREN = Path(f"/proc/self/task/{os.getpid()}/children").exists()
"""Elsewhere, finding one process's children means reading about every process there is."""


def descendants(pid: int) -> list[int]:
    """Parents come before their children."""
    if not _LISTS_CHILDREN:
        with suppress(psutil.Error):
            return [child.pid for child in psutil.Process(pid).children(recursive=True)]
        return []
    tree = [pid]
    for parent in tree:
        tree += [int(child) for _, line in _of_threads(parent, "children") for child in line]
    return tree[1:]


def resident(pid: int) -> int:
    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.Error:
        return 0


class Waiting:
    """The seconds that a run has spent ready to go on, with no core free. Only Linux tells."""

    def __init__(self) -> None:
        self._first: dict[str, tuple[int, int]] = {}
        self._since: dict[str, tuple[int, int]] = {}

    def sample(self, pids: list[int]) -> None:
        for pid in pids:
            for thread, line in _of_threads(pid, "schedstat"):
                ran, waited = int(line[0]), int(line[1])
                first = self._first.setdefault(thread, (ran, waited))
                self._since[thread] = ran - first[0], waited - first[1]

    def excused(self, elapsed: float) -> float:
        """Threads that only wait for each other earn nothing: the work they did is charged."""
        ran = sum(ran for ran, _ in self._since.values()) / 1e9
        waited = max((waited for _, waited in self._since.values()), default=0) / 1e9
        return max(min(waited, elapsed - ran), 0)


def _of_threads(pid: int, name: str) -> Iterator[tuple[str, list[bytes]]]:
    """Each thread of a process, and the words in one of its files. Any may end meanwhile."""
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                yield thread.name, (thread / name).read_bytes().split()
