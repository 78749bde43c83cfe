"""How much search a puzzle needs, by a fixed reference method."""

from functools import cache

from puzzles.sudoku.instance import Sudoku, units

GRADES = ("easy", "medium", "hard", "expert")
EXPERT_BRANCHES = 4


def grade(sudoku: Sudoku) -> str:
    """`easy` needs naked singles, `medium` hidden singles too, and the others need guesses.

    `hard` is searched to the end with fewer than EXPERT_BRANCHES branch points.
    """
    # Imported here, since most commands never need Numba.
    from puzzles.sudoku.reference import explored

    tree = explored(sudoku, EXPERT_BRANCHES)
    if not tree.branches:
        return "medium" if tree.beyond_naked_singles else "easy"
    return "hard" if tree.branches < EXPERT_BRANCHES else "expert"


@cache
def peers(size: int) -> tuple[frozenset[int], ...]:
    """For each cell, the other cells of its row, column and box."""
    seen: list[set[int]] = [set() for _ in range(size * size)]
    for unit in units(size):
        for cell in unit:
            seen[cell].update(unit)
    return tuple(frozenset(others - {cell}) for cell, others in enumerate(seen))
