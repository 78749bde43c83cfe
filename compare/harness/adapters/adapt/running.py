"""The processes of one call: starting one, reading what it prints, and ending it."""

from __future__ import annotations

import dis
import os
import random
import re
import select
import shutil
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from .claims import GaveUp
from .current import CannotStart, current
from .loading import is_library

MOST_OUTPUT = 16 * 2**20
ENOUGH_OUTPUT = 2**15
"""Of a list of every solution."""
_ASKED_AGAIN = 2**13
_A_PROMPT = re.compile(rb"(?i)\b(?:enter|input|choice|choose|select|option|again)\b")
_OURS = (str(Path(__file__).parent), "<frozen")
_RAISE = dis.opmap["RAISE_VARARGS"]
_DEEPEST_STACK = 50
_arcs: dict[str, set[tuple[int, int]]] = {}


class Ended(BaseException):
    """The solver's process ended with this code, and gave nothing back."""


def watched(work: Callable[[], object]) -> int:
    """Do it under the order's timer and tracer, and report how it ended. Gives the exit code."""
    order, code = current.order, 0
    _arcs.clear()
    signal.signal(signal.SIGPROF, _out_of_time)
    signal.setitimer(signal.ITIMER_PROF, order["cpu"])
    sys.settrace(_enter if order["trace"] else None)
    try:
        work()
    except CannotStart as refusal:
        current.send(("refused", *refusal.args))
    except GaveUp as reason:
        current.report(gave_up=str(reason))
    except Ended as end:
        current.report(code=end.args[0])
    except SystemExit as stop:
        code = _exit_code(stop)
    except BaseException as error:
        code = 1
        _blame(error)
    finally:
        sys.settrace(None)
        signal.setitimer(signal.ITIMER_PROF, 0)
    _finish()
    return code


def _finish() -> None:
    if _arcs:
        current.report(arcs={file: list(arcs) for file, arcs in _arcs.items()})
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()


def _exit_code(stop: SystemExit) -> int:
    if stop.code is None or isinstance(stop.code, int):
        return (stop.code or 0) % 256
    print(stop.code, file=sys.stderr)
    return 1


def _out_of_time(number: int, frame: FrameType | None) -> None:
    sys.settrace(None)
    frames = [(it.f_code.co_filename, line) for it, line in traceback.walk_stack(frame)]
    current.report(stack=[it for it in frames if it[0] in current.own][:_DEEPEST_STACK][::-1])
    _finish()
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)


