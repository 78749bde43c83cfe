"""Every reading, by CP-SAT's enumeration."""

from encoders import cpsat
from encoders.command.model import Model, outcome
from puzzles.command.instance import MOST_PARSES, Sentence
from puzzles.solving import Outcome, Request


def solve(instance: Sentence, request: Request) -> Outcome:
    booleans, search = cpsat.BooleanModel(), cpsat.Search(request.seed)
    model = Model(instance, booleans)
    parses: list[str] = []

    def visit(values: cpsat.Values) -> bool:
        parses.append(model.decode(cpsat.TrueIn(values)))
        return len(parses) <= MOST_PARSES

    search.enumerate(booleans.model, visit)
    return outcome(parses, search.work)


def export(instance: Sentence, request: Request, suffix: str) -> bytes:
    booleans = cpsat.BooleanModel()
    Model(instance, booleans)
    return cpsat.export(booleans.model, suffix)
