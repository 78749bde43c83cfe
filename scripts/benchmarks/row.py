"""A row of the benchmark table."""

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = "–"
    """Its name and its figure from the same run."""
    ratio: str = "–"
    target: str = "–"


def require(condition: object, fault: str) -> None:
    """No figure is worth printing once an answer is wrong."""
    if not condition:
        raise SystemExit(fault)
