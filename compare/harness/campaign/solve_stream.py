"""One solver's checked answers to a stream of instances, in order and in constant memory."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import chain, islice
from typing import IO, Any

from compare.harness.campaign.executors import in_order
from compare.harness.campaign.runner import Runner
from compare.harness.campaign.verdicts import judge_case
from compare.harness.process.job import Listeners
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import InstanceResult, Run, Settings
from compare.harness.specs import Builtin
from puzzles.errors import InputError
from puzzles.record import Case
from puzzles.source import DEFAULT_ENCODING, Source

Judged = tuple[Case[Any], InstanceResult]

_BLOCK_BYTES = 2**18
_BATCH = 2000
_WORTH_A_BATCH = 64
"""Fewer instances than this take the ordinary path, which explains each "unsolvable"."""
_MOST_EASY = 10
"""With more instances than this, the compiled solver soon pays for its start."""
_UNWATCHED_SECONDS = 1
_UNWATCHED_MEMORY = 256
"""Easy and bulk answers are not watched, so they need limits that they cannot break."""


def answer(runner: Runner, case: Case[Any], listeners: Listeners | None = None) -> Judged:
    spec = runner.specs[0]
    job = runner.jobs.make(case.instance, spec, name=case.name)
    attempt = runner.perform(case.instance, job, listeners)
    # The judge's tables take a second to build: worth it only for a solver that is in doubt.
    quick = isinstance(spec, Builtin) and not spec.unsound
    if runner.settings.certify and not (isinstance(spec, Builtin) and spec.solver.certifies):
        quick = False
    return case, judge_case(runner, case, [attempt], quick)


def one_by_one(runner: Runner, cases: Iterable[Case[Any]], jobs: int) -> Iterator[Judged]:
    return in_order(lambda case: answer(runner, case), cases, jobs)


def easy_ones_here(runner: Runner, cases: Iterable[Case[Any]], jobs: int) -> Iterator[Judged]:
    """As `one_by_one`, but no process starts until an instance needs one. Runs are not timed."""
    spec, rest = runner.specs[0], iter(cases)
    module = spec.solver.easy if isinstance(spec, Builtin) else None
    if module and _is_roomy(runner.settings):
        for case in islice(rest, _MOST_EASY):
            request = runner.jobs.make(case.instance, spec).request
            found = import_module(module).solve(case.instance, request)
            if found is None:
                rest = chain([case], rest)
                break
            run = Run(spec.label, found.status, found.answer, None, found.count, found.optimal)
            run.message = found.message
            yield case, judge_case(runner, case, [Attempt(run)], quick=True)
    else:
        runner.pool.warm(spec)
    yield from one_by_one(runner, rest, jobs)


def _is_roomy(settings: Settings) -> bool:
    return settings.timeout >= _UNWATCHED_SECONDS and settings.memory >= _UNWATCHED_MEMORY


def in_bulk(runner: Runner, source: Source, jobs: int) -> Iterator[Judged | bytes]:
    """Answers as blocks of finished lines wherever the solver can give them so.

    Plain lines go to it unread. From the first block that is not plain, the puzzle's reader turns
    the rest into plain lines. A batch that the solver refuses is answered one instance at a time.
    """
    spec, settings = runner.specs[0], runner.settings
    module = spec.solver.bulk if isinstance(spec, Builtin) else None
    if not module or not _is_roomy(settings) or settings.seed:
        yield from easy_ones_here(runner, runner.puzzle.read(source, settings.options), jobs)
        return

    def solve_lines(lines: bytes) -> bytes | None:
        answers: bytes | None = import_module(module).solve_lines(lines, settings.count_solutions)
        return answers

    def solve_batch(batch: list[Case[Any]]) -> tuple[list[Case[Any]], bytes | None]:
        if len(batch) < _WORTH_A_BATCH:
            return batch, None
        lines = "".join(f"{runner.puzzle.text(case.instance)}\n" for case in batch)
        return batch, solve_lines(lines.encode())

    with source.open() as stream:
        unanswered: list[bytes] = []
        answered, last = 0, b""
        blocks = _blocks(stream, unanswered)
        first = next(blocks, b"")
        is_plain = source.encoding == DEFAULT_ENCODING and not settings.options
        if is_plain and first.count(b"\n") >= _WORTH_A_BATCH:
            for answers in in_order(solve_lines, chain([first], blocks), jobs):
                if answers is None:
                    break
                answered += _count_lines(answers)
                block = unanswered.pop(0)
                last = block[block.rfind(b"\n", 0, -1) + 1 :]
                yield answers
            if not unanswered:
                return
        # The reader is shown the last answered line, so that it reads on as it would have.
        rest = chain([last] if last else [], unanswered, iter(lambda: stream.read(2**16), b""))
        remainder = replace(
            source, opener=lambda: io.BufferedReader(_Joined(rest)), first_line=max(answered, 1)
        )
        cases = islice(runner.puzzle.read(remainder, settings.options), bool(last), None)
        for batch, answers in in_order(solve_batch, _batches(cases), jobs):
            yield from easy_ones_here(runner, batch, jobs) if answers is None else [answers]


def _blocks(stream: IO[bytes], record: list[bytes]) -> Iterator[bytes]:
    while block := stream.read(_BLOCK_BYTES):
        record.append(block + stream.readline(_BLOCK_BYTES))
        yield record[-1]


def _count_lines(text: bytes) -> int:
    """`bytes.count` would take a third as long as solving easy puzzles does."""
    import numpy as np

    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))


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
