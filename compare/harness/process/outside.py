"""The harness's end of an outside solver's host. Its limits are not a security sandbox."""

import json
import os
import re
import signal
import time
from pathlib import Path
from typing import Any

from compare.harness.process.child import MB, Child, Limits, Stopped, describe_exit
from compare.harness.process.job import Job, Listeners
from compare.harness.process.orders import Order, Stage
from compare.harness.process.streams import Scratch
from compare.harness.results.attempt import Attempt, Reply
from compare.harness.results.model import Status
from compare.harness.sources import ADAPTERS, LANGUAGES
from compare.harness.specs import CannotStart, Outside

OUTPUT_MB = 16
IMPORT_SECONDS = 10
"""What importing a Python solver may take beyond the time limit."""
_ENOUGH_BYTES = 2**15
"""Of a list of every solution, or of what a function prints beside its answer."""
_RUNNING = "CROSSCHECK_RUNNING"
"""Tells a Crosscheck that an outside solver starts which solver that is."""
_START = (
    f"import sys; sys.path[:] = [{str(ADAPTERS)!r}, *filter(None, sys.path)];"
    "from adapt.host import main; del sys.path[0]; main()"
)
_TAIL_LINES = 8
_TAIL_CHARACTERS = 1500
_OUT_OF_MEMORY = re.compile(
    r"^[\w.]*MemoryError|java\.lang\.OutOfMemoryError|std::bad_alloc|JavaScript heap out of memory"
    r"|Array buffer allocation failed|^memory allocation of \d+ bytes failed",
    re.MULTILINE,
)
_FLOOD = f"it went over the output limit of {OUTPUT_MB} MB"
"""It counts as a timeout: a right solver may print every step of a long search."""


class _Enough(Exception):
    """A solver that lists every solution has listed enough."""


class Builds(Child):
    """A folder of compiled solvers. Its idle process has a guardian, which clears it away."""

    def __init__(self) -> None:
        self.folder = Scratch().folder
        super().__init__(["-ISc", "import time; time.sleep(1e9)"], {}, self.folder)


