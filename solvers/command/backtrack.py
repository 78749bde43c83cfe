"""The parser as a solver."""

from puzzles.command.instance import Sentence
from puzzles.solving import Outcome, Request
from solvers.command.parser import GaveUp, Search


def solve(sentence: Sentence, request: Request) -> Outcome:
    search = Search(sentence, request.budget)
    try:
        readings = sorted({parse.reading().text for parse in search.parses()})
    except GaveUp as limit:
        return Outcome("gave-up", work=search.nodes, message=str(limit))
    if not readings:
        return Outcome("unsolvable", work=search.nodes, message=search.reason())
    return Outcome("solved", "\n".join(readings), work=search.nodes)
