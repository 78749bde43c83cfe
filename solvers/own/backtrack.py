"""Calls the file's `solve`."""

from collections.abc import Iterator

from puzzles.own.code import code_for
from puzzles.own.instance import Instance
from puzzles.record import MOST_YIELDS
from puzzles.solving import Outcome, Request


def prepare(instance: Instance, request: Request) -> None:
    code_for(instance)


def solve(instance: Instance, request: Request) -> Outcome:
    code = code_for(instance)
    answer = code.solve(instance.text)
    if not isinstance(answer, Iterator):
        if answer is None:
            return Outcome("unsolvable")
        return Outcome("solved", code.text_from("solve", answer), optimal="cost" in code)
    yielded = code.texts_from("solve", answer, instance.text, MOST_YIELDS)
    if not yielded:
        return Outcome("unsolvable", yielded=[])
    return Outcome("solved", yielded[0], optimal="cost" in code, yielded=yielded)
