"""An outside solver's output, however it lays the grid out, in the answer's text form."""

import re

from puzzles.record import says_unsolvable
from puzzles.sudoku.instance import Sudoku

_LAYOUT = re.compile(r"""[\s|!+=,;:/\[\](){}"'\-\u2500-\u257f]+""")
_FRAME = re.compile(r"\W*")
_STROKE = re.compile(r"--|==|[─━═]")
_WORD = re.compile(r"[^\W\d_]{2}")


def read_answer(sudoku: Sudoku, output: str) -> str | None:
    """None for "unsolvable". Output that holds no single grid is returned as it is.

    Lines with words in them, such as `Solution:` or `took 3 ms`, are not part of the grid. If the
    puzzle is echoed first, the echo is not the answer.
    """
    if says_unsolvable(output):
        return None
    lines = [line for line in output.splitlines() if not _is_rule(line)]
    area = sudoku.size**2
    items = _items(sudoku.size, " ".join(line for line in lines if not _WORD.search(line)))
    if not items:  # perhaps the grid shares a line with its label
        labelled = [_items(sudoku.size, line.partition(":")[2]) for line in lines]
        items = [item for found in labelled if len(found) == area for item in found]
    refuses = any(says_unsolvable(line) for line in lines if _WORD.search(line))
    if _is_echo(sudoku, items[:area]) and (refuses or len(items) > area):
        items = items[area:]
    if refuses and len(items) < area:
        return None
    if refuses or len(items) != area:
        return " ".join(output.split())
    return ("" if sudoku.size <= 9 else " ").join(items)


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
