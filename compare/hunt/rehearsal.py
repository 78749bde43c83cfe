"""Trying advice before it is given: the hunt is run again under the options that it names."""

from dataclasses import replace
from typing import Any

from compare.hunt import advice
from compare.hunt.findings import Trial
from compare.hunt.questioning import MOST_REMEMBERED, Questioning
from compare.hunt.referee import key_of
from puzzles.errors import Mention
from puzzles.record import Case

_REHEARSALS = 3
"""Options bring in other cases, whose failures the next proposal takes into account."""


def tried_advice(hunt: Questioning) -> list[Mention]:
    """Options under which the solver passes. Cases that have passed once are not run again."""
    if not advice.can_be_advised(hunt.validation):
        return []
    puzzle, trials = hunt.runner.puzzle, list(hunt.validation.trials)
    slow_kinds = {kind.name for kind in hunt.kinds if kind.slow}
    known = {key_of(puzzle, case.instance) for case in hunt.passed}
    for _ in range(_REHEARSALS):
        if not (options := advice.proposal(trials, hunt.runner.settings, slow_kinds)):
            break
        rehearsal = _rehearsed(hunt, options, known)
        if not rehearsal.has_failures():
            return options
        trials += [_in_spite_of(options, trial) for trial in rehearsal.validation.trials]
        known |= {key_of(puzzle, case.instance) for case in rehearsal.passed}
    return []


def _rehearsed(hunt: Questioning, options: list[Mention], known: set[str]) -> Questioning:
    runner = hunt.runner
    if Mention("any-length") in options:
        runner = runner.but(any_length=True)
    cases = hunt.plan.cases or min(len(hunt.validation.trials), MOST_REMEMBERED)
    plan = replace(advice.plan_under(hunt.plan, options), cases=cases)
    rehearsal = Questioning(runner, plan, _failed_cases(hunt), known)
    rehearsal.run(lambda share: None, while_clean=True)
    return rehearsal


def _failed_cases(hunt: Questioning) -> list[Case[Any]]:
    """Those that will be saved come first, since they come first in the next hunt."""
    shown = [finding.case for finding in hunt.validation.findings if finding.case]
    return shown + [it.turn.case for each in hunt.diagnosis.failures.values() for it in each]


def _in_spite_of(options: list[Mention], trial: Trial) -> Trial:
    return replace(
        trial, spared_by=tuple(it for it in trial.spared_by if Mention(it) not in options)
    )
