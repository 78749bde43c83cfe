"""What a spreadsheet saves around a grid: empty rows and columns, and labels."""

from puzzles.sudoku.instance import SMALLEST_SIZE, box_shape
from puzzles.sudoku.lines import Row


def is_blank(row: Row) -> bool:
    return not any(row.symbols)


def without_margins(rows: list[Row]) -> list[Row] | None:
    """The square of used cells, if it has empty columns beside it and its values fit its size."""
    width = len(rows[0].symbols)
    height = max(at for at, row in enumerate(rows, 1) if not is_blank(row))
    used = [at for row in rows for at, symbol in enumerate(row.symbols) if symbol]
    left, right = min(used), max(used) + 1
    if right - left != height or not SMALLEST_SIZE <= height < width or box_shape(height)[0] == 1:
        return None
    if any(len(row.symbols) != width for row in rows):
        return None
    inner = [row._replace(symbols=row.symbols[left:right]) for row in rows[:height]]
    too_large = {str(value) for value in range(height + 1, width + 1)}
    return inner if all(too_large.isdisjoint(row.symbols) for row in inner) else None


def without_labels(rows: list[Row]) -> list[Row]:
    """Drop a first row and column that only number the others, as a data frame writes them."""
    top, side = list(rows[0].symbols), [row.symbols[0] for row in rows]
    numberings = [["", *map(str, range(start, start + len(rows) - 1))] for start in (0, 1)]
    if top != side or top not in numberings or len(rows) == SMALLEST_SIZE:
        return rows
    if any(str(len(rows)) in row.symbols for row in rows):
        return rows
    return [row._replace(symbols=row.symbols[1:]) for row in rows[1:]]
