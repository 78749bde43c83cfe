"""A child process under limits that are enforced from outside it.

Solver libraries overrun their own time limits and cannot be interrupted, and limits on address
space break Java and CaDiCaL. So the harness watches the clock and resident memory, and kills.
"""

import select
import signal
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any

from compare.harness.process import tree
from compare.harness.process.launching import PYTHON, variables
from compare.harness.process.nursery import Forked
from compare.harness.results.model import Status

MB = 2**20
MOST_PROCESSES = 256
_TICK = 0.02
_STREAMED = ("solution", "step", "progress")


class Cancelled(Exception):
    """The caller set the `cancel` event."""


class Stopped(Exception):
    """The process broke a limit or died."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status: Status = status


@dataclass
class Limits:
    """The limits of one run, and the most memory seen so far."""

    memory: int
    cancelled: Callable[[], bool]
    peak: int = 0
    began: float = 0.0
    seconds: float = 0.0
    looked: float = 0.0
    waiting: tree.Waiting = field(default_factory=tree.Waiting)

    def allow(self, seconds: float) -> None:
        """Start the clock."""
        self.began = self.looked = time.monotonic()
        self.seconds = seconds
        self.waiting = tree.Waiting()

    def saw(self, resident: int) -> None:
        self.peak = max(self.peak, resident)
        if resident > self.memory * MB:
            raise Stopped("memory", f"it went over the memory limit of {self.memory} MB")

    def left(self, elapsed: float) -> float:
        """Waiting for a core is not the solver's doing, so that time is given back."""
        return self.seconds - elapsed + self.waiting.excused(elapsed)

    def took(self, seconds: float) -> None:
        if seconds > self.seconds and self.left(seconds) < 0:
            raise Stopped("timeout", f"no answer within {self.seconds:g} s")


def describe_exit(code: int) -> str:
    """`code` is negative for a signal."""
    if code < 0:
        return f"it was killed by signal {-code} ({signal.strsignal(-code)})"
    return f"it exited with code {code}"


class Child:
    """A Python process that is sent its end of the channel as its last argument."""

    growth = 0
    """Bytes that its runs have left resident."""

    def __init__(
        self,
        arguments: list[str],
        environment: Mapping[str, str],
        scratch: Path | None = None,
        interpreter: str | None = None,
        overrides: Mapping[str, str] | None = None,
    ) -> None:
        """The user's own variables win over `environment`, and `overrides` win over those."""
        channel, theirs = Pipe()
        descriptor = str(theirs.fileno())
        guardian = [*PYTHON, str(Path(__file__).with_name("guardian.py"))]
        command = [*([interpreter] if interpreter else PYTHON), *arguments, descriptor]
        with theirs:
            process = subprocess.Popen(
                [*guardian, descriptor, str(scratch or ""), *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                bufsize=0,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                env={**variables(environment), **(overrides or {})},
            )
        self._watch(channel, process)

    def _watch(self, channel: Connection, guardian: "subprocess.Popen[bytes] | Forked") -> None:
        self._channel, self._guardian = channel, guardian
        self._poller = select.poll()
        self._poller.register(self._channel, select.POLLIN)

    @property
    def alive(self) -> bool:
        return self._guardian.poll() is None

    def send(self, message: object) -> None:
        with suppress(ConnectionError):  # `receive` says how it died
            self._channel.send(message)

    def receive(self, limits: Limits) -> Any:
        while True:
            left = limits.left(time.monotonic() - limits.began)
            self._poller.poll(1000 * min(_TICK, max(left, 0)))
            now = time.monotonic()
            ready = self._poller.poll(0)  # after the clock, so that silence means none by `now`
            message = self._read_message() if ready else None
            # A stream of messages must not put off the checks.
            if not ready or now - limits.looked > _TICK:
                if limits.cancelled():
                    raise Cancelled
                self.inspect(limits)
                limits.looked = time.monotonic()  # or a slow look would be due again at once
                # An answer states its own time. This process may have been held up since it came.
                if not message or message[0] in _STREAMED:
                    limits.took(now - limits.began)
            if message:
                return message

    def _read_message(self) -> Any:
        try:
            return self._channel.recv()
        except (EOFError, OSError):
            code = self.close()
            raise Stopped("error", describe_exit(128 - code if code > 128 else code)) from None

    def inspect(self, limits: Limits) -> None:
        """Hold the whole process tree to its limits."""
        pids = tree.descendants(pid) if (pid := self._guardian.pid) else []
        limits.waiting.sample(pids)
        limits.saw(self.memory_of([tree.resident(pid) for pid in pids]))
        if len(pids) > MOST_PROCESSES:
            raise Stopped("error", f"it started more than {MOST_PROCESSES} processes")

    def memory_of(self, residents: list[int]) -> int:
        """The bytes that count against the limit, from those of each process, this one first."""
        return sum(residents)

    def cut(self) -> None:
        """Tell the guardian to kill the tree, without waiting."""
        lifeline = self._guardian.stdin
        if lifeline and not lifeline.closed:
            # A byte as well, since a fork of this process would hold the pipe open.
            with suppress(OSError), lifeline:
                lifeline.write(b"\n")

    def close(self) -> int:
        self.cut()
        code = self._guardian.wait()
        self._channel.close()
        return code
