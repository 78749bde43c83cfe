"""Grids from ipuz and .puz files: the blocks and the letters that are printed in the puzzle.

A finished solution and a solver's saved progress are not part of the grid that one fills. An
unfinished solution is a setter's draft, and its letters are kept.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from puzzles.crossword.instance import BLOCK, EMPTY, check_size
from puzzles.crossword.letters import fold
from puzzles.errors import InputError, excerpt, option
from puzzles.source import Source

LARGEST_FILE = 16 * 2**20
_UNWRITTEN = ("", "0", "-", "?", "_", "\0")


def _content(source: Source) -> bytes:
    with source.open() as stream:
        content = stream.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise InputError(f"a {source.suffix} file may have at most 16 MB", source.name)
    return content


def _letter(value: object, source: Source) -> str:
    letter = fold(str(value))
    if len(letter) != 1 or not letter.isalpha():
        raise InputError(f"a given cell holds one letter, not {excerpt(str(value))}", source.name)
    return letter


def _with_draft(
    cells: list[str], solution: Sequence[str], width: int, source: Source
) -> tuple[str, ...]:
    written = {at: solution[at].strip() for at, cell in enumerate(cells) if cell == EMPTY}
    kept = {at: value for at, value in written.items() if value not in _UNWRITTEN}
    if len(kept) == len(written):
        kept.clear()
    text = "".join(
        _letter(kept[at], source) if at in kept else cell for at, cell in enumerate(cells)
    )
    return tuple(text[at : at + width] for at in range(0, len(text), width))


def read_ipuz(source: Source) -> tuple[str, ...]:
    puzzle = _ipuz_object(source)
    if "ipuz.org/crossword" not in str(puzzle.get("kind")).replace("\\", ""):
        raise InputError("its `kind` is not a crossword", source.name)
    match puzzle:
        case {"puzzle": [*rows], "dimensions": {"height": int(height), "width": int(width)}}:
            check_size(height, width, source.name)
        case _:
            raise InputError("an ipuz crossword needs `dimensions` and `puzzle`", source.name)
    _check_shape(rows, "puzzle", height, width, source)
    solution = puzzle.get("solution") or [[None] * width] * height
    _check_shape(solution, "solution", height, width, source)
    cells = [_ipuz_cell(cell, puzzle, source) for row in rows for cell in row]
    values = [_ipuz_value(cell, puzzle) for row in solution for cell in row]
    return _with_draft(cells, values, width, source)


def _check_shape(rows: object, field: str, height: int, width: int, source: Source) -> None:
    widths = isinstance(rows, list) and [isinstance(row, list) and len(row) for row in rows]
    if widths != [width] * height:
        raise InputError(f"`{field}` must have {height} rows of {width} cells", source.name)


def _ipuz_value(cell: object, puzzle: dict[str, Any]) -> str:
    value = cell.get("value") if isinstance(cell, dict) else cell
    return "" if value is None or value == puzzle.get("empty") else str(value)


def _ipuz_object(source: Source) -> dict[str, Any]:
    try:
        text = _content(source).decode(source.encoding).strip()
        if text.startswith("ipuz("):  # Version 1 wraps the JSON in a call.
            text = text.removeprefix("ipuz(").removesuffix(";").removesuffix(")")
        puzzle = json.loads(text)
    except (UnicodeError, LookupError):
        advice = "name its encoding with " + option("encoding")
        raise InputError("cannot decode it", source.name, advice) from None
    except json.JSONDecodeError as error:
        raise InputError(f"this is not JSON: {error.msg}", source.place(error.lineno)) from None
    except RecursionError:
        raise InputError("its JSON is nested too deeply", source.name) from None
    if not isinstance(puzzle, dict):
        raise InputError("an ipuz file holds one JSON object", source.name)
    return puzzle


def _ipuz_cell(cell: object, puzzle: dict[str, Any], source: Source) -> str:
    details = cell if isinstance(cell, dict) else {"cell": cell}
    style = details.get("style")
    if isinstance(style, str) and isinstance(puzzle.get("styles"), dict):
        style = puzzle["styles"].get(style)
    if isinstance(style, dict) and style.get("barred"):
        raise InputError("grids with bars between cells are not supported", source.name)
    label = details.get("cell", 0)
    if label is None or str(label) == str(puzzle.get("block", BLOCK)):
        return BLOCK
    return _letter(details["value"], source) if details.get("value") else EMPTY


def read_puz(source: Source) -> tuple[str, ...]:
    import puz

    content = _content(source)
    try:
        puzzle = puz.load(content)
        markup = list(puzzle.markup().markup) if puzzle.has_markup() else []
    except Exception as error:  # puzpy lets the errors of struct and of decoding through.
        raise InputError(f"this is not a .puz file ({error})", source.name) from None
    check_size(puzzle.height, puzzle.width, source.name)
    if len(puzzle.solution) != puzzle.height * puzzle.width:
        raise InputError("its grid does not have the size that it states", source.name)
    cells = [BLOCK if cell in ".:" else EMPTY for cell in puzzle.solution]
    for at, (flags, shown) in enumerate(zip(markup, puzzle.fill, strict=False)):
        if flags & puz.GridMarkup.Revealed and shown.isalpha():
            cells[at] = _letter(shown, source)
    return _with_draft(cells, puzzle.solution, puzzle.width, source)


PUBLISHED_READERS: dict[str, Callable[[Source], tuple[str, ...]]] = {
    ".ipuz": read_ipuz,
    ".puz": read_puz,
}
