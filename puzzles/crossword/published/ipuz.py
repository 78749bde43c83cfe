"""Crosswords in ipuz, which is JSON with HTML in its texts."""

import html
import re
from typing import Any

from puzzles.crossword.instance import BLOCK, check_size
from puzzles.crossword.published.puzzle import BARRED, MARKUP, Contents, Square
from puzzles.errors import InputError
from puzzles.reading.formats import ipuz_object
from puzzles.source import Source

_TEXTS = ("title", "author", "copyright", "intro", "notes")
_READ = {*_TEXTS, "dimensions", "puzzle", "solution", "clues", "block", "empty", "styles"}
_BOOKKEEPING = {"version", "kind", "origin", "checksum", "uniqueid", "showenumerations", "volatile"}
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def read(source: Source) -> Contents:
    puzzle = ipuz_object(source, "crossword")
    match puzzle:
        case {"puzzle": [*rows], "dimensions": {"height": int(height), "width": int(width)}}:
            check_size(height, width)
        case _:
            raise InputError("an ipuz crossword needs `dimensions` and `puzzle`")
    solution = puzzle.get("solution") or [[None] * width] * height
    for name, grid in (("puzzle", rows), ("solution", solution)):
        widths = isinstance(grid, list) and [isinstance(row, list) and len(row) for row in grid]
        if widths != [width] * height:
            raise InputError(f"`{name}` must have {height} rows of {width} cells")
    cells = [[it if isinstance(it, dict) else {"cell": it} for it in row] for row in rows]
    extensions = {name: value for name, value in puzzle.items() if ":" in name}
    known = {*_READ, *_BOOKKEEPING, *extensions}
    lost = [f"its `{name}`" for name in puzzle if puzzle[name] and name not in known]
    squares = [
        [_square(cell, answer, puzzle, lost) for cell, answer in zip(*pair, strict=True)]
        for pair in zip(cells, solution, strict=True)
    ]
    texts = {name: _plain(puzzle.get(name), lost) for name in _TEXTS}
    contents = Contents(squares, texts, lost=lost, extensions=extensions)
    contents.diagramless = "diagramless" in str(puzzle["kind"])
    clues, shown = puzzle.get("clues"), bool(puzzle.get("showenumerations"))
    for heading, listed in clues.items() if isinstance(clues, dict) else ():
        direction = heading.partition(":")[0].lower()
        if direction in ("across", "down") and isinstance(listed, list):
            _add_clues(contents, listed, direction == "across", cells, shown)
        elif listed:
            lost.append(f"its clues under {heading}")
    return contents


def _plain(text: object, lost: list[str]) -> str:
    bare, tags = _TAG.subn("", re.sub(r"(?i)<br ?/?>", "\n", "" if text is None else str(text)))
    lost += [MARKUP] * bool(tags)
    return html.unescape(bare)


def _square(
    cell: dict[str, Any], answer: object, puzzle: dict[str, Any], lost: list[str]
) -> Square:
    style = cell.get("style")
    if isinstance(style, str) and isinstance(puzzle.get("styles"), dict):
        style = puzzle["styles"].get(style)
    style = style if isinstance(style, dict) else {}
    if style.get("barred"):
        raise InputError(BARRED)
    circled = style.get("shapebg") == "circle"
    others = (name for name in style if style[name] and not (circled and name == "shapebg"))
    lost += [f"the `{name}` of its cells" for name in others]
    if isinstance(answer, dict):  # A cell may have an answer for each direction.
        answer = answer.get("value") or [answer[way] for way in ("Across", "Down") if way in answer]
    if isinstance(answer, list):
        answer = "/".join(dict.fromkeys(map(str, answer)))
    written = "" if answer is None or answer == puzzle.get("empty") else str(answer)
    label = cell.get("cell", 0)
    block = label is None or str(label) == str(puzzle.get("block", BLOCK))
    return Square(block, written, str(cell.get("value") or ""), circled, label is None)


def _marks(cell: dict[str, Any]) -> list[str]:
    """What else is printed in a cell, by which a clue may name it."""
    match cell:
        case {"style": {"mark": dict(corners)}}:
            return list(map(str, corners.values()))
    return [str(cell["value"])] if cell.get("value") else []


def _add_clues(
    contents: Contents,
    listed: list[Any],
    across: bool,
    cells: list[list[dict[str, Any]]],
    all_lengths: bool,
) -> None:
    usual = {str(key[0]): start for key, start in contents.starts().items() if key[1] == across}
    labelled = {str(cells[start[0][0]][start[0][1]].get("cell")): start for start in usual.values()}
    labelled = {label: start for label, start in labelled.items() if label not in ("0", "None")}
    starts = labelled or usual
    in_order = iter(starts if len(listed) == len(starts) else ())
    marked = {mark: it for it in usual.values() for mark in _marks(cells[it[0][0]][it[0][1]])}
    starts = marked | starts
    for clue in listed:
        number, lengths = next(in_order, None), ""
        if isinstance(clue, list) and len(clue) == 2:
            number, clue = clue
        elif isinstance(clue, dict):
            number, lengths = clue.get("number"), str(clue.get("enumeration") or "")
            contents.lost += ["the links between its clues"] * bool(clue.get("continued"))
            clue = clue.get("clue")
        start = starts.get(str(number).partition("-")[0])  # The oldest are numbered FIRST-LAST.
        label = f"{number} {'across' if across else 'down'}"
        contents.add_clue(start, _plain(clue, contents.lost), label)
        wanted = all_lengths or not lengths.isdigit()
        if start and wanted and re.fullmatch(r"[0-9]+(?:[-, ]+[0-9]+)*", lengths):
            contents.lengths[start] = re.sub("[, ]+", ",", lengths)
