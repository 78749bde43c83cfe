"""How the tiles are divided into groups, and how any goal is turned to fit the same tables.

Call each tile by its home cell, and all that is left of a goal is the home of the blank. Turning
and flipping the board leaves few of those: on 4x4 a corner, an edge cell and a middle cell.
"""

from dataclasses import dataclass
from itertools import product

PACKED_CELLS = 16
"""Up to here a board fits one word."""
MASKED_CELLS = 64
"""Up to here a set of cells fits one word."""


@dataclass(frozen=True)
class Orientation:
    """A board that is no wider than tall, with the blank's home as early as symmetry allows."""

    rows: int
    columns: int
    home: int
    large: bool = False
    """There are just two groups, however large that makes their tables."""

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @property
    def bits(self) -> int:
        """The width of a cell's number in a table's index."""
        return max(4, (self.cells - 1).bit_length())

    @property
    def groups(self) -> list[tuple[int, ...]]:
        """Compact groups of home cells, since neighbours get in each other's way the most.

        They are cut from a band two columns wide, which runs up and down below the top row and
        ends along it. On 4x4 that gives the well-known 6-6-3 partition. Large groups are the
        lower and upper halves of the board, which on 4x4 is the 7-8 partition.
        """
        cells = [cell for cell in range(self.cells) if cell != self.home]
        if self.large:
            return [tuple(cells[len(cells) // 2 :]), tuple(cells[: len(cells) // 2])]

        def along_band(cell: int) -> tuple[int, int, int]:
            row, column = divmod(cell, self.columns)
            strip = column // 2 if row else -1
            return -strip, row if strip % 2 else -row, column

        cells.sort(key=along_band)
        size = self._group_size()
        return [tuple(cells[start : start + size]) for start in range(0, len(cells), size)]

    def _group_size(self) -> int:
        """As large as builds in a few seconds, and no larger than the search repays."""
        sizes = {9: 4, 12: 5, PACKED_CELLS: 6, 32: 4, MASKED_CELLS: 3}
        return next((size for most, size in sizes.items() if self.cells <= most), 1)


def orient(rows: int, columns: int, home: int) -> tuple[Orientation, list[list[int]]]:
    """The layout, and one or two views: for each cell of the board, its cell in the layout.

    Where two symmetries fit, each gives an estimate of its own from the same tables.
    """
    tall, narrow = max(rows, columns), min(rows, columns)
    views = []
    for transposed, flip_rows, flip_columns in product((False, True), repeat=3):
        if (columns if transposed else rows) != tall:
            continue
        view = []
        for row, column in product(range(rows), range(columns)):
            down = rows - 1 - row if flip_rows else row
            right = columns - 1 - column if flip_columns else column
            view.append(right * narrow + down if transposed else down * narrow + right)
        views.append(view)
    earliest = min(view[home] for view in views)
    return Orientation(tall, narrow, earliest), [view for view in views if view[home] == earliest][
        :2
    ]
