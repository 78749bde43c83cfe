"""The harness's end of an outside solver's process. Its limits are not a security sandbox."""

import os
import re
import tempfile
import time
import weakref
from decimal import Decimal
from pathlib import Path
from typing import Any

from compare.harness.process.child import MB, Child, Limits, Stopped, describe_exit
from compare.harness.process.job import Job, Listeners
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import LARGEST_COUNT, Status
from compare.harness.specs import CannotStart, Outside
from puzzles.captions import says_unsolvable

OUTPUT_MB = 16
IMPORT_SECONDS = 10
"""What importing a Python solver may take beyond the time limit."""
_RUNNING = "CROSSCHECK_RUNNING"
"""Tells a Crosscheck that an outside solver starts which solver that is."""
_TAIL_LINES = 8
_TAIL_CHARACTERS = 1500
_OUTPUTS = ("stdout", "stderr", "returned")
_WORK = re.compile(
    r"\bwork *= *([0-9]{1,18}(?:[,_][0-9]{3}){0,5}(?:\.[0-9]{1,18})?(?:[eE]\+?[0-9]{1,2})?)\b"
)
"""As languages print numbers: 1200000, 1,200,000, 1200000.0 or 1.2e+06."""
_OUT_OF_MEMORY = re.compile(r"^MemoryError|java\.lang\.OutOfMemoryError|std::bad_alloc", re.M)


class OutsideWorker(Child):
    def __init__(self, spec: Outside) -> None:
        identity = repr((spec.directory, spec.command, spec.function))
        if os.environ.get(_RUNNING) == identity:
            cause = 'it starts itself without end; put that call under `if __name__ == "__main__":`'
            raise CannotStart(cause, spec.label)
        self._spec = spec
        self._scratch = Path(tempfile.mkdtemp(prefix="crosscheck-"))
        self._ready = False
        # Held open, so that they can still be read once the guardian has removed the folder.
        flags = os.O_RDWR | os.O_CREAT
        self._files = {name: os.open(self._scratch / name, flags) for name in _OUTPUTS}
        for descriptor in self._files.values():
            weakref.finalize(self, os.close, descriptor)
        host = Path(__file__).with_name("outside_host.py")
        arguments = [host, self._scratch, spec.directory, spec.function or "", *spec.command]
        super().__init__(list(map(str, arguments)), {_RUNNING: identity}, self._scratch)

    def run(self, job: Job, attempt: Attempt, limits: Limits, listeners: Listeners) -> None:
        if not self._ready:
            limits.allow(job.timeout + IMPORT_SECONDS)
            self._next(limits)
            attempt.preparation = time.monotonic() - limits.began
            self._ready = True
        for descriptor in self._files.values():
            os.ftruncate(descriptor, 0)
        (self._scratch / "instance.txt").write_text(job.text, "utf-8")
        self.send(True)
        limits.allow(job.timeout)
        _, code, seconds, resident, left_children = self._next(limits)
        self._limit_output()
        limits.saw(resident)
        errors = self._read("stderr")
        if self._spec.function and (returned := self._read("returned")):
            own_time, _, output = returned.partition("\n")
            seconds = float(own_time)
            attempt.printed = self._read("stdout") if says_unsolvable(output) else None
        elif self._spec.function:
            raise self._crash("it raised an exception" if code == 1 else describe_exit(code))
        else:
            output = self._read("stdout")
            # Like grep, some programs say "no" and exit with 1.
            said_no = code == 1 and says_unsolvable(output) and not _WORK.sub("", errors).strip()
            if code and not said_no:
                raise self._crash(describe_exit(code))
        limits.took(seconds)
        run = attempt.run
        attempt.output, run.status, run.seconds = output, "solved", seconds
        if works := _WORK.findall(errors):
            run.work = min(round(Decimal(works[-1].replace(",", ""))), LARGEST_COUNT)
        if left_children:
            self.close()
            run.message = "it left processes running, which were stopped"

    def inspect(self, limits: Limits) -> None:
        self._limit_output()
        super().inspect(limits)

    def _next(self, limits: Limits) -> Any:
        try:
            message = self.receive(limits)
        except Stopped as stop:
            if self.alive:
                raise
            raise self._crash(str(stop) if self._ready else "importing it failed") from None
        if message[0] == "refused":
            raise CannotStart(message[1], self._spec.label)
        return message

    def _limit_output(self) -> None:
        if sum(os.fstat(file).st_size for file in self._files.values()) > OUTPUT_MB * MB:
            raise Stopped("error", f"it went over the output limit of {OUTPUT_MB} MB")

    def _read(self, name: str) -> str:
        file = self._files[name]
        content = os.pread(file, min(os.fstat(file).st_size, OUTPUT_MB * MB), 0)
        return content.decode("utf-8-sig", errors="replace")

    def _crash(self, how: str) -> Stopped:
        errors = self._read("stderr")
        tail = "\n".join(errors[-_TAIL_CHARACTERS:].strip().splitlines()[-_TAIL_LINES:])
        status: Status = "memory" if _OUT_OF_MEMORY.search(tail) else "error"
        return Stopped(status, f"{how}; its standard error ends:\n{tail}" if tail else how)
