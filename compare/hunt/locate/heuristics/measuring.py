"""Finding a source's heuristics, and having one evaluated on every board."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from compare.harness.campaign.runner import Runner
from compare.harness.specs import CannotConnect
from compare.hunt.locate.syntax import Node, Source
from puzzles.sliding.estimates import Estimates, EveryBoard
from puzzles.sliding.instance import Sliding
from puzzles.wording import plural

_ADAPTER = Path(__file__).with_name("calling.py")
_HEURISTIC = re.compile(
    r"h[eu]+ris|manhat|misplace|hamming|conflict|estimat|euclid|dist|out_?of_?place|(^|_)h\d?($|_)",
    re.IGNORECASE,
)
_CONNECTING_SECONDS = 10.0
_MOST_BLANKS = 4


@dataclass(frozen=True)
class Heuristic:
    function: Node

    @property
    def name(self) -> str:
        owner = self.function.within("class")
        return f"{owner.title}.{self.function.title}" if owner else self.function.title

    @property
    def lines(self) -> range:
        return range(self.function.line, self.function.last_line + 1)


@dataclass(frozen=True)
class Measured:
    heuristic: Heuristic
    form: str
    """How it takes a board, in words."""
    estimates: Estimates
    crash: str | None
    """What it raised on the first board that has no value."""

    def overestimate(self) -> tuple[Sliding, str] | None:
        """The nearest board on which it says too much, and a sentence about that."""
        if not self.estimates.overestimated:
            return None
        index, boards = self.estimates.overestimated[0], self.estimates.boards
        far = int(boards.distance[index])
        where = f"{plural(far, 'move')} from the goal" if far else "the goal"
        says = f"`{self.heuristic.name}` says {self.estimates.values[index]:.10g}"
        return boards.board(index), f"{says} for this board, which is {where}."


def functions_in(source: Source) -> list[Heuristic]:
    """Those that can be called from outside."""
    return [
        Heuristic(it)
        for it in source.root.walk("function")
        if it.title and not it.within("function")
    ]


def heuristics_in(source: Source) -> list[Heuristic]:
    return [it for it in functions_in(source) if _HEURISTIC.search(it.function.title)]


def measure(
    runner: Runner, heuristic: Heuristic, solved: Sliding, is_goal_fixed: bool, seconds: float
) -> Measured:
    """Unless the goal is fixed, one that it has of its own is used. Raises CannotConnect."""
    source = heuristic.function.source
    subject = str(source.path), heuristic.name, list(dict.fromkeys(_blanks(source)))[:_MOST_BLANKS]

    def call(task: str, *details: object, seconds: float) -> Any:
        text = _ADAPTER.read_text("utf-8")
        attempt = runner.call(text, task, *subject, *details, seconds=seconds)
        if not (returned := attempt.reply and attempt.reply.values.get("returned")):
            raise CannotConnect(f"`{heuristic.name}` could not be called: {attempt.run.message}")
        return returned

    found = call("connect", solved.goal, is_goal_fixed, seconds=_CONNECTING_SECONDS)
    if "form" not in found:
        why = f"given a flat tuple, {found['error']}" if found["error"] else None
        cause = f"no way was found to give `{heuristic.name}` a board"
        advice = "write a function of a flat tuple, with 0 for the blank, that calls it"
        raise CannotConnect(f"{cause} ({why})" if why else cause, None, advice)
    goal = tuple(found["goal"])
    boards = EveryBoard(replace(solved, board=goal, goal=goal))
    details = goal, found["form"], boards.digits(), seconds
    measured = call("measure", *details, seconds=seconds + _CONNECTING_SECONDS)
    return Measured(
        heuristic, found["words"], Estimates(boards, measured["values"]), measured["error"]
    )


def _blanks(source: Source) -> Iterator[object]:
    """The literals that it compares with or looks for, and that are no tile."""
    for node in source.root.walk("string", "number", "unary", "constant"):
        parent = node.parent
        assert parent
        is_sought = parent.kind == "arguments" and parent.parent and parent.parent.verb == "index"
        if is_sought or (
            parent.kind == "binary" and parent.operator in ("==", "!=", "is", "is not")
        ):
            with suppress(ValueError, SyntaxError):
                value = ast.literal_eval(node.text)
                if value in (None, -1, 9) or (
                    isinstance(value, str) and len(value) < 2 and not value.isdigit()
                ):
                    yield value
