"""Handing a quick built-in solver many cases at once: one message costs more than its search."""

from collections.abc import Iterator
from itertools import islice

from compare.harness.campaign.runner import Runner
from compare.harness.results.attempt import Attempt
from compare.harness.specs import Builtin
from compare.hunt.referee import Ruling
from compare.hunt.schedule import Turn

_SIZE = 128
_QUICK_SECONDS = 0.001
"""A batch is sent only while the cases pass, and take less than this on average."""


class Batching:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._is_possible = isinstance(runner.specs[0], Builtin) and not (
            runner.puzzle.under_test or runner.settings.certify
        )
        self._passes, self._seconds = 0, 0.0
        self._attempts: dict[str, Attempt] = {}

    def ahead(self, turns: Iterator[Turn]) -> Iterator[Turn]:
        """The same turns, some of them already attempted."""
        for turn in turns:
            batch = [turn]
            if self._is_worth_it() and self._runner.puzzle.resource(turn.case.instance) is None:
                batch += islice(turns, _SIZE - 1)
                self._attempt(batch)
            yield from batch

    def attempt_at(self, turn: Turn) -> Attempt | None:
        return self._attempts.pop(turn.case.name, None)

    def note(self, ruling: Ruling) -> None:
        self._is_possible &= ruling.label == "pass"
        self._passes += 1
        self._seconds += ruling.run.seconds

    def _is_worth_it(self) -> bool:
        is_quick = self._passes >= _SIZE and self._seconds < _QUICK_SECONDS * self._passes
        return self._is_possible and is_quick

    def _attempt(self, batch: list[Turn]) -> None:
        runner = self._runner
        job = runner.jobs.make(batch[0].case.instance, runner.specs[0])
        texts = [runner.puzzle.text(turn.case.instance) for turn in batch]
        attempts = runner.pool.run_many(job, texts, runner.cancelled)
        self._is_possible &= bool(attempts)
        self._attempts = {turn.case.name: it for turn, it in zip(batch, attempts, strict=False)}
