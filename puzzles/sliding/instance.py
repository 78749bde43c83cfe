"""A sliding board, its goal, and the moves that its shape allows."""

from dataclasses import dataclass
from functools import cache

LARGEST_SIDE = 32
NO_MOVES = "-"
DIRECTIONS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}
"""Where the blank goes, in the order that the published search tries."""


@dataclass(frozen=True)
class Sliding:
    rows: int
    columns: int
    board: tuple[int, ...]
    """The tile in each cell, row by row, with 0 for the blank. A pocket is one more cell, last."""
    goal: tuple[int, ...]
    pocket: bool = False
    """There is an extra cell left of the top-left one."""

    @property
    def places(self) -> tuple[tuple[int, int], ...]:
        """The row and column of each cell. The pocket is at (0, -1)."""
        return _places(self.rows, self.columns, self.pocket)

    @property
    def moves(self) -> tuple[tuple[tuple[str, int], ...], ...]:
        """For the blank in each cell: every direction that it can take, and the cell reached."""
        return _moves(self.rows, self.columns, self.pocket)


@cache
def _places(rows: int, columns: int, pocket: bool) -> tuple[tuple[int, int], ...]:
    places = tuple(divmod(cell, columns) for cell in range(rows * columns))
    return (*places, (0, -1)) if pocket else places


@cache
def _moves(rows: int, columns: int, pocket: bool) -> tuple[tuple[tuple[str, int], ...], ...]:
    cell_at = {place: cell for cell, place in enumerate(_places(rows, columns, pocket))}
    return tuple(
        tuple(
            (letter, cell_at[row + down, column + right])
            for letter, (down, right) in DIRECTIONS.items()
            if (row + down, column + right) in cell_at
        )
        for row, column in cell_at
    )
