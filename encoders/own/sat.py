"""SAT on a user's clauses. They say which answers are valid, and nothing of their cost."""

from collections.abc import Hashable, Iterable

from encoders import DEFAULT_ENGINE, sat
from encoders.booleans import Assignment
from encoders.cnf import Formula
from encoders.own.template import Template
from puzzles.own.code import code_for
from puzzles.own.instance import Instance
from puzzles.own.values import dump
from puzzles.solving import Outcome, Request


class Choice:
    """Exactly one of some values. `choice[value]` is the variable that says it is that one."""

    def __init__(self, variables: dict[Hashable, int]) -> None:
        self.variables = variables

    def __getitem__(self, value: Hashable) -> int:
        return self.variables[value]


class Cnf(Formula):
    """What `clauses` is given."""

    def choice(self, values: Iterable[Hashable]) -> Choice:
        variables = {value: self.variable() for value in values}
        self.exactly_one(list(variables.values()))
        return Choice(variables)

    def clause(self, literals: Iterable[int]) -> None:
        literals = list(literals)
        for literal in literals:
            if type(literal) is not int or not 0 < abs(literal) <= self.size:
                raise ValueError(f"{literal!r} is neither a variable of this cnf nor its negative")
        super().clause(literals)


def prepare(instance: Instance, request: Request, engine: str = DEFAULT_ENGINE) -> None:
    code_for(instance)


def solve(instance: Instance, request: Request, engine: str = DEFAULT_ENGINE) -> Outcome:
    cnf, template = _build(instance, request)

    def decode(true: Assignment) -> str:
        choices = (choice.variables.items() for choice in template.unknowns)
        return template.filled(value for each in choices for value, it in each if it in true)

    own = [variable for choice in template.unknowns for variable in choice.variables.values()]
    return sat.answer(cnf, own, decode, request, engine)


def export(instance: Instance, request: Request, suffix: str) -> bytes:
    sat.check_suffix(suffix)
    cnf, template = _build(instance, request)
    legend = [
        f"{variable} #{number}={dump(value)}"
        for number, choice in enumerate(template.unknowns, 1)
        for value, variable in choice.variables.items()
    ]
    heading = "Each line below is VARIABLE #N=VALUE, for the answer's Nth choice."
    return cnf.export([heading, *legend])


def _build(instance: Instance, request: Request) -> tuple[Cnf, Template[Choice]]:
    code, cnf = code_for(instance), Cnf()
    with request.stage(f"{code.place()}: clauses"):
        answer = code.apply("clauses", instance.text, cnf)
    template = Template(code, "clauses", instance.text, answer, Choice)
    code.json_from("clauses", [list(choice.variables) for choice in template.unknowns])
    return cnf, template
