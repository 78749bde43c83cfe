"""Seeded instances, from generators that may consult the reference solver."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from compare.harness.campaign.runner import Runner
from compare.harness.judging.judge import JudgeError
from compare.harness.process.job import Job, Listeners
from compare.harness.results.model import Settings
from puzzles.record import Case, Oracle
from puzzles.solving import Outcome, Request

_LEAST_SECONDS = 5.0
_LEAST_MB = 512


def oracle(runner: Runner) -> Oracle[Any]:
    """The reference, under the default limits: the user's must not change what is generated."""
    limits = Settings.timeout, Settings.memory
    if runner.puzzle.under_test:  # there it generates nothing, and may well hang
        limits = (
            max(runner.settings.timeout, _LEAST_SECONDS),
            max(runner.settings.memory, _LEAST_MB),
        )

    def ask(instance: object, request: Request) -> Outcome:
        spec = runner.builtin(runner.entry.reference)
        text, shared = runner.puzzle.text(instance), runner.jobs.shared(instance)
        job = Job(spec, text, shared, replace(request, emit=None), *limits)
        run = runner.perform(instance, job, Listeners(request.emit)).run
        if run.status == "error":
            raise JudgeError(f"{spec.label} failed while generating: {run.message}")
        if run.status == "solved" or run.status == "unsolvable":
            return Outcome(run.status, run.answer, run.count, run.optimal, run.work)
        return Outcome("gave-up", work=run.work)

    return ask


def generated(runner: Runner, count: int | None = None) -> Iterable[Case[Any]]:
    puzzle, settings = runner.puzzle, runner.settings
    count = puzzle.default_count if count is None else count
    return puzzle.generate(settings.options, settings.seed, count, oracle(runner))
