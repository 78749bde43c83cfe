"""Arrays in source code or JSON, rewritten as plain lines.

Python's parser reads them all: to it `null` is a name, and C's `{5, 3, 0}` is a set.
"""

import ast
import re
from collections.abc import Iterable, Iterator

from puzzles.reading.lines import uncommented
from puzzles.source import LONGEST_LINE, SEPARATOR, Line
from puzzles.sudoku.cells import PUZZLES_WORTH
from puzzles.sudoku.instance import LARGEST_SIZE, SMALLEST_SIZE

_READ_AS_IT_IS = re.compile(r"[^\[{(]*+|\[[\d, ]*+\]")
"""No array, or only a list of numbers, which would take long to parse for nothing."""
_OPENING = re.compile(r"(?<![\w\]])\[(?![0-9]*+\])|{|(?<![^=\s])\((?=\s*+(?:\(|$))")
_TOKEN = re.compile(
    r"""\s*+(?:([\[{(])|([\]})])|"[^"]*"|'[^']*'|[-+0-9.,:]++|\w++(?=\s*+:)|"""
    r"""(?i:null|none|true|false|[a-z_])\b|(?:#|//).*|$)"""
)
_WHOLE = re.compile(r"[\d.\s,]{16,}|[\w.*-]{64,}|(?=(?:\D*+\d){17}).{64,}")
"""A string that is a puzzle. Any other value of an object is a note on its puzzle."""
_EMPTY = ("", "None", "null")


def unpacked(lines: Iterable[Line]) -> Iterator[Line]:
    """A line for each innermost array. Whatever is no array of cells stays as it is."""
    held: list[Line] = []
    code: list[str] = []
    depth = size = 0
    for line in lines:
        if not held and _READ_AS_IT_IS.fullmatch(line.text):
            yield line
            continue
        text = re.sub(r"\\.", " ", line.text)  # Escapes differ by language, and hold no cell.
        data, rest, depth = _data(text, depth) if held else (None, "", 0)
        if data is None or size > LONGEST_LINE:
            yield from held
            held, code, size = [], [], 0
            data, rest, depth = _opened(text)
        held.append(line)
        code.append(data or "")
        size += len(text)
        if not depth:
            alone = data and len(re.findall("[0-9]", rest)) < PUZZLES_WORTH
            yield from (alone and _rewritten("\n".join(code), held[0].number)) or held
            held, code, size = [], [], 0
    yield from held


def _opened(text: str) -> tuple[str | None, str, int]:
    if not (opening := _OPENING.search(uncommented(text))):
        return None, "", 0
    data, rest, depth = _data(text[opening.start() :], 0)
    if re.search(r"[\[{(]\s*+[0-9]", uncommented(rest)):  # a further array, with none around them
        return None, "", 0
    return data, text[: opening.start()] + rest, depth


def _data(text: str, depth: int) -> tuple[str | None, str, int]:
    """The text as far as the array's end, what follows it, and the brackets that are still open.

    None if there is anything in it that data cannot hold.
    """
    at = 0
    while token := _TOKEN.match(text, at):
        if token[0].lstrip().startswith(("#", "//")) or at == len(text):
            return text[:at], "", depth
        at, depth = token.end(), depth + bool(token[1]) - bool(token[2])
        if not depth:
            return text[:at], uncommented(text[at:]), 0
    return None, "", 0


def _rewritten(code: str, first: int) -> list[Line]:
    try:
        found = [(first + at - 1, cells) for at, cells in _lines(ast.parse(code, mode="eval").body)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    rows = [cells for _, cells in found if cells]
    if sum(len(cell) for cells in rows for cell in cells) < PUZZLES_WORTH or any(
        len("".join(cells)) < SMALLEST_SIZE for cells in rows
    ):
        return []
    return [Line(number, ",".join(cells) or SEPARATOR) for number, cells in found]


def _lines(node: ast.expr) -> Iterator[tuple[int, list[str]]]:
    """Each line's number and cells. One without cells ends a grid."""
    if isinstance(node, ast.Dict):
        for key, value in zip(node.keys, node.values, strict=True):
            name = _cell(key) if key else ""
            if re.match("(?i)sol[uv]|answer", name) and len(node.keys) > 1:
                yield value.lineno, [f"the {name}"]  # a title, and so reported as skipped
            elif _is_nested(value) or _WHOLE.fullmatch(str(getattr(value, "value", ""))):
                yield from _lines(value)
                yield value.lineno, []
    elif not isinstance(node, ast.List | ast.Tuple | ast.Set):
        yield node.lineno, [_cell(node)]
    elif any(map(_is_nested, node.elts)):
        rows = [row for inner in node.elts for row in _lines(inner)]
        if {(at, len(cells)) for at, cells in rows} == {(node.lineno, len(rows))}:
            rows = _as_one(rows)
        yield from rows
        if len(node.elts) > 1:
            yield node.lineno, []
    elif cells := list(map(_cell, node.elts)):
        with_solution = len(cells) == 2 and any(re.fullmatch("[1-9]+", cell) for cell in cells)
        if min(map(len, cells)) >= SMALLEST_SIZE and not with_solution:  # rows, or puzzles
            yield from ((inner.lineno, [_cell(inner)]) for inner in node.elts)
        elif sum(len(cell) >= PUZZLES_WORTH for cell in cells) > 2:
            raise ValueError("puzzles among other values are read line by line")
        else:
            yield node.elts[0].lineno, cells


def _as_one(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """A square on one line is one sudoku, even if its rows could be small ones."""
    whole = [cell for _, cells in rows for cell in cells]
    return [(rows[0][0], whole)] if len(rows) <= LARGEST_SIZE else rows


def _is_nested(node: ast.expr) -> bool:
    return isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict)


def _cell(node: ast.expr) -> str:
    if not isinstance(node, ast.Constant | ast.Name):
        raise ValueError("a row of dashes may look like arithmetic")
    text = (str(node.value) if isinstance(node, ast.Constant) else node.id).strip()
    return "." if text in _EMPTY else text
