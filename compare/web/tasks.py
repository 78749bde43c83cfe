"""Work that runs on a thread and streams what it finds, one JSON object a line.

A task lasts as long as its response. Nothing is stored, and a client cancels by hanging up.
"""

import json
import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from queue import Empty, SimpleQueue
from typing import Any

from werkzeug.exceptions import TooManyRequests

from compare.harness.process.child import Cancelled
from compare.web.fields import FieldError
from compare.web.wording import explained, for_the_page
from puzzles.errors import InputError, Message

MOST_TASKS = 4
_HEARTBEAT = 0.1
"""Only a failed write tells the server that the client has gone, so it keeps writing."""

Json = dict[str, Any]
Work = Callable[["Task"], Json]

_current: ContextVar["Task | None"] = ContextVar("task", default=None)
_overheard: ContextVar[list[logging.LogRecord] | None] = ContextVar("overheard", default=None)


def refusal(error: InputError) -> Json:
    field = error.field if isinstance(error, FieldError) else None
    return {"error": explained(error), "field": field}


def fault() -> Json:
    """For the exception that is being handled, which is no fault of the request's."""
    traceback.print_exc()
    cause = "a fault in Crosscheck itself; the server's terminal has the details"
    return {"error": cause, "field": None}


def ready(result: Json) -> Work:
    """For an action whose answer came from reading its input."""
    return lambda task: result


class Task:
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

    def note(self, text: str, field: str | None = None) -> None:
        """`field` is the one that the note is about, if any."""
        if text not in self._noted:
            self._noted.add(text)
            self.emit("note", text=for_the_page(text), field=field)

    @contextmanager
    def taking_notes(self) -> Iterator[None]:
        """Warnings about input that this thread logs go to the task's client."""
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


def note(text: str, field: str | None = None) -> None:
    """For the client of the task that this thread is working on, if there is one."""
    if task := _current.get():
        task.note(text, field)


@contextmanager
def overhearing() -> Iterator[list[logging.LogRecord]]:
    """Warnings go into this list and not to the client, for work whose result is cached."""
    records: list[logging.LogRecord] = []
    token = _overheard.set(records)
    try:
        yield records
    finally:
        _overheard.reset(token)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if (records := _overheard.get()) is not None:
            records.append(record)
        else:
            note(record.msg if isinstance(record.msg, Message) else record.getMessage())


logging.getLogger("puzzles").addHandler(_Notes(logging.WARNING))


class Tasks:
    def __init__(self) -> None:
        self._running: set[Task] = set()
        self._changed = threading.Condition()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, accept: Callable[[], Work]) -> Task:
        """`accept` reads the input on the caller's thread, so that bad input raises here."""
        task = Task()
        with self._changed:
            if len(self._running) >= MOST_TASKS:
                raise TooManyRequests(f"{MOST_TASKS} tasks are running; wait for one, or cancel it")
            self._running.add(task)
        try:
            with task.taking_notes():
                work = accept()
            threading.Thread(target=self._perform, args=(task, work), daemon=True).start()
        except BaseException:
            self._release(task)
            raise
        return task

    def stop(self, patience: float) -> None:
        """Cancel every task, and give them this many seconds to end."""
        with self._changed:
            for task in self._running:
                task.cancel.set()
            self._changed.wait_for(lambda: not self._running, patience)

    def _perform(self, task: Task, work: Work) -> None:
        event, fields = "error", {"error": "the task was cancelled", "field": None}
        try:
            with suppress(Cancelled), task.taking_notes():
                event, fields = "result", work(task)
        except InputError as error:
            fields = refusal(error)
        except Exception:
            fields = fault()
        # The place is free before the client hears, so that its next task is never refused.
        self._release(task)
        task.emit(event, **fields)

    def _release(self, task: Task) -> None:
        with self._changed:
            self._running.discard(task)
            self._changed.notify_all()
