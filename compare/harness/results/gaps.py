"""How much more an answer costs than it need, and what that is measured against."""

from collections.abc import Sequence
from math import inf, isclose
from statistics import fmean
from typing import Literal, NamedTuple

from compare.harness.results.model import InstanceResult, Run

Yardstick = Literal["the optimum", "the published cost", "the bound", "the best found"]


class Gap(NamedTuple):
    share: float
    over: Yardstick

    @property
    def is_news(self) -> bool:
        return bool(self.share) or self.over != "the optimum"


def yardstick(instance: InstanceResult) -> tuple[float, Yardstick]:
    """The surest thing that is known of the least cost. Some run must have a cost."""
    costs = [instance.best, *(run.cost for run in instance.runs)]
    best = min(cost for cost in costs if cost is not None)
    known, bound = instance.known, instance.bound
    if instance.cost is not None or (bound is not None and bound >= best):
        return best, "the optimum"
    if known and known.cost is not None and not known.wrong:
        return known.cost, "the published cost"
    # Nothing is a share of 0.
    return (bound, "the bound") if bound else (best, "the best found")


def gap(instance: InstanceResult, run: Run) -> Gap | None:
    if instance.question != "cheapest" or run.cost is None:
        return None
    least, name = yardstick(instance)
    if isclose(run.cost, least, rel_tol=1e-12):
        return Gap(0.0, name)
    return Gap((run.cost - least) / abs(least) if least else inf, name)


def gap_cells(instance: InstanceResult, run: Run) -> tuple[float | None, str | None]:
    """For a spreadsheet. The best answer found has no share of itself."""
    found = gap(instance, run)
    if found is None:
        return None, None
    return None if found == (0, "the best found") else found.share, found.over


def percent(share: float) -> str:
    return f"{100 * share:.3g}%" if share < 1 else f"{share:,.0%}"


def gap_range(gaps: Sequence[Gap]) -> str:
    """The mean and the worst, for each yardstick. A bare share is over the optimum."""
    names = list(dict.fromkeys(each.over for each in gaps))
    parts = []
    for name in names:
        shares = [each.share for each in gaps if each.over == name]
        mean, worst = percent(fmean(shares)), percent(max(shares))
        words = mean if mean == worst else f"{mean}, at most {worst}"
        if name == "the best found" and not any(shares):
            words = "the best found"  # which is no 0%, since the optimum may be far below
        elif names != ["the optimum"]:
            words += f"{'' if mean == worst else ','} over {name}"
        parts.append(f"{words} ({len(shares)})" if names[1:] else words)
    return "; ".join(parts) or "–"
