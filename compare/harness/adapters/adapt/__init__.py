"""What an adapter imports. docs/connecting.md is its manual.

It runs in the solver's own Python, from 3.8 up, as the top-level package `adapt`. So it uses only
the standard library, and imports nothing else of Crosscheck's.
"""

from .claims import GaveUp, claim, flag, pick, printed, survey
from .current import current
from .loading import load
from .programs import command, program, saved, type_in
from .shapes import blank, filled, lines, no_estimate, numbers, padded, shaped, slots, spread, text

__all__ = [
    "GaveUp",
    "blank",
    "claim",
    "command",
    "filled",
    "flag",
    "lines",
    "load",
    "no_estimate",
    "numbers",
    "padded",
    "pick",
    "printed",
    "program",
    "saved",
    "shaped",
    "slots",
    "spread",
    "survey",
    "text",
    "type_in",
]


def __getattr__(name: str) -> str:
    if name == "SUBMISSION":
        return current.submission
    raise AttributeError(f"adapt has no {name}; it has {', '.join(__all__)}")
