"""The process in which one built-in solver runs, warm, instance after instance.

For each order it says `started` once the one-off preparation is over, then streams `solution`,
`step` and `stage` messages, and ends with `done`, `refused` (bad input) or `failed`. If there are
proofs, `started` comes again before they are checked, and `proofs` after.
"""

import pickle
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

from compare.harness.process import unused
from compare.harness.process.job import Shared
from compare.harness.registry import puzzle_named
from puzzles.errors import InputError
from puzzles.solving import Outcome, Request

_LOOK_SECONDS = 0.01
"""Reading resident memory takes longer than an easy puzzle, so quick runs share a reading."""
_BATCH_SECONDS = 0.1
_FIELDS_OF_A_RUN = ("status", "answer", "count", "optimal", "work", "message")


class Host:
    def __init__(self, channel: Connection, puzzle: str, module: str) -> None:
        self.channel = channel
        self.puzzle = puzzle_named(puzzle)
        if not self.puzzle.under_test:
            unused.leave_out()
        self.solver = import_module(module)
        self.process = psutil.Process()
        self.resource: object = None
        self.preparation = 0.0
        """Seconds of one-off work that have not been reported yet."""
        self.resident, self.looked = 0, -_LOOK_SECONDS

    def send(self, *message: object) -> None:
        """`Connection.send` would set up a new pickler for each."""
        self.channel.send_bytes(pickle.dumps(message))

    def use(self, resource: Shared | None) -> None:
        began = time.perf_counter()
        self.resource = resource and self.puzzle.load_resource(resource[1])
        self.preparation += time.perf_counter() - began

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        self.send("stage", name)
        yield
        self.send("stage", None)

    def prepare(self, text: str, request: Request, settings: dict[str, Any]) -> object:
        instance = self.puzzle.restore(text, self.resource)
        began = time.perf_counter()
        if prepare := getattr(self.solver, "prepare", None):
            prepare(instance, request, **settings)
        self.send("started", self.preparation + time.perf_counter() - began)
        self.preparation = 0.0
        return instance

    def solve(
        self, text: str, request: Request, settings: dict[str, Any], emit: bool, trace: bool
    ) -> None:
        if self.puzzle.under_test:
            request = replace(request, stage=self.stage, progress=partial(self.send, "progress"))
        if emit:
            request = replace(request, emit=lambda solution: self.send("solution", solution))
        if trace:
            request = replace(request, trace=lambda step: self.send("step", step))
        instance = self.prepare(text, request, settings)
        began = time.perf_counter()
        outcome = self.solver.solve(instance, request, **settings)
        ended = time.perf_counter()
        if ended - self.looked >= _LOOK_SECONDS:
            self.resident, self.looked = self.process.memory_info().rss, ended
        claims = outcome.status, outcome.answer, outcome.count, outcome.optimal
        effort = ended - began, self.resident, outcome.work
        if outcome.yielded is not None:
            self.send("yielded", outcome.yielded)
        self.send("done", claims, effort, outcome.message, bool(outcome.proofs))
        if outcome.proofs:
            self.prove(instance, outcome, request.save_as)

    def solve_many(self, texts: list[str], request: Request, settings: dict[str, Any]) -> None:
        """For a solver that is warm and quick. It stops early if they prove slow."""
        self.send("started", 0.0)
        runs, deadline = [], time.perf_counter() + _BATCH_SECONDS
        for text in texts:
            instance = self.puzzle.restore(text, self.resource)
            began = time.perf_counter()
            outcome = self.solver.solve(instance, request, **settings)
            ended = time.perf_counter()
            claims = {name: getattr(outcome, name) for name in _FIELDS_OF_A_RUN}
            runs.append(claims | {"seconds": round(ended - began, 7)})
            if ended > deadline:
                break
        self.send("done", runs, self.process.memory_info().rss)

    def prove(self, instance: object, outcome: Outcome, save_as: Path | None) -> None:
        """They are saved first, so that a check that runs out of time can be made later."""
        from compare.harness.judging import proofs, saving

        count = outcome.count or 0
        if save_as:
            try:
                saving.save(save_as, self.puzzle, instance, outcome.proofs, count)
            except OSError as error:
                raise InputError(f"cannot write it: {error.strerror}", error.filename) from None
        began = time.perf_counter()
        proofs.load_checker(self.puzzle, instance, outcome.proofs[0])
        self.send("started", time.perf_counter() - began)
        self.send("proofs", proofs.faults(self.puzzle, instance, outcome.proofs, count))

    def export(self, text: str, request: Request, suffix: str) -> None:
        instance = self.puzzle.restore(text, self.resource)
        self.send("started", 0.0)
        self.send("done", self.solver.export(instance, request, suffix))


def serve(descriptor: int) -> None:
    """The first message names the puzzle and the solver's module."""
    channel = Connection(descriptor)
    try:
        host = Host(channel, *channel.recv())
        while True:
            order, *arguments = channel.recv()
            getattr(host, order)(*arguments)
    except (EOFError, ConnectionError):
        return
    except InputError as error:
        channel.send(("refused", error))
    except MemoryError:
        channel.send(("failed", "memory", "it ran out of memory"))
    except Exception:
        channel.send(("failed", "error", traceback.format_exc(limit=-3).strip()))
