"""What a failure says of its own cause."""

import re
from collections.abc import Sequence
from typing import Literal

from compare.harness.results.model import InstanceResult

Clue = Literal[
    "too long",
    "miscount",
    "false no",
    "repeated word",
    "bad answer",
    "solved start",
    "no solution",
    "crash",
]
"""`solved start` and `no solution` are of the case, and the others of what the solver did."""


def clue_of(failure: InstanceResult, others: Sequence[InstanceResult]) -> Clue | None:
    """The sort of case is a clue only if no ordinary case among the `others` fails alike."""
    symptom = _of_the_answer(failure)
    if symptom == "miscount":
        return symptom
    if symptom == "too long":
        return _of_the_case(failure) or symptom
    ordinary = {_manner(it) for it in others if not _of_the_case(it)}
    return symptom if _manner(failure) in ordinary else _of_the_case(failure) or symptom


def _of_the_case(failure: InstanceResult) -> Clue | None:
    if failure.truth == "unsolvable":
        return "no solution"
    is_solved = failure.cost == 0 or (failure.solution or "").split() == failure.text.split()
    return "solved start" if is_solved else None


def _of_the_answer(failure: InstanceResult) -> Clue | None:
    run = failure.runs[0]
    if run.status == "error":
        return "crash"
    if "but its path has" in (run.wrong or ""):
        return "miscount"
    if "appears twice" in (run.wrong or ""):
        return "repeated word"
    if run.status == "unsolvable":
        return "false no"
    if run.cost is None or failure.cost is None or run.cost == failure.cost:
        return "bad answer" if run.wrong else None
    if run.length_only and (run.cost - failure.cost) % 2:
        return "miscount"  # Two paths between the same boards differ by an even number of moves.
    return "too long" if run.cost > failure.cost else None


def _manner(failure: InstanceResult) -> tuple[str, str]:
    run = failure.runs[0]
    error = (run.message or "").strip().rpartition("\n")[2] if run.status == "error" else ""
    return run.status, re.sub(r"\d+", "", error)
