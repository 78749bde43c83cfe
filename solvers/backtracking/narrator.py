"""The search's events, as sentences and as steps to replay on the grid.

A `try` fills cells. An `undo` or a `jump` empties the cells that were tried at its depth or deeper.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from heapq import nsmallest
from itertools import islice

from puzzles.solving import Cell, Step
from puzzles.wording import plural
from solvers.backtracking.jumps import Choice
from solvers.backtracking.orders import Order
from solvers.backtracking.problem import members
from solvers.backtracking.state import OPEN, State

LISTED = 4


def _some(names: Iterable[str], count: int) -> str:
    listed = ", ".join(islice(names, LISTED))
    return listed if count <= LISTED else f"{listed} and {count - LISTED:,} more"


class Narrator:
    def __init__(self, state: State, tell: Callable[[Step], None]) -> None:
        self.state = state
        self.variables = state.variables
        self.tell = tell
        self.solutions = 0

    def choose(self, variable: int, depth: int, order: Order) -> None:
        own, rank = self.variables[variable], order.ranking(self.state)
        text = (
            f"Choose {own.name}, with {plural(self.state.sizes[variable], 'candidate')}: "
            f"{order.reason} ({order.figure(rank(variable))}"
        )
        if others := nsmallest(LISTED, self.state.open, key=rank)[1:]:
            text += "; next " + ", ".join(order.figure(rank(other)) for other in others)
        self.tell(Step("choose", depth, f"{text}).", own.cells))

    def attempt(self, choice: Choice, value: int) -> None:
        own = self.variables[choice.variable]
        label = own.labels[value]
        values = tuple(label) if own.pattern else (label,)
        self.tell(Step("try", choice.depth, f"Try {label}.", own.cells, values))

    def inferred(self, depth: int, mark: int, emptied: int | None) -> None:
        """Tell of the losses on the trail since `mark`, and of the variable left with nothing."""
        for variable, count in Counter(self.state.trail[mark:]).items():
            if variable != emptied:
                self._prune(depth, variable, count)
        if emptied is not None:
            own = self.variables[emptied]
            text = f"No candidate is left for {own.name}."
            if own.pattern:
                word = "unused word" if self.state.fitting(emptied)[0] else "word"
                text = f"No {word} is left for {self._pattern(emptied)}, {own.name}."
            self.tell(Step("fail", depth, text, own.cells))

    def _prune(self, depth: int, variable: int, losses: int) -> None:
        own = self.variables[variable]
        lost = sum(values for values, _, _ in self.state.losses[variable][-losses:])
        left = self.state.sizes[variable]
        text = f"Remove {self._labels(variable, lost)} from {own.name}: {left:,} left."
        self.tell(Step("prune", depth, text, own.cells))

    def drop(self, choice: Choice, value: int, position: int, dropped: int) -> None:
        own = self.variables[choice.variable]
        row, column = cell = own.cells[position]
        text = (
            f"So {own.labels[value][position]} cannot go in row {row + 1}, column {column + 1}, "
            f"which also removes {self._labels(choice.variable, dropped)}."
        )
        self.tell(Step("prune", choice.depth, text, (cell,)))

    def dead_end(self, failed: Choice) -> None:
        own = self.variables[failed.variable]
        self.tell(Step("fail", failed.depth, f"Nothing is left to try for {own.name}.", own.cells))

    def go_back(self, stack: Sequence[Choice], depth: int) -> None:
        if depth < 0:
            other = " other" if self.solutions else ""
            text = f"No earlier choice is left to change: there is no{other} solution."
            self.tell(Step("undo", 0, text, self._cells(stack)))
            return
        own = self.variables[stack[depth].variable]
        target = f"{own.labels[self.state.values[stack[depth].variable]]} in {own.name}"
        if skipped := len(stack) - 1 - depth:
            text = f"Jump back over {plural(skipped, 'choice')} and take back {target}."
            self.tell(Step("jump", depth, text, self._cells(stack[depth:])))
        else:
            self.tell(Step("undo", depth, f"Take back {target}.", own.cells))

    def solution(self, depth: int) -> None:
        self.solutions += 1
        self.tell(Step("solution", depth, f"The grid is full: solution {self.solutions:,}."))

    def _cells(self, choices: Sequence[Choice]) -> tuple[Cell, ...]:
        cells = (cell for choice in choices for cell in self.variables[choice.variable].cells)
        return tuple(dict.fromkeys(cells))

    def _labels(self, variable: int, values: int) -> str:
        labels = self.variables[variable].labels
        return _some((labels[value] for value in members(values)), values.bit_count())

    def _pattern(self, variable: int) -> str:
        letters = list(self.variables[variable].pattern)
        for other, position, other_position in self.variables[variable].crossings:
            if (value := self.state.values[other]) != OPEN:
                letters[position] = self.variables[other].labels[value][other_position]
        return "".join(letters)
