"""Which goals and sizes a solver takes, beside those of the probes that connected it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from compare.harness.probe.fitting import Fit
from compare.harness.probe.outline import Definition
from compare.harness.probe.sending import Sender
from puzzles.dialect import ONE_DIGIT, TEXT
from puzzles.errors import InputError

_GOALS = ("first", "spiral", "last")
_A_FEW = 2
_MEASURING = re.compile(r"\b(?:n|N|size|side|width) *=.*\blen\(")


def takes_any_goal(sender: Sender, entry: Definition | None, fit: Fit) -> bool:
    """If it has a parameter for one, or is right under another."""
    candidate = fit.candidate
    is_told = "goal" in candidate.call.parts
    roles = [sender.setup.dialect.role(it.name.lower()) for it in entry.parameters] if entry else []
    if is_told and "{goal}" in roles:
        return True
    others = [it for it in _GOALS if it != candidate.options["goal"]]
    rights = (_rights(sender, fit, {"goal": goal}, _A_FEW) for goal in others)
    return (is_told or candidate.form == TEXT) and any(len(it) == sum(it) > 0 for it in rights)


def other_sizes(sender: Sender, fit: Fit) -> Iterator[str]:
    """A wrong "no" there is what the hunt is for, so at first a few right paths are enough."""
    candidate, dialect = fit.candidate, sender.setup.dialect
    options = sender.setup.options(candidate.options)
    is_fixed = "size" in options or "/" in options.get("goal", "")
    if is_fixed or (candidate.is_program and candidate.call.steps) or not fit.flawless:
        return
    for at, size in enumerate(dialect.other_sizes):
        try:
            rights = _rights(sender, fit, {"size": size})
        except InputError:  # Its text form has no way to write that size.
            continue
        is_lenient = not (at or dialect.in_place or fit.use == "partial")
        is_meant = not at and sender.source.is_for_any_size and _is_measured(sender, fit)
        if is_meant or (sum(rights) >= _A_FEW and (is_lenient or all(rights))):
            yield size
        elif not at:
            return


def _is_measured(sender: Sender, fit: Fit) -> bool:
    """Whether it is a function that finds out the size, and can be given any."""
    is_function = sender.source.is_python and not fit.candidate.is_program
    has_room = fit.candidate.form.layout not in (*ONE_DIGIT, TEXT.layout)
    return is_function and has_room and bool(_MEASURING.search(sender.source.all_text))


def _rights(sender: Sender, fit: Fit, options: dict[str, str], most: int = 9) -> list[bool]:
    """Whether it gets each probe right under these options. None, after any trouble but a "no"."""
    candidate = replace(fit.candidate, options=fit.candidate.options | options)
    probes = [it for it in sender.setup.probes(candidate.options) if it.role in ("easy", "open")]
    rights: list[bool] = []
    for probe in probes[:most] if sender.can_express(candidate) else ():
        sent = sender.send(candidate, probe, sender.source.patience)
        grade = sender.fitter.grade(fit, probe, sent)[0]
        if grade not in ("right", "no"):
            return [*rights, False] if grade == "slow" else []
        rights.append(grade == "right")
    return rights
