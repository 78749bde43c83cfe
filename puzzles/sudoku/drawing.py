"""A sudoku as a plain-text picture."""

from collections.abc import Sequence

from puzzles.solving import Cell
from puzzles.sudoku.instance import Sudoku, box_shape

COLUMNS = 80


def draw(sudoku: Sudoku, answer: str | None, marks: Sequence[Cell]) -> str:
    """The answer if it has a cell for each of the grid's, else the givens. Marks are `>5<`."""
    size = sudoku.size
    height, width = box_shape(size)
    items = _items(sudoku, answer)
    digits = len(str(size))
    # Where a frame would not fit, bars take the place of the spaces between boxes.
    roomy = size * (digits + 1) + 2 * height + 1 <= COLUMNS
    marked = set(marks)

    def box_row(row: int, left: int) -> str:
        text = list(" ".join(["", *(item.rjust(digits) for item in rows[row][left:][:width]), ""]))
        for offset in range(width):
            if (row, left + offset) in marked:
                start = offset * (digits + 1)
                text[start] = "*" if text[start] == "<" else ">"
                text[start + digits + 1] = "<"
        return "".join(text)

    rows = [items[start : start + size] for start in range(0, size * size, size)]
    dashes = "-" * (width * (digits + 1) + 1)
    rule = _join([dashes] * height, "+", roomy)
    lines = [rule]
    for row in range(size):
        lines.append(_join([box_row(row, left) for left in range(0, size, width)], "|", roomy))
        if (row + 1) % height == 0:
            lines.append(rule)
    return "\n".join(lines)


def _join(boxes: list[str], bar: str, roomy: bool) -> str:
    if roomy:
        return bar.join(["", *boxes, ""])
    line = " "
    for box in [*boxes, " "]:
        edge = (line[-1] + box[0]).strip(" -")
        line = line[:-1] + ("*" if len(edge) == 2 else edge or bar) + box[1:]
    return line


def _items(sudoku: Sudoku, answer: str | None) -> list[str]:
    items = list(answer or "") if sudoku.size <= 9 else (answer or "").split(" ")
    if len(items) != len(sudoku.cells):
        items = [str(value) for value in sudoku.cells]
    return ["." if item == "0" else item if _fits(item) else "?" for item in items]


def _fits(item: str) -> bool:
    return 0 < len(item) <= 2 and item.isascii() and item.isprintable()
