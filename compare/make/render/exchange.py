"""The formats that other programs read: ipuz, .puz and plain text.

ipuz and .puz always number by cell, since their readers work the numbers out themselves.
"""

import json
import textwrap
from html import escape
from typing import Any

from compare.make.render.presentation import Presentation, one_line
from puzzles.crossword.instance import BLOCK
from puzzles.errors import InputError
from puzzles.solving import Cell

TEXT_WIDTH = 80


def write_ipuz(view: Presentation) -> bytes:
    """ipuz holds HTML in its titles and clues, so they are escaped."""
    puzzle, (height, width) = view.puzzle, view.size
    block = None if view.loose else BLOCK
    kind = "crossword/diagramless" if view.variant == "diagramless" else "crossword"
    numbers = {entry.cells[0]: entry.number for entry in puzzle.entries}
    if view.variant == "codeword":
        numbers = view.numbers

    def label(cell: Cell) -> object:
        if (letter := view.letters.get(cell)) is None:
            return block
        return (
            {"cell": numbers[cell], "value": letter}
            if letter in view.given
            else numbers.get(cell, 0)
        )

    texts = {
        "title": view.heading,
        "author": view.author,
        "intro": view.instructions,
        "notes": view.credit,
    }
    document: dict[str, Any] = {
        "version": "http://ipuz.org/v2",
        "kind": [f"http://ipuz.org/{kind}#1"],
        **{name: escape(text, quote=False) for name, text in texts.items() if text},
        "dimensions": {"width": width, "height": height},
        "puzzle": [[label((row, column)) for column in range(width)] for row in range(height)],
        "solution": [[block if cell == BLOCK else cell for cell in row] for row in puzzle.rows],
    }
    if view.variant != "codeword":
        document["clues"] = {
            name: [
                [entry.number, escape(one_line(entry.clue or ""), quote=False)]
                for entry in puzzle.entries
                if entry.across == across
            ]
            for name, across in (("Across", True), ("Down", False))
        }
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()


def write_puz(view: Presentation) -> bytes:
    import puz

    cells = "".join(view.puzzle.rows)
    if odd := next((cell for cell in cells if not cell.isascii()), None):
        letters = "Greek letters" if view.puzzle.language == "el" else f"the letter {odd}"
        raise InputError(f".puz cannot hold {letters}, only A to Z; write .ipuz instead")
    if view.variant == "codeword":
        raise InputError(".puz cannot hold a codeword; write .ipuz, .html or .pdf instead")
    file = puz.Puzzle()
    block = "."
    if view.variant == "diagramless":
        file.puzzletype, block = puz.PuzzleType.Diagramless, ":"
    file.height, file.width = view.size
    file.solution = cells.replace(BLOCK, block)
    file.fill = "".join(block if cell == BLOCK else "-" for cell in cells)
    file.title, file.author, file.notes = view.heading, view.author, view.credit or ""
    entries = sorted(view.puzzle.entries, key=lambda entry: (entry.number, not entry.across))
    file.clues = [one_line(entry.clue or "") for entry in entries]
    # Version 2 is UTF-8, but fewer programs read it.
    if max("".join([file.title, file.author, *file.clues])) > "\xff":
        file.version, file.fileversion, file.encoding = b"2.0", b"2.0\0", "UTF-8"
    return bytes(file.tobytes())


def write_txt(view: Presentation) -> bytes:
    parts = ["\n".join(filter(None, [view.heading, view.author])), view.instructions, _grid(view)]
    if view.given:
        parts.append("   ".join(f"{view.code[letter]} = {letter}" for letter in view.given))
    for heading, items in view.clue_lists().items():
        lines = (
            textwrap.fill(f"{item.number:>3}. {item.text}", TEXT_WIDTH, subsequent_indent=" " * 5)
            for item in items
        )
        parts.append("\n".join([heading, *lines]))
    solution = "\n".join([view.phrase("solution"), *view.puzzle.rows])
    return ("\n\n".join(filter(None, [*parts, view.credit, solution])) + "\n").encode()


def _grid(view: Presentation) -> str:
    """Text has no room for clues in the blocks, so a Scandinavian grid is numbered."""
    height, width = view.size
    numbers = view.numbers
    if view.arrows:
        numbers = {entry.cells[0]: entry.number for entry in view.puzzle.entries}
    size = max(3, len(str(max(numbers.values(), default=0))))

    def box(cell: Cell) -> str:
        if view.variant == "diagramless":
            return " " * size
        return str(numbers.get(cell, "")).ljust(size) if cell in view.letters else "█" * size

    margin = " " * 4 * view.by_rows
    rule = margin + "+" + ("-" * size + "+") * width
    lines = [rule]
    if view.by_rows:
        lines.insert(0, margin + "".join(f"{at + 1:>{size}} " for at in range(width)).rstrip())
    for row in range(height):
        boxes = "|".join(box((row, column)) for column in range(width))
        lines += [f"{row + 1:>3} " * view.by_rows + f"|{boxes}|", rule]
    return "\n".join(lines)
