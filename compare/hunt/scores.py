"""A solver's score, and when it has none."""

import re
from collections.abc import Mapping
from math import floor

from compare.hunt.findings import OTHERS_FAULTS
from compare.hunt.huntfile import FindingRecord, SolverRecord

_PROVE_NOTHING = (
    "cannot connect",
    "other convention",
    "untested",
    "unsettled",
    "too few cases",
    *OTHERS_FAULTS,
)
_NOT_THERE = re.compile(r"does not compile|no such file|has no function|module .* has no attribute")
"""Any other reason not to start may be this machine's, such as a library that it lacks."""


def leaves_doubt(finding: FindingRecord) -> bool:
    """The solver may be right or wrong, so neither 0 nor full marks would be true."""
    if finding.finding == "cannot start":
        return not _NOT_THERE.search(finding.detail)
    return finding.finding in _PROVE_NOTHING


def worth_of(solver: SolverRecord, weights: Mapping[str, float]) -> dict[str, float]:
    """The weight of each marked kind. A fault that fails none of them counts as one more."""
    worth = {kind: weights.get(kind, 1) for kind in solver.marked}
    failed = {kind for kind in worth if not solver.kinds[kind].clean}
    is_free = any(failed.isdisjoint(finding.kinds) for finding in solver.findings)
    return worth | {"other tests": 1} if is_free else worth


def score_of(solver: SolverRecord, weights: Mapping[str, float] | None = None) -> float | None:
    """The share of kinds in which every case passed. Only a solver with no finding gets 1."""
    if any(map(leaves_doubt, solver.findings)):
        return None
    worth = worth_of(solver, weights or {})
    earned = sum(worth[kind] for kind in solver.marked if solver.kinds[kind].clean)
    return rounded(earned / (sum(worth.values()) or 1))


def rounded(share: float) -> float:
    """Never up to full marks."""
    return round(share, 4) if share < 0.9999 else floor(round(share, 9) * 10_000) / 10_000
