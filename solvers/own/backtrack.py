"""Calls the file's `solve`."""

from puzzles.own.code import code_for
from puzzles.own.instance import Instance
from puzzles.solving import Outcome, Request


def prepare(instance: Instance, request: Request) -> None:
    code_for(instance)


def solve(instance: Instance, request: Request) -> Outcome:
    code = code_for(instance)
    answer = code.solve(instance.text)
    if answer is None:
        return Outcome("unsolvable")
    return Outcome("solved", code.text_from("solve", answer), optimal="cost" in code)
