"""How much search a puzzle needs, by a fixed reference method that no solver's tuning can move.

The method fills forced cells, and when there are none it branches on the first cell with the
fewest candidates. A cell is held as a bitmask of its candidates, with bit 0 for the value 1.
"""

from functools import cache

from puzzles.sudoku.instance import Sudoku, units

GRADES = ("easy", "medium", "hard", "expert")
EXPERT_BRANCHES = 4


def grade(sudoku: Sudoku) -> str:
    """`easy` needs naked singles, `medium` hidden singles too, and the others need guesses.

    `hard` is searched to the end with fewer than EXPERT_BRANCHES branch points.
    """
    size = sudoku.size
    masks = [1 << value - 1 if value else (1 << size) - 1 for value in sudoku.cells]
    givens = [cell for cell, value in enumerate(sudoku.cells) if value]
    if not _spread(size, masks, givens) or not _open_cells(masks):
        return "easy"
    branches = 0
    waiting: list[tuple[list[int], list[int]]] = [(masks, [])]
    while waiting and branches < EXPERT_BRANCHES:
        masks, settled = waiting.pop()
        if _fill_forced(size, masks, settled) and (cells := _open_cells(masks)):
            branches += 1
            _, cell = min((masks[cell].bit_count(), cell) for cell in cells)
            bits = [1 << shift for shift in range(size) if masks[cell] >> shift & 1]
            waiting += [([*masks[:cell], bit, *masks[cell + 1 :]], [cell]) for bit in bits]
    return "medium" if branches == 0 else "hard" if branches < EXPERT_BRANCHES else "expert"


@cache
def peers(size: int) -> tuple[frozenset[int], ...]:
    """For each cell, the other cells of its row, column and box."""
    seen: list[set[int]] = [set() for _ in range(size * size)]
    for unit in units(size):
        for cell in unit:
            seen[cell].update(unit)
    return tuple(frozenset(others - {cell}) for cell, others in enumerate(seen))


def _open_cells(masks: list[int]) -> list[int]:
    return [cell for cell, mask in enumerate(masks) if mask & mask - 1]


def _spread(size: int, masks: list[int], settled: list[int]) -> bool:
    """Naked singles: take settled values from their peers. False on a contradiction."""
    neighbours = peers(size)
    while settled:
        cell = settled.pop()
        bit = masks[cell]
        for peer in neighbours[cell]:
            if masks[peer] & bit:
                masks[peer] = left = masks[peer] ^ bit
                if not left:
                    return False
                if not left & left - 1:
                    settled.append(peer)
    return True


def _fill_forced(size: int, masks: list[int], settled: list[int]) -> bool:
    """Naked and hidden singles, until there are no more. False on a contradiction."""
    while _spread(size, masks, settled):
        for unit in units(size):
            once = twice = 0
            for cell in unit:
                twice |= once & masks[cell]
                once |= masks[cell]
            if once.bit_count() < size:
                return False
            for cell in unit:
                only_here = masks[cell] & ~twice
                if only_here & only_here - 1:
                    return False
                if only_here and only_here != masks[cell]:
                    masks[cell] = only_here
                    settled.append(cell)
        if not settled:
            return True
    return False
