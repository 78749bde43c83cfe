"""An outside solver's output, however it lays the grid out, in the answer's text form."""

import re
import unicodedata

from puzzles.captions import grid_lines, refuses
from puzzles.crossword.checker import check
from puzzles.crossword.instance import LARGEST_SIDE, Crossword
from puzzles.crossword.letters import fold
from puzzles.crossword.reader import SYMBOLS

LONGEST_ANSWER = 50 * LARGEST_SIDE**2
"""Longer output is no grid, however it is framed, and goes to the checker as it is."""

_LAYOUT = re.compile(r"""[\s|+=,;\[\]()"'\-\u2500-\u257f]+""")
_CELLS = re.compile(r"(?:[^\W\d]|[#.])+")


def read_answer(crossword: Crossword, output: str) -> str | None:
    """None for "unsolvable". Output that holds no single grid is returned nearly as it is."""
    if len(output) > LONGEST_ANSWER:
        return output
    lines = unicodedata.normalize("NFC", output).splitlines()
    rows = _find_rows(crossword, lines)
    # In a grid of one row, NONE or IMPOSSIBLE can be the fill.
    if refuses(lines) and (rows is None or check(crossword, "\n".join(rows)).fault):
        return None
    if rows is None or (refuses(lines) and len(lines) > len(rows)):
        rows = [_capitals("".join(line.translate(SYMBOLS).split())) for line in lines]
    return "\n".join(filter(None, rows))


def _find_rows(crossword: Crossword, lines: list[str]) -> list[str] | None:
    """The lines that have the grid's width, if there are just enough after any echo of it."""
    height, width = len(crossword.rows), len(crossword.rows[0])
    for texts in grid_lines(lines, lambda text: len(_cells(text)) == width):
        typed = [cells for cells in map(_cells, texts) if len(cells) == width]
        # A caption such as "Solved" may happen to be as wide as the grid.
        for kept in (typed, [cells for cells in typed if not _is_caption(cells)]):
            rows = list(map(_capitals, kept))
            if len(rows) > height and tuple(rows[:height]) == crossword.rows:
                rows = rows[height:]
            if len(rows) == height:
                return rows
    return None


def _cells(line: str) -> str:
    """The row on this line, without its frame. Empty for a rule or a sentence."""
    groups = _LAYOUT.sub(" ", line.translate(SYMBOLS)).split()
    cells = "".join(groups)
    return cells if len(groups) in (1, len(cells)) and _CELLS.fullmatch(cells) else ""


def _is_caption(cells: str) -> bool:
    return cells[0].isupper() and cells[1:].islower()


def _capitals(cells: str) -> str:
    """A cell whose capital is two letters stays as it is, so that it cannot pass for two cells."""
    return "".join(capital if len(capital := fold(cell)) == 1 else cell for cell in cells)
