"""Variable orders. The open variable of least rank comes next; ties go to the first in the grid."""

from collections.abc import Callable
from typing import Any, NamedTuple

from solvers.backtracking.state import OPEN, State

Rank = Callable[[int], Any]


class Order(NamedTuple):
    ranking: Callable[[State], Rank]
    reason: str
    figure: Callable[[Any], str]
    """A rank, as the trace shows it."""


def _open_set(state: State) -> int:
    return sum(1 << variable for variable in state.open)


def most_links_to_filled(state: State) -> Rank:
    """It looks at no value, so every branch meets the variables in the same order."""
    filled = ~_open_set(state)
    return lambda variable: (
        -(state.link_sets[variable] & filled).bit_count(),
        state.variables[variable].domain.bit_count(),
    )


def fewest_candidates(state: State) -> Rank:
    return state.sizes.__getitem__


def most_links_to_open(state: State) -> Rank:
    """Forced variables go first: degree alone scatters its choices and meets conflicts late."""
    still_open = _open_set(state)
    return lambda variable: (
        min(state.sizes[variable], 2),
        -(state.link_sets[variable] & still_open).bit_count(),
        state.sizes[variable],
    )


def thesis_measure(state: State) -> Rank:
    """C = 1 for one candidate, else 1 + N / L², for N candidates and L cells."""

    def measure(variable: int) -> float:
        size = state.sizes[variable]
        return 1 if size == 1 else 1 + size / len(state.variables[variable].cells) ** 2

    return measure


def candidates_per_weight(state: State) -> Rank:
    """dom/wdeg: a constraint weighs 1, and 1 more for each domain that it has emptied."""
    still_open = _open_set(state)

    def ratio(variable: int) -> float:
        weight = (state.link_sets[variable] & still_open).bit_count()
        for other, count in state.wipeouts[variable].items():
            if state.values[other] == OPEN:
                weight += count
        return state.sizes[variable] / max(weight, 1)

    return ratio


ORDERS = {
    "static": Order(
        most_links_to_filled, "most links to what is filled", lambda rank: f"{-rank[0]}"
    ),
    "mrv": Order(fewest_candidates, "fewest candidates", str),
    "degree": Order(
        most_links_to_open,
        "forced, or most links to what is open",
        lambda rank: "forced" if rank[0] < 2 else f"{-rank[1]}",
    ),
    "thesis": Order(thesis_measure, "least C", lambda rank: f"{round(rank, 3):g}"),
    "domwdeg": Order(candidates_per_weight, "least dom/wdeg", lambda rank: f"{rank:.3g}"),
}
