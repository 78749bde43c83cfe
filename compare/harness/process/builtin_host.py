"""The process in which one built-in solver runs, warm, instance after instance.

For each order it says `started` once the one-off preparation is over, then streams `solution` and
`step` messages, and ends with `done`, `refused` (bad input) or `failed`.
"""

import sys
import time
import traceback
from dataclasses import replace
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

import psutil

from compare.harness.process.job import Shared
from compare.harness.registry import puzzle_named
from puzzles.errors import InputError
from puzzles.solving import Proof, Request


class Host:
    def __init__(self, channel: Connection, puzzle: str, module: str) -> None:
        self.channel = channel
        self.puzzle = puzzle_named(puzzle)
        self.solver = import_module(module)
        self.process = psutil.Process()
        self.resource: object = None

    def use(self, resource: Shared | None) -> None:
        self.resource = resource and self.puzzle.load_resource(resource[1])

    def solve(
        self, text: str, request: Request, settings: dict[str, Any], emit: bool, trace: bool
    ) -> None:
        send = self.channel.send
        if emit:
            request = replace(request, emit=lambda solution: send(("solution", solution)))
        if trace:
            request = replace(request, trace=lambda step: send(("step", step)))
        instance = self.puzzle.restore(text, self.resource)
        if prepare := getattr(self.solver, "prepare", None):
            prepare(instance, request, **settings)
        send(("started",))
        began = time.perf_counter()
        outcome = self.solver.solve(instance, request, **settings)
        seconds = time.perf_counter() - began
        resident = self.process.memory_info().rss
        send(("done", replace(outcome, proofs=()), seconds, resident, bool(outcome.proofs)))
        if outcome.proofs:
            send(("proofs", _verify(outcome.proofs)))

    def export(self, text: str, request: Request, suffix: str) -> None:
        instance = self.puzzle.restore(text, self.resource)
        self.channel.send(("started",))
        self.channel.send(("done", self.solver.export(instance, request, suffix)))


def _verify(proofs: tuple[Proof, ...]) -> dict[str, str | None]:
    """For each claim, why one of its proofs is rejected, or None."""
    from compare.harness.judging.proofs import verify

    faults: dict[str, str | None] = {}
    for proof in proofs:
        faults[proof.claim] = faults.get(proof.claim) or verify(proof)
    return faults


def main() -> None:
    puzzle, module, descriptor = sys.argv[1:]
    channel = Connection(int(descriptor))
    try:
        host = Host(channel, puzzle, module)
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
