"""Every reading, by a SAT engine that blocks each parse once it is found."""

from itertools import islice

from encoders import DEFAULT_ENGINE, sat
from encoders.cnf import Formula
from encoders.command.model import Model, outcome
from puzzles.command.instance import MOST_PARSES, Sentence
from puzzles.solving import Outcome, Request


def solve(instance: Sentence, request: Request, engine: str = DEFAULT_ENGINE) -> Outcome:
    formula = Formula()
    model = Model(instance, formula)
    with sat.Search(formula, engine) as search:
        parses = list(map(model.decode, islice(search.solutions(model.choices), MOST_PARSES + 1)))
        work = search.work
    if request.certify and len(parses) <= MOST_PARSES:
        return outcome(parses, work, (sat.refute(formula, "count" if parses else "truth", engine),))
    return outcome(parses, work)


def export(instance: Sentence, request: Request, suffix: str) -> bytes:
    sat.check_suffix(suffix)
    formula = Formula()
    Model(instance, formula)
    return formula.export(["An adventure command: there is one solution for each parse."])
