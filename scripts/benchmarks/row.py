"""A row of the benchmark table."""

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = "–"
    """Its name and its figure from the same run."""
    ratio: str = "–"
    target: str = "–"
