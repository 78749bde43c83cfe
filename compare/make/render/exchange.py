"""The formats that other programs read: ipuz and .puz.

Both always number by cell, since their readers work the numbers out themselves.
"""

import json
from html import escape
from typing import Any

from compare.make.manuscript import OUR_FIELD
from compare.make.puzzle import Entry
from compare.make.render.presentation import Presentation, one_line, with_lengths
from puzzles.crossword.instance import BLOCK, EMPTY
from puzzles.errors import InputError
from puzzles.solving import Cell

_TYPEWRITTEN = str.maketrans(
    {"…": "...", "—": "--"}
    | dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‐‑‒–−", "-")
)


def write_ipuz(view: Presentation) -> bytes:
    """ipuz holds HTML in its titles and clues, so they are escaped."""
    puzzle, (height, width) = view.puzzle, view.size
    kind = "crossword/diagramless" if view.variant == "diagramless" else "crossword"
    texts = {
        "title": view.heading,
        "author": view.author,
        "copyright": puzzle.copyright,
        "intro": puzzle.intro or view.instructions,
        "notes": view.notes,
    }
    signs = {BLOCK: None if view.loose else BLOCK, EMPTY: 0}
    document: dict[str, Any] = {
        "version": "http://ipuz.org/v2",
        "kind": [f"http://ipuz.org/{kind}#1"],
        **{name: escape(text, quote=False) for name, text in texts.items() if text},
        "dimensions": {"width": width, "height": height},
        "puzzle": _ipuz_cells(view, signs[BLOCK]),
        "solution": [[signs.get(cell, cell) for cell in row] for row in puzzle.rows],
        OUR_FIELD: _our_settings(view),
    }
    if view.variant != "codeword":
        document["clues"] = {
            name: [_ipuz_clue(entry) for entry in puzzle.entries if entry.across == across]
            for name, across in (("Across", True), ("Down", False))
        }
        if view.all_lengths or any(entry.parts for entry in puzzle.entries):
            document["showenumerations"] = True
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()


def _our_settings(view: Presentation) -> dict[str, str]:
    """With the texts that we supplied, so that they are not taken for the setter's next time."""
    settings = {
        "style": view.puzzle.style,
        "variant": view.variant,
        "untitled": None if view.title else view.heading,
        "instructions": view.instructions,
    }
    return {name: value for name, value in settings.items() if value}


def _ipuz_cells(view: Presentation, block: object) -> list[list[object]]:
    numbers = view.numbers if view.variant == "codeword" else view.first_cells

    def described(cell: Cell) -> object:
        if cell not in view.letters:
            return block
        more: dict[str, object] = {"value": view.given[cell]} if cell in view.given else {}
        if cell in view.puzzle.circles:
            more["style"] = {"shapebg": "circle"}
        return {"cell": numbers.get(cell, 0), **more} if more else numbers.get(cell, 0)

    height, width = view.size
    return [[described((row, column)) for column in range(width)] for row in range(height)]


def _ipuz_clue(entry: Entry) -> object:
    clue = escape(one_line(entry.clue or ""), quote=False)
    if entry.parts:
        return {"number": entry.number, "clue": clue, "enumeration": entry.parts}
    return [entry.number, clue]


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
    places = [divmod(at, file.width) for at in range(len(cells))]
    file.solution = cells.replace(BLOCK, block)
    file.fill = "".join(view.given.get(at, "-") if at in view.letters else block for at in places)
    if view.puzzle.circles or view.given:
        circled, revealed = puz.GridMarkup.Circled, puz.GridMarkup.Revealed
        file.markup().markup = [
            circled * (at in view.puzzle.circles) | revealed * (at in view.given) for at in places
        ]
    _set_puz_texts(file, view)
    return bytes(file.tobytes())


def _set_puz_texts(file: Any, view: Presentation) -> None:
    """Version 2 is UTF-8, but fewer programs read it, so mere punctuation does not call for it."""
    entries = sorted(view.puzzle.entries, key=lambda entry: (entry.number, not entry.across))
    notes = "\n".join(filter(None, [view.puzzle.intro, view.notes]))
    texts = [view.heading, view.author, view.puzzle.copyright, notes, *map(with_lengths, entries)]
    plain = [text.translate(_TYPEWRITTEN) for text in texts]
    if max("".join(plain)) > "\xff":
        file.version, file.fileversion, file.encoding = b"2.0", b"2.0\0", "UTF-8"
    else:
        texts = plain
    file.title, file.author, file.copyright, file.notes, *file.clues = texts
