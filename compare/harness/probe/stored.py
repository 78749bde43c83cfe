"""A connection that version 1.1 stored, written out as an adapter."""

import ast
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from compare.harness.adapters.adapter import sealed
from compare.harness.adapters.signs import UNFINISHED
from compare.harness.probe.calls import Candidate
from compare.harness.probe.source import Source
from compare.harness.probe.writing import Returning, Writer
from compare.harness.specs import Outside
from puzzles.dialect import TEXT, Form
from puzzles.errors import InputError, excerpt
from puzzles.record import Puzzle


@dataclass
class _Connection:
    call: str
    layout: str = "text"
    marks: str = ""
    answer: str = "returned"
    reading: str | None = None
    preamble: int = 0
    no: list[str] = field(default_factory=list)
    usual: list[str] = field(default_factory=list)
    lists_all: bool = False
    options: dict[str, str] = field(default_factory=dict)
    file: str = ""
    whole: bool = False
    python: str | None = None
    doubt: str | None = None
    guessed: bool = False
    line: str = ""


def as_adapter(spec: Outside, puzzle: Puzzle[Any], fields: dict[str, Any]) -> str:
    try:
        old = msgspec.convert(fields, _Connection)
    except msgspec.ValidationError as error:
        raise InputError(f"its stored connection is damaged: {error}", spec.label) from None
    if not re.fullmatch(r"[a-z]+(?:\.[^\n]+)?", old.answer) or '"' in old.layout + old.marks:
        raise InputError(f"its stored connection is damaged: {excerpt(old.answer)}", spec.label)
    source = Source(spec, spec.path and (spec.path / old.file).resolve(), spec.base)
    form = TEXT if old.layout == TEXT.layout else Form(old.layout, old.marks)
    candidate, dialect = Candidate(old.call, form, old.options, old.whole), puzzle.dialect
    is_told = form == TEXT or "goal" in candidate.call.parts
    has_goal = dialect and "goal" in dialect.assumptions
    constants = {
        "goal": old.options.get("goal", None if is_told or not has_goal else "stated"),
        "size": old.options.get("size"),
        "cannot_take": dialect.limits(form, candidate.call.parts, old.options) if dialect else [],
        "reading": old.reading,
        "marks": old.marks if dialect and dialect.files else "",
        "no": old.no if old.answer.startswith(("returned", "printed")) else [*old.no, UNFINISHED],
        "usual": [sign for sign in old.usual if sign.startswith("says ")],
        "skip_lines": old.preamble,
        "lists_all": old.lists_all,
        "python": old.python
        and os.path.join(".", os.path.relpath(Path(spec.directory, old.python), spec.base)),  # noqa: PTH118
        "doubt": old.doubt,
    }
    constants = {
        key: value for key, value in constants.items() if value not in (None, "stated") and value
    }
    constants |= {"confirmed": False} if old.guessed else {}
    returning = Returning([old.answer], _solved(old), {}, constants, old.line)
    return sealed(Writer(source, puzzle, candidate).text(returning))


def _solved(old: _Connection) -> str:
    if old.answer in ("printed", "returned") or "program" in old.call.split():
        return ""
    for value in (sign.removeprefix("returns ") for sign in old.no):
        if re.fullmatch("-?[0-9]+|None", value):
            return f"result != {ast.literal_eval(value)!r}" if value != "None" else "bool(result)"
    is_opposite = any("True" in sign for sign in old.no) or "returns (False,)" in old.usual
    return "" if is_opposite else "flag(result)"
