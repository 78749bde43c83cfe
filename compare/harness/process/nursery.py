"""Built-in solvers' processes are forked from one that has done their common imports.

That one, the nursery, lasts only as long as they do. This module imports little, so that a command
can start a nursery before it does its own imports.
"""

import atexit
import os
import select
import socket
import subprocess
import threading
from collections.abc import Hashable
from contextlib import suppress

from compare.harness.process.launching import PYTHON, entering, variables

_nurseries: dict[Hashable, "_Nursery"] = {}
_lock = threading.RLock()


class _Nursery:
    def __init__(self, puzzle: str, modules: tuple[str, ...]) -> None:
        self.users, self.has_forked = 0, False
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [*PYTHON, *entering(f"{__name__}_host"), puzzle, *modules, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                env=variables({"OPENBLAS_NUM_THREADS": "1"}),
            )

    def leave(self) -> None:
        with _lock:
            self.users -= 1
            if not self.users:
                with self.control, suppress(OSError):
                    self.control.shutdown(socket.SHUT_RDWR)  # even if a fork of ours holds it too
                if not self.has_forked:  # it may still be importing
                    self.process.kill()
                self.process.wait()
                for key in [key for key, each in _nurseries.items() if each is self]:
                    del _nurseries[key]


def _join(puzzle: str, *modules: str) -> _Nursery:
    """The nursery whose forks are just what this process would start now."""
    key = os.getpid(), os.path.realpath(os.curdir), frozenset(os.environ.items())
    with _lock:
        if key not in _nurseries or _nurseries[key].process.poll() is not None:
            _nurseries[key] = _Nursery(puzzle, modules)
        _nurseries[key].users += 1
        return _nurseries[key]


def open_early(puzzle: str) -> None:
    """For a command that will run solvers. With this much time in hand, it imports NumPy too."""
    atexit.register(_join(puzzle, "numpy").leave)


class Forked:
    """A guardian and its host, from a nursery. It stands in for the guardian's `Popen`."""

    def __init__(self, puzzle: str, channel: int) -> None:
        self._nursery = _join(puzzle)
        self._nursery.has_forked = True
        lifeline, held = os.pipe()
        self._report, reporting = os.pipe()
        with suppress(ConnectionError):  # the report is then empty
            socket.send_fds(self._nursery.control, [b"\n"], [channel, lifeline, reporting])
        os.close(lifeline)
        os.close(reporting)
        self.stdin = os.fdopen(held, "wb", buffering=0)
        self._poller = select.poll()
        self._poller.register(self._report, select.POLLIN)
        self._heard: list[int] = []
        """The guardian reports its process id, and at its end the exit code."""
        self._code: int | None = None

    @property
    def pid(self) -> int | None:
        """None until it has been forked."""
        self.poll()
        return self._heard[0] if self._heard else None

    def poll(self, milliseconds: int | None = 0) -> int | None:
        while self._code is None and self._poller.poll(milliseconds):
            if report := os.read(self._report, 64):
                self._heard += map(int, report.split())
            else:
                self._code = self._heard[1] if len(self._heard) > 1 else 1
                os.close(self._report)
                self._nursery.leave()
        return self._code

    def wait(self) -> int:
        code = self.poll(None)
        assert code is not None
        return code
