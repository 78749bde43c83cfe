"""The results files that a report is made of."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf

from compare.harness.results.model import Results
from puzzles.errors import InputError


@dataclass(eq=False)
class Input:
    """A results file. Merging renames its solvers and adds to its runs' `wrong`."""

    number: int
    name: str
    results: Results


def distinct(files: Iterable[tuple[str, Results]]) -> list[Input]:
    inputs: list[Input] = []
    for name, results in files:
        _refuse_impossible_times(name, results)
        if same := next((each for each in inputs if _same(each.results, results)), None):
            logging.getLogger(__name__).warning(f"{name} repeats {same.name}, and counts once")
        else:
            inputs.append(Input(len(inputs) + 1, name, results))
    return inputs


def _refuse_impossible_times(name: str, results: Results) -> None:
    for result in results.instances:
        for run in result.runs:
            if not 0 <= run.seconds < inf:
                cause = f"damaged results file: a run on {result.name} took {run.seconds} seconds"
                raise InputError(cause, name)


def _same(one: Results, other: Results) -> bool:
    """A copy in another folder differs only in where its solvers would run."""
    settings = replace(other.settings, directory=one.settings.directory)
    return one == replace(other, settings=settings)
