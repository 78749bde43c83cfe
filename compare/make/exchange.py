"""The formats that other programs read: ipuz, .puz and plain text.

ipuz and .puz always number by cell, since their readers work the numbers out themselves.
"""

import json
import textwrap
from html import escape
from typing import Any

from compare.make.look import Look, one_line
from puzzles.crossword.instance import BLOCK
from puzzles.errors import InputError
from puzzles.solving import Cell

TEXT_WIDTH = 80


def write_ipuz(look: Look) -> bytes:
    """ipuz holds HTML in its titles and clues, so they are escaped."""
    puzzle, (height, width) = look.puzzle, look.size
    block = None if look.loose else BLOCK
    kind = "crossword/diagramless" if look.variant == "diagramless" else "crossword"
    numbers = {entry.cells[0]: entry.number for entry in puzzle.entries}
    if look.variant == "codeword":
        numbers = look.numbers

    def label(cell: Cell) -> object:
        if (letter := look.letters.get(cell)) is None:
            return block
        return (
            {"cell": numbers[cell], "value": letter}
            if letter in look.given
            else numbers.get(cell, 0)
        )

    texts = {
        "title": look.heading,
        "author": look.author,
        "intro": look.instructions,
        "notes": look.credit,
    }
    document: dict[str, Any] = {
        "version": "http://ipuz.org/v2",
        "kind": [f"http://ipuz.org/{kind}#1"],
        **{name: escape(text, quote=False) for name, text in texts.items() if text},
        "dimensions": {"width": width, "height": height},
        "puzzle": [[label((row, column)) for column in range(width)] for row in range(height)],
        "solution": [[block if cell == BLOCK else cell for cell in row] for row in puzzle.rows],
    }
    if look.variant != "codeword":
        document["clues"] = {
            name: [
                [entry.number, escape(one_line(entry.clue or ""), quote=False)]
                for entry in puzzle.entries
                if entry.across == across
            ]
            for name, across in (("Across", True), ("Down", False))
        }
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()


def write_puz(look: Look) -> bytes:
    import puz

    cells = "".join(look.puzzle.rows)
    if odd := next((cell for cell in cells if not cell.isascii()), None):
        letters = "Greek letters" if look.puzzle.language == "el" else f"the letter {odd}"
        raise InputError(f".puz cannot hold {letters}, only A to Z; write .ipuz instead")
    if look.variant == "codeword":
        raise InputError(".puz cannot hold a codeword; write .ipuz, .html or .pdf instead")
    file = puz.Puzzle()
    block = "."
    if look.variant == "diagramless":
        file.puzzletype, block = puz.PuzzleType.Diagramless, ":"
    file.height, file.width = look.size
    file.solution = cells.replace(BLOCK, block)
    file.fill = "".join(block if cell == BLOCK else "-" for cell in cells)
    file.title, file.author, file.notes = look.heading, look.author, look.credit or ""
    entries = sorted(look.puzzle.entries, key=lambda entry: (entry.number, not entry.across))
    file.clues = [one_line(entry.clue or "") for entry in entries]
    # Version 2 is UTF-8, but fewer programs read it.
    if max("".join([file.title, file.author, *file.clues])) > "\xff":
        file.version, file.fileversion, file.encoding = b"2.0", b"2.0\0", "UTF-8"
    return bytes(file.tobytes())


def write_txt(look: Look) -> bytes:
    parts = ["\n".join(filter(None, [look.heading, look.author])), look.instructions, _grid(look)]
    if look.given:
        parts.append("   ".join(f"{look.code[letter]} = {letter}" for letter in look.given))
    for heading, items in look.clue_lists().items():
        lines = (
            textwrap.fill(f"{item.number:>3}. {item.text}", TEXT_WIDTH, subsequent_indent=" " * 5)
            for item in items
        )
        parts.append("\n".join([heading, *lines]))
    solution = "\n".join([look.phrase("solution"), *look.puzzle.rows])
    return ("\n\n".join(filter(None, [*parts, look.credit, solution])) + "\n").encode()


def _grid(look: Look) -> str:
    """Text has no room for clues in the blocks, so a Scandinavian grid is numbered."""
    height, width = look.size
    numbers = look.numbers
    if look.arrows:
        numbers = {entry.cells[0]: entry.number for entry in look.puzzle.entries}
    size = max(3, len(str(max(numbers.values(), default=0))))

    def box(cell: Cell) -> str:
        if look.variant == "diagramless":
            return " " * size
        return str(numbers.get(cell, "")).ljust(size) if cell in look.letters else "█" * size

    margin = " " * 4 * look.by_rows
    rule = margin + "+" + ("-" * size + "+") * width
    lines = [rule]
    if look.by_rows:
        lines.insert(0, margin + "".join(f"{at + 1:>{size}} " for at in range(width)).rstrip())
    for row in range(height):
        boxes = "|".join(box((row, column)) for column in range(width))
        lines += [f"{row + 1:>3} " * look.by_rows + f"|{boxes}|", rule]
    return "\n".join(lines)
