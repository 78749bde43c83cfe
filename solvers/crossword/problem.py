"""A crossword for the readable searches: a variable for each slot that is not given whole."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from puzzles.crossword.instance import EMPTY, Crossword, Slot
from puzzles.solving import Cell, Request
from solvers.backtracking.problem import Contradiction, Crossing, Problem, Variable
from solvers.crossword.index import index_of


def prepare(crossword: Crossword, request: Request, **settings: object) -> None:
    index = index_of(crossword.words)
    for length in {len(slot.cells) for slot in crossword.slots}:
        index.shelf(length)


def problem_of(crossword: Crossword) -> Problem:
    index = index_of(crossword.words)
    slots = [slot for slot in crossword.slots if not slot.given]
    used = _given_words(crossword)
    of_length: dict[int, list[int]] = defaultdict(list)
    variables = []
    for number, (slot, crossings) in enumerate(zip(slots, _crossings(slots), strict=True)):
        length = len(slot.cells)
        shelf = index.shelf(length)
        of_length[length].append(number)
        variables.append(
            Variable(
                name=_name(slot),
                cells=slot.cells,
                labels=shelf.words,
                domain=shelf.matching(slot.pattern, EMPTY) & ~used[length],
                favourites=shelf.favourites,
                rivals=of_length[length],
                links=[crossing.other for crossing in crossings],
                crossings=crossings,
                letters=shelf.letters,
                pattern=slot.pattern,
            )
        )

    def answer(values: Sequence[int]) -> str:
        words = (variable.labels[value] for variable, value in zip(variables, values, strict=True))
        return crossword.answer(
            [slot.pattern if slot.given else next(words) for slot in crossword.slots]
        )

    return Problem(variables, answer, _repeated_given(crossword))


def _name(slot: Slot) -> str:
    row, column = slot.cells[0]
    return f"the {'across' if slot.across else 'down'} slot at row {row + 1}, column {column + 1}"


def _crossings(slots: Sequence[Slot]) -> list[list[Crossing]]:
    """Only at empty cells: a given letter is already in both slots' domains."""
    crossings: list[list[Crossing]] = [[] for _ in slots]
    first_at: dict[Cell, tuple[int, int]] = {}
    for number, slot in enumerate(slots):
        for position, cell in enumerate(slot.cells):
            other, other_position = first_at.setdefault(cell, (number, position))
            if other != number and slot.pattern[position] == EMPTY:
                crossings[number].append(Crossing(other, position, other_position))
                crossings[other].append(Crossing(number, other_position, position))
    return crossings


def _given_words(crossword: Crossword) -> dict[int, int]:
    """By length, the words of the list that whole given slots have used up."""
    used: dict[int, int] = defaultdict(int)
    for slot in crossword.slots:
        if slot.given and slot.pattern in crossword.words:
            length = len(slot.pattern)
            used[length] |= 1 << bisect_left(crossword.words.of_length(length), slot.pattern)
    return used


def _repeated_given(crossword: Crossword) -> Contradiction | None:
    first_with: dict[str, Slot] = {}
    for slot in crossword.slots:
        if slot.given and (first := first_with.setdefault(slot.pattern, slot)) is not slot:
            reason = f"{slot.pattern} is given twice, {first} and {slot}"
            return Contradiction(reason, first.cells + slot.cells)
    return None
