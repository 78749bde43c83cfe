"""Wall time, gated only side by side.

Each repeat gives each solver one total time. The new solver fails if its totals exceed the old
one's, scaled by the allowed ratio, in a one-sided Mann-Whitney test. Ranks ignore how large an
outlier is, so a busy machine costs the test power but does not make it flake.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, median

from compare.harness.results.model import Exit, Results
from compare.harness.specs import labels
from puzzles.errors import InputError

DEFAULT_REPEATS = 10
FEWEST_REPEATS = 5
"""With fewer, no outcome at all is significant."""
SIGNIFICANCE = 0.01


@dataclass(frozen=True)
class Speed:
    exit_code: Exit
    explanation: str
    closing_line: str = ""


def check_usage(solvers: Sequence[str], repeat: int, ratio: float) -> None:
    if len(solvers) < 2:
        raise InputError("--max-slowdown compares two solvers: -s OLD -s NEW")
    if repeat < FEWEST_REPEATS:
        raise InputError(f"--max-slowdown needs --repeat {FEWEST_REPEATS} or more")
    if ratio <= 0:
        raise InputError("--max-slowdown must be above 0, such as 1.2")


def chance_of(new: Sequence[float], allowed: Sequence[float]) -> float:
    """Of `new` ranking this high if it were really no slower than `allowed`."""
    ordered = sorted(allowed)
    slower = sum(bisect_left(ordered, seconds) for seconds in new)
    pairs = len(new) * len(allowed)
    spread = sqrt(pairs * (len(new) + len(allowed) + 1) / 12)
    return 1 - NormalDist(pairs / 2, spread).cdf(slower - 0.5)


def compare(results: Results, limit: float) -> Speed:
    """The second solver against the first. A timeout counts as the time that it had used."""
    old, new = labels(results.settings.solvers)[:2]
    times = {name: [0.0] * results.settings.repeat for name in (old, new)}
    unfinished = set()
    for run in (run for each in results.instances for run in each.runs if run.solver in times):
        times[run.solver][run.repeat] += run.seconds
        if not run.finished:
            unfinished.add(run.solver)
    ratio = median(times[new]) / max(median(times[old]), 1e-9)
    chance = chance_of(times[new], [seconds * limit for seconds in times[old]])
    measured = (
        f"{new} takes {ratio:.2f}× the time of {old} "
        f"(medians of {results.settings.repeat} interleaved repeats; the limit is {limit:g}×)"
    )
    if chance < SIGNIFICANCE and old not in unfinished:
        line = f"FAIL: {new} is clearly more than {limit:g}× as slow as {old}."
        return Speed(Exit.WRONG, f"{measured}: over it, with p = {chance:.1g}.", line)
    if new in unfinished or chance < SIGNIFICANCE:
        line = "UNDECIDED: not every run finished, so the slowdown is not known."
        return Speed(Exit.UNDECIDED, f"{measured}, but not every run finished.", line)
    return Speed(Exit.OK, f"{measured}: not clearly over it.")
