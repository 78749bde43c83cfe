"""What a hunt covered, and to what standard. A pass means no more than this."""

from typing import Any

from compare.harness.campaign.runner import Runner
from compare.hunt.findings import SEVERAL_CALLS, Validation
from puzzles.record import OTHER_GOALS, Kind


def scope(validation: Validation, kinds: list[Kind[Any]], several_calls: bool) -> str:
    """`kinds` include those that the solver does not take."""
    passed = validation.covered
    met = [kind for kind in kinds if passed[kind.name]]
    parts = [kind.covers for kind in met if kind.covers]
    if sizes := [kind.name for kind in met if kind.grows]:
        parts.append(f"up to {sizes[-1]}")
    if several_calls:
        parts.append(SEVERAL_CALLS)
    lacking = _ways_to_widen(kinds) - _ways_to_widen(met)
    rest = f"; no other {' or '.join(sorted(lacking))}" if lacking else ""
    return ", ".join(parts) + rest if parts else ""


def _ways_to_widen(kinds: list[Kind[Any]]) -> set[str]:
    return {"goal" if kind.needs == OTHER_GOALS else "size" for kind in kinds if kind.needs}


def standard(runner: Runner) -> str:
    if runner.puzzle.question != "shortest":
        return ""
    is_free = runner.settings.any_length or (runner.adapter and not runner.adapter.shortest)
    return "paths of any length" if is_free else "shortest paths"
