"""From a finished hunt to the suspects and fixes of its findings."""

from compare.hunt.findings import Validation
from compare.hunt.locate.hints import Level
from compare.hunt.record import SolverRecord


def locate(validation: Validation, record: SolverRecord, level: Level) -> None:
    """Give the record's findings their suspects and, at that level, a fix."""
