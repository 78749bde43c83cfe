"""What a user says of a connection, such as `layout=lists marks=. answer=argument`."""

import shlex
from typing import Any

from compare.harness.adapters.adapt.shapes import LAYOUTS
from compare.harness.probe.calls import parse
from puzzles.dialect import TEXT
from puzzles.errors import InputError, excerpt, option
from puzzles.record import Puzzle

_FIELDS = ("call", "layout", "marks", "answer", "reading", "no", "file")
_PLACES = ("returned", "argument", "object", "global", "printed")


def parse_statement(text: str | None, puzzle: Puzzle[Any]) -> dict[str, str]:
    """Probing finds whatever it leaves unsaid."""
    try:
        words = shlex.split(text or "")
    except ValueError as error:
        raise InputError(f"cannot split it: {error}", option("connection")) from None
    dialect = puzzle.dialect
    fields = [*_FIELDS, *dialect.assumptions] if dialect else ["call", "file"]
    stated = {}
    for key, equals, value in (word.partition("=") for word in words):
        if key not in fields or not equals:
            cause = f"{excerpt(key)} is not one of {', '.join(f'{it}=' for it in fields)}"
            raise InputError(cause, option("connection"))
        stated[key] = value
    choices = {"layout": [TEXT.layout, *LAYOUTS], "answer": _PLACES}
    choices["reading"] = list(dialect.ways({})) if dialect else []
    for key, known in choices.items():
        if key in stated and stated[key].partition(".")[0] not in known:
            cause = f"{key} is one of {', '.join(known)}, not {excerpt(stated[key])}"
            raise InputError(cause, option("connection"))
    if "call" in stated:
        parse(stated["call"])
    return stated
