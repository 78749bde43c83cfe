"""Telling a solver that never ends on an unsolvable case from one that is merely slow there.

To say "no", a search may have to visit every state, which rightly takes long. But it takes no more
than a fixed multiple of the time for the deepest solvable case, so that is how long we wait.
"""

from dataclasses import replace
from itertools import islice
from math import ceil

from compare.hunt.findings import LIMITS
from compare.hunt.kinds import kinds_for
from compare.hunt.questioning import Questioning
from compare.hunt.referee import Referee
from puzzles.record import Case

_WHOLE_SEARCH = 50
"""On the 8-puzzle, A* sees a few per cent of all boards on its way from the deepest."""
_MOST_LIMITS = 10
"""A solver that would need a longer wait than so many time limits is just called too slow."""
_FEWEST_LIMITS = 3
_TIMED = 4
"""Of the deepest boards, since luck with ties can make any one of them quick."""


def name_if_endless(hunt: Questioning) -> None:
    """If every unsolvable case timed out and nothing else did, "too slow" may become "hangs"."""
    validation = hunt.validation
    telling = {it for it in hunt.outcomes if it[0] == "unsolvable" or it[1] in LIMITS}
    finding = next((each for each in validation.findings if each.label == "too slow"), None)
    if telling != {("unsolvable", "too slow")} or not (finding and finding.case):
        return
    wait = _fair_wait(hunt.referee)
    if wait is None or hunt.referee.rule(finding.case, wait).run.status != "timeout":
        return
    finding.label = "hangs"
    finding.detail = (
        f"it answered no unsolvable case, and this one not in {wait:g} s, "
        "though it solves the deepest solvable ones in far less"
    )
    validation.trials = [
        replace(it, label="hangs") if it.label == "too slow" else it for it in validation.trials
    ]


def _fair_wait(referee: Referee) -> float | None:
    """From the first cases of each slow kind. None if that is too long, or there are none."""
    limit = referee.runner.settings.timeout
    slow_kinds = [kind for kind in kinds_for(referee.runner) if kind.slow]
    cases = [
        Case(kind.name, instance) for kind in slow_kinds for instance in islice(kind.cases, _TIMED)
    ]
    rulings = [referee.rule(case, _MOST_LIMITS * limit / _WHOLE_SEARCH) for case in cases]
    if not rulings or any(ruling.label != "pass" for ruling in rulings):
        return None
    if not all(ruling.run.optimal for ruling in rulings):
        return _MOST_LIMITS * limit  # A greedy search's time is no guide: it sees so little.
    return ceil(max(_FEWEST_LIMITS * limit, _WHOLE_SEARCH * max(it.run.seconds for it in rulings)))
