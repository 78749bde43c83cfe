"""One HTML file that can be solved in a browser, offline."""

from hashlib import sha256

from jinja2 import Environment, PackageLoader, StrictUndefined

from compare.make.render.diagram import clue_homes
from compare.make.render.presentation import Presentation

_TEMPLATES = Environment(
    loader=PackageLoader("compare.make.render"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def fill_template(name: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(name).render(**values).encode()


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
        "phrases": {name: view.phrase(name) for name in ("sure", "solved", "wrong")},
    }
    return fill_template(
        "puzzle.html",
        view=view,
        data=data,
        homes=clue_homes(puzzle.entries) if view.arrows else {},
        lists={} if view.arrows else view.clue_lists(),
        index={entry: at for at, entry in enumerate(puzzle.entries)},
    )
