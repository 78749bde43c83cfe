"""Work that runs on a thread and streams what it finds, one JSON object a line.

A job lasts as long as its response. Nothing is stored, and a client cancels by hanging up.
"""

import json
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from queue import Empty, SimpleQueue
from typing import Any

from werkzeug.exceptions import TooManyRequests

from compare.harness.process.child import Cancelled
from compare.web.form import FieldError, for_the_page
from puzzles.errors import InputError, as_flag

MOST_JOBS = 4
_HEARTBEAT = 0.1
"""Only a failed write tells the server that the client has gone, so it keeps writing."""

Json = dict[str, Any]
Work = Callable[["Job"], Json]

log = logging.getLogger(__name__)
_current: ContextVar["Job | None"] = ContextVar("job", default=None)


def refusal(error: InputError) -> Json:
    field = error.field if isinstance(error, FieldError) else None
    return {"error": for_the_page(error.worded(as_flag)), "field": field}


def ready(result: Json) -> Work:
    """For an action whose answer came from reading its input."""
    return lambda job: result


class Job:
    def __init__(self) -> None:
        self.cancel = threading.Event()
        self._events: SimpleQueue[Json] = SimpleQueue()
        self._stage: Json = {}
        self._noted: set[str] = set()

    def emit(self, event: str, **fields: object) -> None:
        self._events.put({"event": event, **fields})

    def report(self, stage: str, share: float) -> None:
        """What the next progress event will say."""
        self._stage = {"stage": stage, "share": round(share, 3)}

    def note(self, text: str) -> None:
        if text not in self._noted:
            self._noted.add(text)
            self.emit("note", text=for_the_page(text))

    @contextmanager
    def taking_notes(self) -> Iterator[None]:
        """Warnings about input that this thread logs go to the job's client."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def lines(self) -> Iterator[bytes]:
        """Up to and including the one `result` or `error`."""
        began = time.monotonic()
        event: Json = {"event": "progress", "seconds": 0.0}
        while True:
            yield json.dumps(event, ensure_ascii=False).encode(errors="replace") + b"\n"
            if event["event"] in ("result", "error"):
                return
            try:
                event = self._events.get(timeout=_HEARTBEAT)
            except Empty:
                seconds = round(time.monotonic() - began, 1)
                event = {"event": "progress", "seconds": seconds, **self._stage}


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if job := _current.get():
            job.note(record.getMessage())


logging.getLogger("puzzles").addHandler(_Notes(logging.WARNING))


class Jobs:
    def __init__(self) -> None:
        self._running: set[Job] = set()
        self._changed = threading.Condition()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, accept: Callable[[], Work]) -> Job:
        """`accept` reads the input on the caller's thread, so that bad input raises here."""
        job = Job()
        with self._changed:
            if len(self._running) >= MOST_JOBS:
                raise TooManyRequests(f"{MOST_JOBS} jobs are running; wait for one, or cancel it")
            self._running.add(job)
        try:
            with job.taking_notes():
                work = accept()
            threading.Thread(target=self._perform, args=(job, work), daemon=True).start()
        except BaseException:
            self._release(job)
            raise
        return job

    def stop(self, patience: float) -> None:
        """Cancel every job, and give them this many seconds to end."""
        with self._changed:
            for job in self._running:
                job.cancel.set()
            self._changed.wait_for(lambda: not self._running, patience)

    def _perform(self, job: Job, work: Work) -> None:
        event, fields = "error", {"error": "the job was cancelled", "field": None}
        try:
            with suppress(Cancelled), job.taking_notes():
                event, fields = "result", work(job)
        except InputError as error:
            fields = refusal(error)
        except Exception:
            log.exception("a job failed")
            fields["error"] = "a fault in Crosscheck itself; the server's terminal has the details"
        # The place is free before the client hears, so that its next job is never refused.
        self._release(job)
        job.emit(event, **fields)

    def _release(self, job: Job) -> None:
        with self._changed:
            self._running.discard(job)
            self._changed.notify_all()
