"""Telling a solver that never ends on an unsolvable case from one that is merely slow there.

To say "no", a search may have to visit every state, which rightly takes long. But it takes no more
than a fixed multiple of the time for the deepest solvable case. And it has to remember where it has
been, so a search whose memory stands still is getting no nearer to its end.
"""

from dataclasses import replace
from itertools import islice
from math import ceil

from compare.harness.results.model import Run
from compare.hunt.findings import LIMITS
from compare.hunt.kinds import kinds_for
from compare.hunt.questioning import Questioning
from compare.hunt.referee import Referee
from puzzles.record import Case

_WHOLE_SEARCH = 100
"""On the 8-puzzle, A* sees two per cent of all boards or more on its way from the deepest."""
_DEEPER_SEARCH = 10
"""Enough for one that remembers nothing, but stops a little beyond the greatest depth."""
_FEWEST_LIMITS, _MOST_LIMITS = 3, 10
"""The wait, in time limits. A solver that may need longer is just called too slow."""
_TIMED = 4
"""Of the deepest cases, since luck with ties can make any one of them quick."""
_STILL_MB = 1


def name_if_endless(hunt: Questioning) -> None:
    """If every unsolvable case timed out and nothing else did, "too slow" may become "hangs"."""
    validation, referee = hunt.validation, hunt.referee
    telling = {it for it in hunt.outcomes if it[0] == "unsolvable" or it[1] in LIMITS}
    finding = next((each for each in validation.findings if each.label == "too slow"), None)
    if telling != {("unsolvable", "too slow")} or not (finding and finding.case and finding.result):
        return
    if not (referee.is_confirmed and (deepest := _deepest_runs(referee))):
        return
    limit, seconds = hunt.runner.settings.timeout, max(run.seconds for run in deepest)
    whole = _WHOLE_SEARCH * seconds
    is_enough = whole <= _MOST_LIMITS * limit
    wait = ceil(max(_FEWEST_LIMITS * limit, whole if is_enough else _DEEPER_SEARCH * seconds))
    first, last = finding.result.runs[0], referee.rule(finding.case, wait).run
    stands_still = first.peak_mb and last.peak_mb and last.peak_mb <= first.peak_mb + _STILL_MB
    if last.status == "timeout" and (is_enough or stands_still):
        finding.label = "hangs"
        finding.detail = (
            f"it answered no unsolvable case, and this one not in {wait} s, "
            "though it solves the deepest solvable ones in far less"
        )
        validation.trials = [
            replace(it, label="hangs") if it.label == "too slow" else it for it in validation.trials
        ]


def _deepest_runs(referee: Referee) -> list[Run]:
    """On the first cases of the slow kinds. Nothing unless it passes them all, with shortest paths:
    a greedy search sees so little that its time is no guide."""
    runs = []
    for kind in kinds_for(referee.runner):
        for instance in islice(kind.cases, _TIMED * kind.slow):
            ruling = referee.rule(Case(kind.name, instance))
            if ruling.label != "pass" or not ruling.run.optimal:
                return []
            runs.append(ruling.run)
    return runs
