"""One HTML file that can be solved in a browser, offline."""

from hashlib import sha256

from compare.make.render.diagram import clue_homes
from compare.make.render.presentation import Presentation
from compare.templating import fill_template
from puzzles.crossword.letters import fold

_END_OF_LATIN, _END_OF_CYRILLIC = 0x250, 0x460


def _spellings(language: str | None, cells: str) -> dict[str, str]:
    """The letters that this language's crosswords spell in a way of their own, as É is E."""
    letters = filter(str.isalpha, map(chr, range(_END_OF_CYRILLIC if language else _END_OF_LATIN)))
    spelt = {it: fold(it, language or "en") for it in letters}
    # A cell that holds Œ must take it as one letter.
    spelt = {it: text for it, text in spelt.items() if len(text) == 1 or fold(it) not in cells}
    return {letter: text for letter, text in spelt.items() if text != fold(letter)}


def write_html(view: Presentation) -> bytes:
    puzzle = view.puzzle
    data = {
        "key": sha256(repr((puzzle.rows, view.variant)).encode()).hexdigest()[:16],
        "rows": puzzle.rows,
        "variant": view.variant,
        "entries": [
            {"across": entry.across, "cells": entry.cells, "clue": view.clue(entry)}
            for entry in puzzle.entries
        ],
        "phrases": {name: view.phrase(name) for name in ("sure", "solved", "wrong", "keyboard")},
        "spellings": _spellings(puzzle.language, "".join(puzzle.rows)),
    }
    return fill_template(
        "compare.make.render",
        "puzzle.html",
        view=view,
        data=data,
        homes=clue_homes(puzzle.entries) if view.arrows else {},
        lists=view.clue_lists(),
        numbers=view.first_cells if view.arrows else view.numbers,
        index={entry: at for at, entry in enumerate(puzzle.entries)},
    ).encode()
