"""How a command ends: whatever goes wrong becomes a message and the right exit code."""

import atexit
import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_BROKEN_PIPE = 141
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def take_over_ctrl_c() -> None:
    """For the rest of this process, so that no moment is left in which it prints a traceback."""

    def unless_interrupted(unraisable: Any) -> None:
        if unraisable.exc_type is KeyboardInterrupt:  # it struck in a finaliser, and would be lost
            print("interrupted", file=sys.stderr)
            os._exit(130)
        sys.__unraisablehook__(unraisable)

    sys.unraisablehook = unless_interrupted
    atexit.register(signal.signal, signal.SIGINT, signal.SIG_DFL)


def code_of(command: Callable[[], int]) -> int:
    _prepare_streams()
    try:
        try:
            code = command()
        except SystemExit:
            sys.stdout.flush()
            raise
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        return _BROKEN_PIPE
    except Exception as error:
        if _interrupted(error):
            raise KeyboardInterrupt from None
        return _explain(error)
    finally:
        _drop_what_cannot_be_written()


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, as by >&-
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _drop_what_cannot_be_written() -> None:
    """Or Python would try again on exit, and change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _interrupted(error: BaseException | None) -> bool:
    """Compiled modules turn Ctrl-C during their import into errors of their own."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _explain(error: Exception) -> int:
    import traceback

    from compare.cli.terminal import tell
    from compare.harness.results.model import Exit

    cause = _cause(error)
    with suppress(OSError):  # standard error may be the very thing that is full
        if cause is None:
            traceback.print_exception(error)
            tell("compare: this is a fault in Crosscheck itself, not a verdict on any solver")
        else:
            tell("\n".join([f"compare: {cause}", *getattr(error, "__notes__", ())]))
    return Exit.FAULT if cause is None else Exit.USAGE


def _cause(error: Exception) -> str | None:
    """None unless it is something that the user can put right."""
    from puzzles.errors import InputError, as_flag, worded

    if isinstance(error, InputError):
        return f"{error.worded(as_flag)}\n{worded(error.details, as_flag)}".rstrip()
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, OSError) and error.errno in _NO_ROOM:
        return f"cannot write: {error.strerror}"
    return None
