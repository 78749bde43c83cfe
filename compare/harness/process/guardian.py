"""A script that runs a command and sees to it that nothing the command started outlives it.

    guardian.py CHANNEL_FD SCRATCH_FOLDER COMMAND...

Its standard input is a lifeline. When that delivers a byte or closes, as it does if the harness is
killed, the whole tree goes. This has to be a process of its own: a solver that holds the GIL, or
is not Python at all, cannot watch a lifeline. It exits with 128 + N if signal N ended the command.
"""

import ctypes
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """Keep descendants in this tree even if they detach. Only Linux offers that."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def start(become: Callable[[], object]) -> int:
    pid = os.fork()
    if pid == 0:
        try:
            os.setpgid(0, 0)
            adopt_orphans()
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            become()
        except SystemExit as stop:
            os._exit(stop.code if isinstance(stop.code, int) else 1)
        except BaseException as error:
            sys.excepthook(type(error), error, error.__traceback__)
            os._exit(1)
        os._exit(0)
    return pid


def kill_when_cut(pid: int) -> None:
    os.read(0, 1)
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def sweep(group: int) -> None:
    """The group first, which no fork can outrun; then whatever has left the group."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                import psutil

                for process in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error, OSError):
                        os.killpg(os.getpgid(process.pid), signal.SIGKILL)


def guard(become: Callable[[], object], channel: int) -> int:
    """Call `become` in a fork. Returns its exit code, once its whole tree is gone."""
    adopt_orphans()
    pid = start(become)
    os.close(channel)
    threading.Thread(target=kill_when_cut, args=(pid,), daemon=True).start()
    while (ended := os.wait())[0] != pid:
        pass
    sweep(pid)
    code = os.waitstatus_to_exitcode(ended[1])
    return code if code >= 0 else 128 - code


def main() -> None:
    channel, scratch, *command = sys.argv[1:]
    code = guard(lambda: os.execv(command[0], command), int(channel))
    if scratch:
        import shutil

        shutil.rmtree(scratch, ignore_errors=True)
    os._exit(code)


if __name__ == "__main__":
    main()
