"""The effort that an outside solver reports: counters, and `work=N` on standard error."""

import re
from decimal import Decimal

from compare.harness.results.attempt import Reply
from compare.harness.results.model import LARGEST_COUNT, Run
from puzzles.errors import excerpt

_STATED = re.compile(
    r"\bwork *= *([0-9](?:[\w.'+]|,(?=[0-9])|[ \u00a0\u202f](?=[0-9]{3}\b| ?[kKMGB]\b))*)"
)
_GROUPED = re.compile(r"[0-9]{1,3}(?:([,_' \u00a0\u202f]|\.(?=[0-9]{3}\.))[0-9]{3})(?:\1[0-9]{3})*")
_NUMBER = re.compile(r"([0-9]{1,30}(?:\.[0-9]{1,18})?(?:[eE]\+?[0-9]{1,2})?) ?([kKMGB]?)")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
"""A thousand times as much in Athens as in London."""
_SCALES = {"": 0, "k": 3, "K": 3, "M": 6, "G": 9, "B": 9}


def note_work(run: Run, reply: Reply) -> None:
    counters = {name: it for name, it in reply.values.get("counters", {}).items() if it >= 0}
    if "work" in counters:
        run.work = min(round(counters.pop("work")), LARGEST_COUNT)
    run.counters = counters or None
    if not (stated := _STATED.findall(reply.errors)):
        return
    text = digits = stated[-1].rstrip(".,'")
    if grouped := _GROUPED.match(text):
        digits = grouped[0].replace(grouped[1], "") + text[grouped.end() :]
    number = _NUMBER.fullmatch(digits)
    if number and not _AMBIGUOUS.fullmatch(text):
        run.work = min(round(Decimal(number[1]).scaleb(_SCALES[number[2]])), LARGEST_COUNT)
    else:
        run.message = f"its work={excerpt(text)} is unreadable; write a whole number"
