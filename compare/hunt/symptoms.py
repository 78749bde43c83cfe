"""How a failure shows itself, without the particulars of its case.

"row 3 has 5 twice" and "row 8 has 1 twice" are one symptom, and "box 2 has 5 twice" is another.
"""

import re

from compare.hunt.findings import FAULTS
from compare.hunt.referee import Ruling

Symptom = tuple[str, ...]

_QUOTED = re.compile(r"""(?<!\w)('[^']*'|"[^"]*")|\([^()]*\)""")
_WORD = re.compile(r"\b[A-Za-z]*[a-z]{2}\b")
"""The words of a message, and not a crossword's entries or a path's moves, which are capitals."""
_PLACE = re.compile(r"(?:\bline |\.\w+:)(\d+)")


def symptom(ruling: Ruling) -> Symptom:
    if ruling.label not in FAULTS or ruling.label == "no answer":
        return (ruling.label,)
    run = next(run for run in ruling.result.runs if run.failed)
    words = _rule(run.wrong) if run.wrong else _crash(run.message or "")
    return ruling.label, run.solver, run.status, *words


def _rule(fault: str) -> list[str]:
    """What follows a colon says where the rule is broken, unless no rule has been named yet."""
    text = _QUOTED.sub("", fault)
    head = _WORD.findall(text.partition(":")[0])
    return [word.removesuffix("s") for word in (head if head[1:] else _WORD.findall(text))]


def _crash(message: str) -> list[str]:
    """How it ended, what it said last, and the last line of source that it named."""
    first, *rest = message.splitlines() or [""]
    last = rest[-1].partition(":")[0] if rest else ""
    return [*_rule(first), *_WORD.findall(_QUOTED.sub("", last)), *_PLACE.findall(message)[-1:]]
