"""The harness's end of an outside solver's process. Its limits are not a security sandbox."""

import json
import os
import re
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from compare.harness.process.child import MB, Child, Limits, Stopped, describe_exit
from compare.harness.process.job import Job, Listeners
from compare.harness.process.orders import Order, Stage
from compare.harness.process.streams import Scratch
from compare.harness.results.attempt import Attempt, Reply
from compare.harness.results.model import Status
from compare.harness.specs import CannotStart, Outside

OUTPUT_MB = 16
IMPORT_SECONDS = 10
"""What importing a Python solver may take beyond the time limit."""
_ENOUGH_BYTES = 2**15
"""Of a list of every solution, or of what a function prints beside its answer."""
_RUNNING = "CROSSCHECK_RUNNING"
"""Tells a Crosscheck that an outside solver starts which solver that is."""
_START = (
    f"import sys; sys.path[:] = [{str(Path(__file__).parent)!r}, *filter(None, sys.path)];"
    "from outside_host.serving import main; del sys.path[0]; main()"
)
_TAIL_LINES = 8
_TAIL_CHARACTERS = 1500
_OUT_OF_MEMORY = re.compile(
    r"^[\w.]*MemoryError|java\.lang\.OutOfMemoryError|std::bad_alloc|JavaScript heap out of memory"
    r"|Array buffer allocation failed",
    re.MULTILINE,
)


class _Enough(Exception):
    """A solver that lists every solution has listed enough."""


class OutsideWorker(Child):
    def __init__(self, spec: Outside, stage: Stage) -> None:
        identity = repr((spec.directory, spec.command, spec.function))
        if os.environ.get(_RUNNING) == identity:
            cause = 'it starts itself without end; put that call under `if __name__ == "__main__":`'
            raise CannotStart(cause, spec.label)
        self._label = spec.label
        self.scratch = Scratch()
        self._ready = False
        self._first_only = self._mute = False
        arguments = [self.scratch.folder, stage.folder, stage.file, stage.name, stage.loading]
        super().__init__(
            ["-c", _START, *map(str, arguments)],
            {_RUNNING: identity},
            self.scratch.folder,
            stage.python,
            _in_utf8(),
        )

    def run(self, job: Job, attempt: Attempt, limits: Limits, listeners: Listeners) -> None:
        """The run's status says only whether it ended well. Its claims are read from the reply."""
        assert job.order
        if not self._ready:
            limits.allow(job.timeout + IMPORT_SECONDS)
            self._next(limits)
            attempt.preparation += time.monotonic() - limits.began
            self._ready = attempt.started_afresh = True
        self.scratch.clear()
        self._send(job.order)
        limits.allow(job.timeout)
        run = attempt.run
        try:
            attempt.reply, run.seconds, run.message = self._await(limits)
        except (_Enough, Stopped) as stop:
            is_over = isinstance(stop, _Enough) or stop.status == "timeout"
            if not (self._first_only and is_over and self.scratch.size("stdout")):
                raise
            self.close()
            printed = self.scratch.text("stdout")[:_ENOUGH_BYTES]
            attempt.reply = Reply(printed[: printed.rfind("\n") + 1], cut=True)
            run.seconds = min(time.monotonic() - limits.began, job.timeout)
        run.status = "solved"
        if attempt.reply.code:
            how = describe_exit(attempt.reply.code)
            is_python = attempt.reply.code == 1 and "Traceback" in attempt.reply.errors
            crash = self._crash("it raised an exception" if is_python else how)
            run.status, run.message = crash.status, str(crash)

    def _send(self, order: Order) -> None:
        folder = self.scratch.folder
        names = {role: f"{role}.txt" for role in order.files}
        names["file"] = order.local_file or "instance.txt"
        self.scratch.write({names[role]: text for role, text in order.files.items()})
        paths = {f"{{{role}}}": str(folder / name) for role, name in names.items()}
        paths["{values}"] = str(folder / "values")
        self._first_only, self._mute = order.first_only and not order.mute, order.mute
        self.send(
            vars(order)
            | {
                "stage": None,
                "files": None,
                "steps": [tuple(step) for step in order.steps],
                "command": [with_paths(word, paths) for word in order.command],
                "stdin": paths["{file}"] if "file" in order.files else None,
                "folder": str(folder) if order.local_file else None,
            }
        )

    def _await(self, limits: Limits) -> tuple[Reply, float, str | None]:
        """The reply, the solver's own time, and a remark."""
        state, code, seconds, resident, left_children = self._next(limits)
        self._limit_output()
        limits.saw(resident)
        values = {}
        with suppress(ValueError, RecursionError):
            values = json.loads(self.scratch.text("values") or "{}")
        seconds = values.pop("seconds", seconds)
        limits.took(float("inf") if code == -signal.SIGPROF else seconds)
        if left_children or state == "spent":
            self.close()
        reply = Reply(self.scratch.text("stdout"), self.scratch.text("stderr"), code, values)
        remark = "it left processes running, which were stopped" if left_children else None
        return reply, seconds, remark

    def inspect(self, limits: Limits) -> None:
        self._limit_output()
        if self._first_only and self.scratch.size("stdout") > _ENOUGH_BYTES:
            raise _Enough
        super().inspect(limits)

    def memory_of(self, residents: list[int]) -> int:
        """A fork holds all that its host does, so what was imported must not count twice."""
        return max(sum(residents[:1]), sum(residents[1:]))

    def _next(self, limits: Limits) -> Any:
        try:
            message = self.receive(limits)
        except Stopped as stop:
            self.scratch.drain()
            if self.alive:
                raise
            raise self._crash(str(stop) if self._ready else "importing it failed") from None
        if message[0] == "refused":
            raise CannotStart(message[1], self._label)
        return message

    def _limit_output(self) -> None:
        if self.scratch.drain() > OUTPUT_MB * MB:
            raise Stopped("error", f"it went over the output limit of {OUTPUT_MB} MB")
        if self._mute:
            self.scratch.keep_end("stdout", _ENOUGH_BYTES)

    def _crash(self, how: str) -> Stopped:
        errors = self.scratch.text("stderr")
        status: Status = "memory" if _OUT_OF_MEMORY.search(errors) else "error"
        # Java and Node name the error first, and then every call that led to it.
        errors = re.sub(r"((?:^[ \t]+at .*\n){3})(?:[ \t]+at .*\n)+", r"\1", errors, flags=re.M)
        tail = "\n".join(errors[-_TAIL_CHARACTERS:].strip().splitlines()[-_TAIL_LINES:])
        return Stopped(status, f"{how}; its standard error ends:\n{tail}" if tail else how)


def with_paths(word: str, paths: dict[str, str]) -> str:
    return re.sub(r"\{\w+\}", lambda name: paths.get(name[0], name[0]), word)


def _in_utf8() -> dict[str, str]:
    """Instances are written and answers are read in UTF-8, whatever the user's locale."""
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    locale = {} if "utf" in chosen.lower() else {"LC_ALL": "C.UTF-8"}
    return {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", **locale}