def _enter(frame: FrameType, event: str, argument: object) -> Any:
    if frame.f_code.co_filename not in current.own:
        return None
    arcs, last = _arcs.setdefault(frame.f_code.co_filename, set()), 0

    def step(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal last
        line = frame.f_lineno if event == "line" else 0
        arcs.add((last, line))
        last = line
        return step

    return step


def _blame(error: BaseException) -> None:
    """Write the traceback of the solver's own lines; or of the adapter's, if it got no further."""
    every = list(traceback.walk_tb(error.__traceback__))
    frames = [(it, line) for it, line in every if not it.f_code.co_filename.startswith(_OURS)]
    own = [(it, line) for it, line in frames if it.f_code.co_filename in current.own]
    shown = own or [pair for pair in frames if not is_library(pair[0].f_code.co_filename)]
    said = traceback.format_exception_only(type(error), error)
    summary = traceback.StackSummary.extract(iter(shown[-_DEEPEST_STACK:])).format()
    sys.stderr.write("".join(["Traceback (most recent call last):\n", *summary, *said]))
    current.report(
        error=said[-1].strip(),
        raised=type(error).__name__ if _is_deliberate(error) else None,
        stack=[(it.f_code.co_filename, line) for it, line in own[-_DEEPEST_STACK:]],
        adapter_line=None if own or not shown else shown[-1][1],
    )


def _is_deliberate(error: BaseException) -> bool:
    """Whether a `raise` in the solver's own code threw it, and not Python or a library."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or isinstance(error, NotImplementedError):
        return False
    code = last.tb_frame.f_code
    return code.co_filename in current.own and code.co_code[last.tb_lasti] == _RAISE


class Fork:
    """A fork that does this work, with these descriptors as its standard input and output."""

    def __init__(self, work: Callable[[], object], *descriptors: int) -> None:
        sys.stdout.flush()
        chance = random.getstate()
        self.pid = os.fork()
        if self.pid:
            return
        code = 1
        try:
            random.setstate(chance)  # a fork seeds it anew
            for number, descriptor in enumerate(descriptors):
                os.dup2(descriptor, number)
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            code = watched(work)
        finally:
            os._exit(code)

    def wait(self, options: int = 0) -> int | None:
        """The exit code, which is negative for a signal."""
        pid, status = os.waitpid(self.pid, options)
        return exit_code(status) if pid else None


def exit_code(status: int) -> int:
    return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def captured(work: Callable[[], object], typed: str, folder: Path) -> str:
    """What a fork prints. One that lists every solution is stopped once it has given a few."""
    ours, theirs = os.pipe()
    first_only = current.order["first_only"]

    def in_folder() -> None:
        os.chdir(folder)
        if first_only:
            signal.setitimer(
                signal.ITIMER_PROF, current.order["cpu"] or 0.8 * current.order["timeout"]
            )
            sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        work()

    with Path(typed).open("rb") as stream:
        process = Fork(in_folder, stream.fileno(), theirs)
    os.close(theirs)
    output, code = bytearray(), None
    while True:
        if select.select([ours], [], [], 0.02 if code is None else 0)[0]:
            chunk = os.read(ours, 2**16)
            output += chunk
            if not chunk:
                break
        elif code is not None:
            break  # something that it left running holds the pipe open
        else:
            code = process.wait(os.WNOHANG)
        if code is not None or len(output) <= ENOUGH_OUTPUT:
            continue
        end = _end_of_asking(output)
        if end or first_only or len(output) > MOST_OUTPUT:
            os.kill(process.pid, signal.SIGKILL)
            process.wait()
            current.report(cut=not end, flooded=not (end or first_only))
            output, code = output[: end or output.rfind(b"\n", 0, ENOUGH_OUTPUT) + 1], 0
            break
    os.close(ours)
    code = process.wait() if code is None else code
    if first_only and output and code == -signal.SIGPROF:
        current.report(cut=True)
        output, code = output[: output.rfind(b"\n") + 1], 0
    current.report(code=code)
    return output.decode("utf-8-sig", errors="replace")


def _end_of_asking(output: bytearray) -> int:
    """At the end of its input, a C or C++ program may ask the same question for ever. If its
    output ends so, where that begins to repeat."""
    tail = bytes(output[-_ASKED_AGAIN:])
    period = tail.find(tail[: _ASKED_AGAIN // 2], 1)
    if period < 0 or tail[period:] != tail[:-period] or not _A_PROMPT.search(tail[: 2 * period]):
        return 0
    return output.find(tail[: 2 * period]) + period


def scratch_file(name: str, text: str) -> str:
    try:
        (current.scratch / name).write_text(text, "utf-8", "replace")
    except OSError as error:
        cause = f"cannot write a scratch file: {error.strerror}"
        raise CannotStart(f"{cause}; make room, or set TMPDIR to another folder") from None
    return str(current.scratch / name)


def private_folder(reads: dict[str, str], writes: list[str]) -> Path:
    """Like the folder that it runs in, but the files that it reads and writes are this call's."""
    folder = current.scratch / "folder"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name in [*reads, *writes]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name, text in reads.items():
        scratch_file(f"folder/{name}", text)
    for entry in Path.cwd().iterdir():
        if entry.name not in writes and not (folder / entry.name).exists():
            (folder / entry.name).symlink_to(entry)
    return folder


def written_in(folder: Path, names: list[str]) -> dict[str, str]:
    files = (name for name in names if (folder / name).is_file())
    texts = {name: (folder / name).read_bytes()[:MOST_OUTPUT] for name in files}
    return {name: text.decode("utf-8-sig", "replace") for name, text in texts.items() if text}