class OutsideWorker(Child):
    def __init__(self, spec: Outside, stage: Stage, builds: Path) -> None:
        identity = repr((spec.directory, spec.command, spec.function))
        if os.environ.get(_RUNNING) == identity:
            cause = 'it starts itself without end; put that call under `if __name__ == "__main__":`'
            raise CannotStart(cause, spec.label)
        self._scratch = Scratch()
        self._order = Order(stage, "")
        self._is_new, self._is_kept, self._is_paused = True, False, False
        environment = {_RUNNING: identity, "MPLBACKEND": "Agg"}
        folder = self._scratch.folder
        super().__init__(["-c", _START], environment, folder, stage.python, _in_utf8())
        places = {"base": str(stage.base), "scratch": str(folder), "builds": str(builds)}
        self.send({**places, "submission": stage.submission, "languages": LANGUAGES})

    def run(self, job: Job, attempt: Attempt, limits: Limits, listeners: Listeners) -> None:
        """The run's status says only whether it ended well. Its claims are read from the reply."""
        assert job.order
        order, run, reply = job.order, attempt.run, Reply()
        limits.allow(job.timeout + IMPORT_SECONDS * self._is_new)
        attempt.started_afresh, self._is_new = self._is_new, False
        if self._is_kept and (order.process != "next" or order.edits != self._order.edits):
            self.send(None)
            self._await(job, Attempt(run), Reply(), limits)
        self._order = order
        run.seed = order.seed if order.stage.loads else None
        self._scratch.clear()
        seconds = {"timeout": job.timeout, "loading": job.timeout + IMPORT_SECONDS}
        self.send(vars(order) | seconds | {"stage": None})
        try:
            left_children = self._await(job, attempt, reply, limits)
        except (_Enough, Stopped) as stop:
            if self._is_paused and isinstance(stop, Stopped) and stop.status == "timeout":
                attempt.was_called = False
                raise Stopped("timeout", f"it was still loading, with {stop}") from None
            is_over = isinstance(stop, _Enough) or stop.status == "timeout"
            if not (order.first_only and is_over and self._scratch.size("stdout")):
                raise
            self.close()
            printed = self._scratch.text("stdout")[:_ENOUGH_BYTES]
            attempt.reply = Reply(printed[: printed.rfind("\n") + 1], values={"cut": True})
            run.status, run.seconds = "solved", min(time.monotonic() - limits.began, job.timeout)
            return
        attempt.reply = reply
        self._conclude(job, attempt, limits)
        if left_children:
            run.message = run.message or "it left processes running, which were stopped"
            self.close()

    def _await(self, job: Job, attempt: Attempt, reply: Reply, limits: Limits) -> bool:
        """Fill in the reply. True if the call has left processes running."""
        while (message := self._next(limits))[0] not in ("done", "kept", "spent"):
            if message[0] == "values":
                reply.add(json.loads(message[1]))
            elif message[0] == "refused":
                reply.values["refused"] = message[1:]
            else:
                self._is_paused = message[0] == "pause"
                attempt.preparation += 0 if self._is_paused else time.monotonic() - limits.began
                limits.allow(message[1] if self._is_paused else job.timeout)
        state, code, resident, left_children = message
        self._is_kept = state == "kept"
        self._limit_output()
        limits.saw(resident)
        reply.code = code or reply.values.pop("code", 0)
        reply.printed, reply.errors = self._scratch.text("stdout"), self._scratch.text("stderr")
        if state == "spent":
            self.close()
        return bool(left_children)

    def _conclude(self, job: Job, attempt: Attempt, limits: Limits) -> None:
        run, reply = attempt.run, attempt.reply
        assert reply
        values = reply.values
        if refusal := values.get("refused"):
            error = CannotStart(refusal[0], job.spec.label)
            error.details = "".join(refusal[1:])
            raise error
        elapsed = values.pop("elapsed", time.monotonic() - limits.began)
        seconds = values.pop("seconds", elapsed)
        counted = seconds - limits.waiting.excused(seconds) if seconds > job.timeout else seconds
        run.status, run.seconds = "solved", min(counted, job.timeout)
        if reply.code == -signal.SIGPROF:
            limit = self._order.cpu or job.timeout
            run.status, run.message = "timeout", f"no answer within {limit:g} s"
            return
        if elapsed > job.timeout and limits.left(elapsed) < 0:
            run.status, run.message = "timeout", f"no answer within {job.timeout:g} s"
        elif values.get("flooded"):
            attempt.reply, run.status, run.message = None, "timeout", _FLOOD
        elif reply.code:
            is_python = reply.code == 1 and "Traceback" in reply.errors
            how = "it raised an exception" if is_python else describe_exit(reply.code)
            crash = self._crash("importing it failed" if values.get("unloaded") else how)
            run.status, run.message = crash.status, str(crash)

    def inspect(self, limits: Limits) -> None:
        self._limit_output()
        if self._order.first_only and self._scratch.size("stdout") > _ENOUGH_BYTES:
            raise _Enough
        if not self._is_paused:
            super().inspect(limits)
        else:  # A compiler is not held to the solver's memory.
            super().inspect(
                Limits(max(limits.memory, 4096), limits.cancelled, waiting=limits.waiting)
            )

    def memory_of(self, residents: list[int]) -> int:
        """A fork holds all that its host does, so what was imported must not count twice."""
        host, fork, others = sum(residents[:1]), sum(residents[1:2]), sum(residents[2:])
        return max(host, fork, others + max(fork - host, 0))

    def _next(self, limits: Limits) -> Any:
        try:
            return self.receive(limits)
        except Stopped as stop:
            self._scratch.drain()
            if self.alive:
                raise
            raise self._crash("importing it failed" if self._is_paused else str(stop)) from None

    def _limit_output(self) -> None:
        if self._scratch.drain() > OUTPUT_MB * MB:
            raise Stopped("timeout", _FLOOD)
        if self._order.mute:
            self._scratch.keep_end("stdout", _ENOUGH_BYTES)

    def _crash(self, how: str) -> Stopped:
        errors = self._scratch.text("stderr")
        status: Status = "memory" if _OUT_OF_MEMORY.search(errors) else "error"
        # Java and Node name the error first, and then every call that led to it.
        errors = re.sub(r"^[ \t]+at .*(?:CrosscheckDriver|driver\.cjs).*\n", "", errors, flags=re.M)
        errors = re.sub(r"((?:^[ \t]+at .*\n){3})(?:[ \t]+at .*\n)+", r"\1", errors, flags=re.M)
        tail = "\n".join(errors[-_TAIL_CHARACTERS:].strip().splitlines()[-_TAIL_LINES:])
        return Stopped(status, f"{how}; its standard error ends:\n{tail}" if tail else how)


def _in_utf8() -> dict[str, str]:
    """Instances are written and answers are read in UTF-8, whatever the user's locale."""
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    locale = {} if "utf" in chosen.lower() else {"LC_ALL": "C.UTF-8"}
    return {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", **locale}
