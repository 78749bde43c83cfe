"""The rules of a marking, as options for the instructor and in a student's words."""

import os
from pathlib import Path
from typing import Any

from compare.harness.results.model import Settings
from compare.hunt.findings import Plan
from compare.hunt.recording import flags
from puzzles.errors import Mention
from puzzles.record import Puzzle
from puzzles.wording import plural


def as_options(puzzle: Puzzle[Any], settings: Settings, plan: Plan) -> str:
    given = {
        "n": plan.cases,
        "budget": not plan.cases and f"{plan.budget:g}",
        "seed": settings.seed,
        "timeout": f"{settings.timeout:g}",
        "memory": settings.memory,
        "valid-only": plan.valid_only,
        "solvable-only": plan.solvable_only,
        "first": plan.first,
        "any-length": settings.any_length,
        "count-solutions": settings.count_solutions,
        "connection": settings.connection,
        "adapter": settings.adapter and Path(settings.adapter).name,
        **_puzzle_options(settings),
    }
    mentions = [Mention(name, None if it is True else str(it)) for name, it in given.items() if it]
    mentions += [Mention("skip-kind", kind) for kind in plan.skipped]
    mentions += [Mention("any-length-for", name) for name in settings.any_length_for]
    return f"{Path(puzzle.name).name} {flags(mentions)}"


def as_sentences(puzzle: Puzzle[Any], settings: Settings, plan: Plan) -> list[str]:
    extent = plural(plan.cases, "test") if plan.cases else f"{plan.budget:g} seconds of tests"
    rules = [
        f"Everybody's program gets the same {extent}. A quick one may get harder ones too, "
        "which count only if it gets them wrong.",
        f"Each test may take {settings.timeout:g} s and {settings.memory:,} MB of memory. "
        "Time spent waiting for a busy computer is not counted.",
    ]
    if plan.solvable_only:
        rules.append("Every puzzle has a solution (--solvable-only).")
    elif plan.valid_only:
        rules.append("No puzzle has given values that already break the rules (--valid-only).")
    if settings.any_length:
        rules.append("A path need not be the shortest (--any-length).")
    elif free := ", ".join(settings.any_length_for):
        rules.append(f"A path need not be the shortest for {free} (--any-length-for).")
    if settings.count_solutions:
        rules.append(f"Solutions are counted, up to {settings.count_solutions:,}.")
    if plan.first:
        rules.append("Testing stops at the first mistake, and the groups not reached earn nothing.")
    if plan.skipped:
        rules.append(f"Not tested: {'; '.join(plan.skipped)}.")
    for name, value in _puzzle_options(settings).items():
        shown = Path(value).name if value is not True and os.path.lexists(value) else value
        if name != "encoding":
            rules.append(
                f"The puzzles were set with --{name}{'' if value is True else f' {shown}'}."
            )
    return rules


def _puzzle_options(settings: Settings) -> dict[str, Any]:
    return {name.replace("_", "-"): value for name, value in sorted(settings.options.items())}
