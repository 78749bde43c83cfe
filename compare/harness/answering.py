"""One solver's checked answers to a stream of instances, in order and in constant memory."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO, Any

from compare.harness.bench import Bench
from compare.harness.executors import in_order
from compare.harness.jobs import Job, Listeners
from compare.harness.process import Stopped
from compare.harness.results import InstanceResult
from compare.harness.specs import Builtin
from puzzles.errors import InputError
from puzzles.record import Case
from puzzles.solving import Request
from puzzles.source import DEFAULT_ENCODING, Source

Judged = tuple[Case[Any], InstanceResult]

_BLOCK_BYTES = 2**19
_BATCH = 2000
_WORTH_A_BATCH = 64
"""Fewer instances than this take the ordinary path, which explains each "unsolvable"."""


def answer(bench: Bench, case: Case[Any], listeners: Listeners | None = None) -> Judged:
    spec = bench.specs[0]
    attempt = bench.perform(case.instance, bench.job(case.instance, spec), listeners)
    # The judge's tables take a second to build: worth it only for a solver that is in doubt.
    quick = isinstance(spec, Builtin) and not spec.unsound
    return case, bench.judge(case, [attempt], quick)


def one_by_one(bench: Bench, cases: Iterable[Case[Any]], jobs: int) -> Iterator[Judged]:
    return in_order(lambda case: answer(bench, case), cases, jobs)


def in_bulk(bench: Bench, source: Source, jobs: int) -> Iterator[Judged | bytes]:
    """Answers as blocks of finished lines wherever the solver can give them so.

    Plain lines go to it unread. From the first block that is not plain, the puzzle's reader turns
    the rest into plain lines. A batch that breaks a limit is answered one instance at a time.
    """
    spec, settings = bench.specs[0], bench.settings
    if not isinstance(spec, Builtin) or not spec.solver.bulk or settings.seed or settings.certify:
        yield from one_by_one(bench, bench.puzzle.read(source, settings.options), jobs)
        return
    job = Job(spec, "", None, Request(), settings.timeout, settings.memory)
    module = spec.solver.bulk

    def solve_lines(lines: bytes) -> bytes | None:
        if not lines.endswith(b"\n") or lines.count(b"\n", 0, 2**16) < _WORTH_A_BATCH:
            return None
        try:
            answers: bytes | None = bench.pool.ask(
                job, "bulk", module, lines, settings.count_solutions
            )
        except Stopped:
            return None
        return answers

    def solve_batch(batch: list[Case[Any]]) -> tuple[list[Case[Any]], bytes | None]:
        lines = "".join(f"{bench.puzzle.text(case.instance)}\n" for case in batch)
        return batch, solve_lines(lines.encode())

    with source.open() as stream:
        unanswered: list[bytes] = []
        answered, last = 0, b""
        if source.encoding == DEFAULT_ENCODING and not settings.options:
            for answers in in_order(solve_lines, _blocks(stream, unanswered), jobs):
                if answers is None:
                    break
                answered += answers.count(b"\n")
                block = unanswered.pop(0)
                last = block[block.rfind(b"\n", 0, -1) + 1 :]
                yield answers
            if answered and not unanswered:
                return
        # The reader is shown the last answered line, so that it reads on as it would have.
        before = chain(_blank_lines(answered - 1), [last] if last else [])
        rest = chain(before, unanswered, iter(lambda: stream.read(2**16), b""))
        remainder = replace(source, opener=lambda: io.BufferedReader(_Joined(rest)))
        cases = islice(bench.puzzle.read(remainder, settings.options), bool(last), None)
        for batch, answers in in_order(solve_batch, _batches(cases), jobs):
            yield from one_by_one(bench, batch, jobs) if answers is None else [answers]


def _blocks(stream: IO[bytes], record: list[bytes]) -> Iterator[bytes]:
    while block := stream.read(_BLOCK_BYTES):
        record.append(block + stream.readline(_BLOCK_BYTES))
        yield record[-1]


def _blank_lines(count: int) -> Iterator[bytes]:
    """They stand for the lines already answered, so that messages give true line numbers."""
    for start in range(0, count, _BLOCK_BYTES):
        yield b"\n" * min(_BLOCK_BYTES, count - start)


def _batches(cases: Iterator[Case[Any]]) -> Iterator[list[Case[Any]]]:
    while True:
        batch: list[Case[Any]] = []
        try:
            batch.extend(islice(cases, _BATCH))
        except InputError:  # what came before the bad input is still answered
            yield batch
            raise
        if not batch:
            return
        yield batch


class _Joined(io.RawIOBase):
    """Pieces of bytes as one stream."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = pieces
        self._piece = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._piece.readinto(buffer)):
            self._piece = io.BytesIO(next(self._pieces, b""))
            size = self._piece.readinto(buffer)
        return size
