"""Crosscheck solves puzzles in independent ways, and says who is right and on what evidence.

    >>> import compare
    >>> compare.solve("8-puzzle", "1 2 3 4 5 6 7 0 8", "backtrack").answer
    'R'

The names below are the whole public API. Each is imported when it is first used.
"""

TYPE_CHECKING = False  # importing `typing` takes long enough for Ctrl-C to strike
if TYPE_CHECKING:
    from typing import Any

    from compare.api import generate, run, solve, validate
    from compare.assertion import assert_correct
    from compare.commands import Parser
    from compare.harness.process.child import Cancelled
    from compare.harness.results.model import InstanceResult, Results, Run
    from compare.hunt.findings import Validation
    from compare.make.api import (
        MadeCrossword,
        Manuscript,
        NoFill,
        design_grid,
        finish_crossword,
        make_crossword,
        open_crossword,
        render_crossword,
        slot_candidates,
    )
    from puzzles.errors import InputError

_HOMES = {
    "compare.api": ("generate", "run", "solve", "validate"),
    "compare.assertion": ("assert_correct",),
    "compare.commands": ("Parser",),
    "compare.harness.process.child": ("Cancelled",),
    "compare.harness.results.model": ("InstanceResult", "Results", "Run"),
    "compare.hunt.findings": ("Validation",),
    "compare.make.api": (
        "MadeCrossword",
        "Manuscript",
        "NoFill",
        "design_grid",
        "finish_crossword",
        "make_crossword",
        "open_crossword",
        "render_crossword",
        "slot_candidates",
    ),
    "puzzles.errors": ("InputError",),
}

__all__ = [
    "Cancelled",
    "InputError",
    "InstanceResult",
    "MadeCrossword",
    "Manuscript",
    "NoFill",
    "Parser",
    "Results",
    "Run",
    "Validation",
    "assert_correct",
    "design_grid",
    "finish_crossword",
    "generate",
    "make_crossword",
    "open_crossword",
    "render_crossword",
    "run",
    "slot_candidates",
    "solve",
    "validate",
]


def __getattr__(name: str) -> "Any":
    from importlib import import_module

    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'compare' has no attribute {name!r}")
