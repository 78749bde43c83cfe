"""One HTML file that can be solved in a browser, offline."""

from hashlib import sha256

from compare.make.render.diagram import clue_homes
from compare.make.render.presentation import Presentation
from compare.templating import fill_template
from puzzles.crossword.letters import fold

_END_OF_CYRILLIC = 0x460


def _spellings(language: str | None) -> dict[str, str]:
    """The letters that this language's crosswords spell in a way of their own."""
    letters = filter(str.isalpha, map(chr, range(_END_OF_CYRILLIC)))
    return {it: fold(it, language) for it in letters if fold(it, language) != fold(it)}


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
        "spellings": _spellings(puzzle.language),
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
