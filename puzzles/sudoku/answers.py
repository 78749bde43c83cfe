"""An outside solver's output, however it lays the grid out, in the answer's text form."""

import re

from puzzles.captions import grid_lines, has_word, refuses
from puzzles.sudoku.instance import Sudoku

_LAYOUT = re.compile(r"""[\s|!+=,;:/\[\](){}"'\-\u2500-\u257f]+""")
_FRAME = re.compile(r"\W*")
_STROKE = re.compile(r"--|==|[─━═]")


def read_answer(sudoku: Sudoku, output: str) -> str | None:
    """None for "unsolvable". Output that holds no single grid is returned as it is.

    Lines with words in them, such as `Solution:` or `took 3 ms`, are not part of the grid. If the
    puzzle is echoed first, the echo is not the answer.
    """
    size, lines = sudoku.size, output.splitlines()
    area, refused = size**2, refuses(lines)

    def cells(line: str) -> str:
        return "" if has_word(line) or _is_rule(line) else line

    found = []
    for texts in grid_lines(lines, lambda text: len(_items(size, cells(text))) in (size, area)):
        items = _items(size, " ".join(map(cells, texts)))
        if _is_echo(sudoku, items[:area]) and (refused or len(items) > area):
            items = items[area:]
        found.append(items)
    grid = next((items for items in found if len(items) == area), None)
    if refused and min(map(len, found)) < area and grid is None:
        return None
    if refused or grid is None:
        return " ".join(output.split())
    return ("" if size <= 9 else " ").join(grid)


def _is_rule(line: str) -> bool:
    return bool(_FRAME.fullmatch(line) and _STROKE.search(line))


def _items(size: int, text: str) -> list[str]:
    words = _LAYOUT.sub(" ", text).split()
    if len(words) == size * size or size > 9:
        return [re.sub(r"^0(?=[0-9])|(?<=[0-9])\.0*$", "", word) for word in words]  # 07, 7.0
    return list("".join(words))


def _is_echo(sudoku: Sudoku, items: list[str]) -> bool:
    return len(items) == len(sudoku.cells) and all(
        item == str(given) if given else item in (".", "0", "_", "*")
        for item, given in zip(items, sudoku.cells, strict=True)
    )
