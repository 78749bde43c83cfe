"""One HTML file that can be solved in a browser, offline."""

from hashlib import sha256

from jinja2 import Environment, PackageLoader, StrictUndefined

from compare.make.diagram import clue_homes
from compare.make.look import Look, one_line

_TEMPLATES = Environment(
    loader=PackageLoader("compare.make"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def fill_template(name: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(name).render(**values).encode()


def write_html(look: Look) -> bytes:
    puzzle = look.puzzle
    data = {
        "key": sha256(repr((puzzle.rows, look.variant)).encode()).hexdigest()[:16],
        "rows": puzzle.rows,
        "variant": look.variant,
        "entries": [
            {"across": entry.across, "cells": entry.cells, "clue": one_line(entry.clue or "")}
            for entry in puzzle.entries
        ],
        "phrases": {name: look.phrase(name) for name in ("sure", "solved", "wrong")},
    }
    return fill_template(
        "puzzle.html",
        look=look,
        data=data,
        homes=clue_homes(puzzle.entries) if look.arrows else {},
        lists={} if look.arrows else look.clue_lists(),
        index={entry: at for at, entry in enumerate(puzzle.entries)},
    )
