"""The nursery: it imports what built-in solvers need, and forks on request.

    nursery_host PUZZLE MODULE... CONTROL_FD

PUZZLE is the one likeliest to be wanted. A request is three descriptors: the host's channel, and
the guardian's lifeline and report.
"""

import gc
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from compare.harness.process import guardian

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""At Python's 700, collecting slows imports and the building of models, and frees little."""


def _guard(serve: Callable[[int], None], channel: int, lifeline: int, report: int) -> NoReturn:
    def become_the_host() -> None:
        os.close(report)
        serve(channel)

    code = 1
    try:
        os.setsid()
        os.dup2(lifeline, 0)
        os.close(lifeline)
        os.write(report, b"%d\n" % os.getpid())
        code = guardian.guard(become_the_host, channel)
        os.write(report, b"%d\n" % code)
    finally:
        os._exit(code)


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from compare.harness.process.builtin_host import serve
    from compare.harness.registry import ALIASES, PUZZLES, lookup

    puzzle, *modules, descriptor = sys.argv[1:]
    if puzzle in (*PUZZLES, *ALIASES):
        lookup(puzzle)
    for module in modules:
        import_module(module)
    gc.freeze()
    with socket.socket(fileno=int(descriptor)) as control, suppress(ConnectionError):
        while descriptors := socket.recv_fds(control, 1, 3)[1]:
            if os.fork() == 0:
                control.close()
                _guard(serve, *descriptors)
            for each in descriptors:
                os.close(each)
            _reap(os.WNOHANG)
    _reap(0)  # so that their time is counted in the command's
    os._exit(0)
