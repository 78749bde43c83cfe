"""A puzzle as plain text."""

import textwrap

from compare.make.render.presentation import Presentation
from puzzles.solving import Cell

TEXT_WIDTH = 80


def write_txt(view: Presentation) -> bytes:
    parts = ["\n".join(filter(None, [view.heading, view.author])), *view.preamble, _grid(view)]
    if view.starters:
        parts.append("   ".join(f"{view.code[letter]} = {letter}" for letter in view.starters))
    for heading, items in view.clue_lists().items():
        lines = (
            textwrap.fill(f"{item.number:>3}. {item.text}", TEXT_WIDTH, subsequent_indent=" " * 5)
            for item in items
        )
        parts.append("\n".join([heading, *lines]))
    solution = "\n".join([view.phrase("solution"), *view.puzzle.rows])
    return ("\n\n".join(filter(None, [*parts, view.footer, solution])) + "\n").encode()


def _grid(view: Presentation) -> str:
    """Text has no room for clues in the blocks, so a Scandinavian grid is numbered."""
    height, width = view.size
    numbers = view.first_cells if view.arrows else view.numbers
    marks = dict.fromkeys(view.puzzle.circles, "○")
    for cell in view.puzzle.given:
        marks[cell] = marks.get(cell, "") + view.given.get(cell, "")
    widest_mark = max(map(len, marks.values()), default=0)
    size = max(3, len(str(max(numbers.values(), default=0))) + widest_mark)

    def box(cell: Cell) -> str:
        if view.variant == "diagramless":
            return " " * size
        if cell not in view.letters:
            return "█" * size
        mark = marks.get(cell, "")
        return str(numbers.get(cell, "")).ljust(size - len(mark)) + mark

    margin = " " * 4 * view.by_rows
    rule = margin + "+" + ("-" * size + "+") * width
    lines = [rule]
    if view.by_rows:
        lines.insert(0, margin + "".join(f"{at + 1:>{size}} " for at in range(width)).rstrip())
    for row in range(height):
        boxes = "|".join(box((row, column)) for column in range(width))
        lines += [f"{row + 1:>3} " * view.by_rows + f"|{boxes}|", rule]
    return "\n".join(lines)
