"""A candidate's `call`, as `--connection` spells it.

    solve({board}, 0, 0)
    it = Sudoku({board}); it.solve()
    grid = {board}; solve()
    program {file} < {size} {board}
    grid = {board}; program

A `{part}` is a part of the instance, and `{instance}` its text form. `it` is the object last made.
An argument `@{part}` is the name of a file that holds that part.
What follows `<` is standard input, a word to a line; `{file}` names a file that holds the same,
and `@NAME` makes that a file of this name in the program's folder. `*{part}` is an argument for
each of its items.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from puzzles.dialect import TEXT, Form
from puzzles.errors import InputError, excerpt

PROGRAM = "program"
WHOLE = "{instance}"
_WORD = r"""(?:\w+=)?(?:'[^'\\;<]*'|\[0?\]|\([0-9], [0-9]\)|(?:set|dict)\(\)|[\w{}*.$?@-]+)"""
_STEP = re.compile(
    rf"(?:([\w.$]+) *= *)?(?:([\w.$]+)\(((?: *{_WORD} *(?:,|(?=\))))*)\)|(\{{\w+\}}))"
)


class Step(NamedTuple):
    """`target = function(arguments)`. Either the target or the function may be empty."""

    target: str
    function: str
    arguments: tuple[str, ...]


class Call(NamedTuple):
    steps: tuple[Step, ...]
    arguments: tuple[str, ...] | None
    """None unless it is run as a program."""
    lines: tuple[str, ...]
    parts: frozenset[str]
    """The names of all the parts that it is given."""


@dataclass(frozen=True)
class Candidate:
    """One guess at how to call a solver."""

    spelt: str
    form: Form = TEXT
    options: dict[str, str] = field(default_factory=dict, hash=False)
    """The puzzle's options under which it is probed: its own goal or size."""
    whole: bool = False
    """Importing a Python file runs its demonstration too."""

    @property
    def call(self) -> Call:
        return parse(self.spelt)

    @property
    def is_program(self) -> bool:
        return self.call.arguments is not None


@lru_cache(maxsize=256)
def parse(text: str) -> Call:
    head, _, lines = text.partition("<")
    statements = [statement.strip() for statement in head.split(";")]
    arguments = None
    if statements[-1].split()[:1] == [PROGRAM]:
        arguments = tuple(statements.pop().split()[1:])
    parts = frozenset(re.findall(r"\{(\w+)\}", text)) - {"file"}
    return Call(tuple(map(_step, statements)), arguments, tuple(lines.split()), parts)


def _step(statement: str) -> Step:
    match = _STEP.fullmatch(statement)
    if not match or (match[4] and not match[1]):
        raise InputError(f"{excerpt(statement)} is not a call such as solve({{board}})")
    return Step(match[1] or "", match[2] or "", tuple(re.findall(_WORD, match[4] or match[3])))
