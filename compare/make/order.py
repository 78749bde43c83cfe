"""What the user has asked of a search, whatever the grid."""

from dataclasses import dataclass

from compare.make.deadline import Deadline
from compare.make.words.pool import WordPool


@dataclass(frozen=True)
class Order:
    pool: WordPool
    theme: tuple[str, ...]
    seed: int
    effort: int
    polish: int
    """The effort for improving a fill, once there is one."""
    deadline: Deadline
