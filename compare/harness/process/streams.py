"""An outside solver's scratch folder: the files that it reads, and the pipes that it writes to.

Its output needs no room on a disk, and `/dev/stdout` can be opened again without losing any.
"""

import fcntl
import os
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from puzzles.errors import InputError

_PIPES = ("stdout", "stderr")
_PIPE_BYTES = 2**20
"""The pipes are emptied once a tick. With this much room, a solver seldom waits for that."""


@contextmanager
def _our_own_writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot write a scratch file: {error.strerror}"
        raise InputError(cause, advice="make room, or set TMPDIR to another folder") from None


class Scratch:
    def __init__(self) -> None:
        self._pipes: dict[str, int] = {}
        self._received = {name: bytearray() for name in _PIPES}
        with _our_own_writing():
            self.folder = Path(tempfile.mkdtemp(prefix="crosscheck-"))
            for name in _PIPES:
                os.mkfifo(self.folder / name)
                pipe = self._pipes[name] = os.open(self.folder / name, os.O_RDWR | os.O_NONBLOCK)
                weakref.finalize(self, os.close, pipe)
                with suppress(AttributeError, OSError):  # only Linux can, and within a quota
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    def drain(self) -> int:
        """Take in what has come, and give the size of all of it."""
        for name, pipe in self._pipes.items():
            with suppress(BlockingIOError):
                for _ in range(_PIPE_BYTES // 2**16 + 1):
                    self._received[name] += os.read(pipe, 2**16)
        return sum(map(len, self._received.values()))

    def size(self, name: str) -> int:
        return len(self._received[name])

    def text(self, name: str) -> str:
        return self._received[name].decode("utf-8-sig", errors="replace")

    def keep_end(self, name: str, size: int) -> None:
        del self._received[name][:-size]

    def clear(self) -> None:
        self.drain()
        for received in self._received.values():
            received.clear()
